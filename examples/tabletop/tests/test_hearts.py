from dataclasses import replace

import pytest
from turnhall_tabletop import Hearts
from turnhall_tabletop.cards import DECK, in_order
from turnhall_tabletop.hearts import Table

from turnhall_ruleset import Dice, Filled, IllegalMove, UnreadableMove, player

RULES = Hearts()


def table(*hands, **fields):
    usual = Table(50, (0,) * 4, 0, tuple(in_order(hand.split()) for hand in hands))
    return replace(usual, **fields)


def played(state, cards):
    for card in cards.split():
        [seat] = RULES.to_move(state)
        state = RULES.play(state, seat, card, Dice("next deal")).state
    return state


def random_states(seed, target):
    dice = Dice(seed)
    state = RULES.start(4, {"target": target}, dice).state
    while not RULES.outcome(state):
        yield state
        seat = RULES.to_move(state)[0]
        state = RULES.play(state, seat, RULES.sample_move(state, seat, dice), dice).state


@pytest.mark.parametrize(("deal", "receiver"), [(0, 1), (1, 3), (2, 2), (4, 1)])
def test_cards_are_passed_left_right_and_across_once_all_have_chosen(deal, receiver):
    state = dealt = replace(RULES.start(4, {"target": 50}, Dice("a")).state, deal=deal)
    for seat in range(4):
        assert state.hands == dealt.hands
        move = Filled("pass", {"cards": dealt.hands[seat][:3]})
        state = RULES.play(state, seat, move, Dice("")).state
    assert set(dealt.hands[0][:3]) < set(state.hands[receiver])
    assert RULES.view(state, receiver)["received"] == list(dealt.hands[0][:3])
    [leader] = RULES.to_move(state)
    assert RULES.legal_moves(state, leader) == ["2C"]


def test_the_fourth_deal_has_no_pass():
    state = played(table("2C", "3C", "4C", "5C", deal=2), "2C 3C 4C 5C")
    [leader] = RULES.to_move(state)
    assert RULES.legal_moves(state, leader) == ["2C"]


def test_the_highest_card_of_the_suit_led_takes_the_points_and_leads():
    state = played(table("9C 2D", "10C 3D", "QS 4D", "AH 5D"), "9C 10C QS AH")
    assert (state.taken, RULES.to_move(state)) == ((0, 14, 0, 0), [1])


def test_a_refusal_names_its_rule():
    state = played(table("9C 2D", "10C 3D", "QS 4D", "AH 5D"), "9C")
    with pytest.raises(IllegalMove, match="follow clubs"):
        played(state, "3D")
    with pytest.raises(IllegalMove, match="do not hold QS"):
        played(state, "QS")
    with pytest.raises(UnreadableMove, match="10H"):
        RULES.parse(state, 1, "1H")


def test_a_heart_is_led_only_once_broken_or_for_want_of_anything_else():
    state = table("2H 2D", "3C 3D", "4C 4D", "5C 5D")
    with pytest.raises(IllegalMove, match="lead a heart"):
        played(state, "2H")
    assert RULES.legal_moves(replace(state, broken=True), 0) == ["2D", "2H"]
    assert played(table("2H 3H", "3C 3D", "4C 4D", "5C 5D"), "2H").broken


def test_no_points_fall_on_the_first_trick_unless_a_hand_holds_nothing_else():
    suits = [" ".join(DECK[start : start + 13]) for start in (0, 13, 26, 39)]
    state = played(table(*suits), "2C 2D")
    with pytest.raises(IllegalMove, match="first trick"):
        played(state, "QS")
    assert played(state, "2S AH").taken == (1, 0, 0, 0)


def test_shooting_the_moon_gives_the_others_26():
    state = played(table("AH", "2C", "3C", "4C", taken=(25, 0, 0, 0)), "AH 2C 3C 4C")
    assert (state.scores, state.deal) == ((0, 26, 26, 26), 1)


def test_the_lowest_score_wins_when_somebody_reaches_the_target():
    last = table("AH", "2C", "3C", "4C", scores=(49, 20, 7, 20))
    outcome = RULES.outcome(played(last, "AH 2C 3C 4C"))
    assert (list(outcome.ranks), list(outcome.winners)) == ([4, 2, 1, 2], [2])
    assert outcome.text == f"{player(2)} wins with 7 points."


def test_a_redeal_keeps_all_that_a_seat_knows_and_depends_on_nothing_else():
    changed = 0
    for number, state in enumerate(random_states("b", target=40)):
        seat = [0, 1, 2, 3, None][number % 5]
        other = RULES.redeal(state, seat, Dice(str(number)))
        assert RULES.view(other, seat) == RULES.view(state, seat)
        assert RULES.redeal(other, seat, Dice("c")) == RULES.redeal(state, seat, Dice("c"))
        assert all(map(frozenset.isdisjoint, state.lacks, other.hands))
        if seat is not None and not state.passing:
            to = state.receiver(seat)
            assert set(state.passed[seat]) & set(state.hands[to]) <= set(other.hands[to])
        changed += other.hands != state.hands
    assert changed > number / 2


def test_a_redeal_gives_no_clubs_to_a_seat_that_did_not_follow_them():
    state = played(table("9C 2C 2D", "3D 4D 5D", "3C 4C 6D", "5C 6C 7D"), "9C 3D")
    hands = {RULES.redeal(state, 0, Dice(str(seed))).hands[1] for seed in range(30)}
    assert {card[-1] for hand in hands for card in hand} == {"D"}
    assert len(hands) > 1
