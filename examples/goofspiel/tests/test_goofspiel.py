from dataclasses import replace

import pytest
from turnhall_goofspiel import Goofspiel

from turnhall_ruleset import Dice, IllegalMove, UnreadableMove, player
from turnhall_ruleset.testing import check

RULES = Goofspiel()
DICE = Dice("unused: only the start rolls")


def deal(seats=2, cards=3, carry_ties=False):
    options = {"cards": cards, "carry_ties": carry_ties}
    return RULES.start(seats, options, Dice("a seed")).state


def played(table, *rounds):
    for bids in rounds:
        for seat, bid in enumerate(bids):
            table = RULES.play(table, seat, bid, DICE).state
    return table


def test_the_game_passes_the_kit():
    # One game for each seat count and each edge of an option; `turnhall check` plays more.
    report = check(RULES, games=1)
    assert report.leaks_checked
    assert not report.unchecked


def test_the_highest_bid_wins_the_prize_and_all_bids_are_spent():
    table = played(deal(), (1, 3))
    assert table.scores == (0, deal().prizes[0])
    assert table.hands == ((2, 3), (1, 2))


def test_the_seats_may_bid_in_any_order():
    table = RULES.play(deal(), 1, 3, DICE).state
    assert RULES.to_move(table) == [0]
    assert RULES.play(table, 0, 1, DICE).state == played(deal(), (1, 3))


def test_a_sealed_bid_is_known_only_to_its_owner():
    step = RULES.play(deal(), 0, 2, DICE)
    assert [RULES.view(step.state, seat)["your_bid"] for seat in (0, 1, None)] == [2, None, None]
    assert [event.text for event in step.events if event.to.includes(1)] == [f"{player(0)} bids."]


def test_a_tie_for_the_highest_bid_loses_the_prize():
    assert played(deal(seats=3), (3, 3, 1)).scores == (0, 0, 0)


def test_a_carried_prize_goes_to_the_next_winner():
    table = deal(carry_ties=True)
    assert played(table, (1, 1), (3, 2)).scores == (table.prizes[0] + table.prizes[1], 0)


def test_the_highest_score_wins():
    table = deal()
    # Seat 0 gives up the 1, and just outbids seat 1 for the 2 and the 3.
    plan = {1: (1, 3), 2: (2, 1), 3: (3, 2)}
    outcome = RULES.outcome(played(table, *(plan[prize] for prize in table.prizes)))
    assert (outcome.winners, outcome.scores) == ([0], (5, 1))


def test_the_scores_rank_every_player_and_equal_ones_share_a_place():
    end = replace(deal(seats=4), prizes=(), scores=(2, 0, 2, 1))
    outcome = RULES.outcome(end)
    assert (outcome.ranks, outcome.text) == ([1, 4, 1, 3], f"{player(0)} and {player(2)} win.")


def test_equal_scores_are_a_draw():
    outcome = RULES.outcome(played(deal(), (1, 1), (2, 2), (3, 3)))
    assert outcome.draw
    assert not outcome.winners


def test_a_spent_card_is_illegal_and_a_word_is_unreadable():
    table = played(deal(), (1, 3))
    with pytest.raises(IllegalMove, match="you hold no 1; your cards are 2 3"):
        RULES.play(table, 0, RULES.parse(table, 0, "1"), DICE)
    with pytest.raises(UnreadableMove, match="bid 7"):
        RULES.parse(table, 0, "high")


def test_the_board_shows_a_seat_its_own_bid():
    table = RULES.play(deal(), 0, 2, DICE).state
    assert RULES.board(RULES.view(table, 0)).splitlines()[2:] == [
        f"{player(0)}: score 0, holds 1 2 3, has bid",
        f"{player(1)}: score 0, holds 1 2 3",
        "Your bid: 2",
    ]
