from dataclasses import replace

import pytest
from turnhall_tabletop import Caravan
from turnhall_tabletop.common import put

from turnhall_ruleset import BadOptions, Dice, Filled, IllegalMove

RULES = Caravan()
DICE = Dice("unused: only the start rolls")


def road(*factions, rounds=5):
    options = {"rounds": rounds, "raid_seconds": 20, "faction": factions or ("any",) * 3}
    return RULES.start(len(options["faction"]), options, Dice("a")).state


def holding(state, seat, **fields):
    merchant = replace(state.merchants[seat], **fields)
    return replace(state, merchants=put(state.merchants, seat, merchant))


def played(state, *moves):
    for seat, move in moves:
        state = RULES.play(state, seat, move, DICE).state
    return state


def offer(good, price):
    return Filled("offer", {"good": good, "price": price})


def sell(*goods):
    return Filled("sell", {"goods": goods})


def purses(state):
    return [merchant.coins for merchant in state.merchants]


def test_a_player_who_chose_no_faction_gets_a_free_one():
    assert [each.faction for each in road("any", "salt", "tea").merchants] == [
        "silk",
        "salt",
        "tea",
    ]
    with pytest.raises(BadOptions, match="faction tea"):
        road("tea", "any", "tea")


def test_an_offer_made_out_of_turn_can_be_accepted_once():
    assert RULES.to_move(road()).optional == [1, 2]
    state = played(road(), (1, offer("silk", 3)), (0, "accept silk from 1 for 3"))
    assert (purses(state), state.merchants[0].goods) == ([3, 9, 6], ("salt", "salt", "silk"))
    with pytest.raises(IllegalMove, match="offers nothing now"):
        played(state, (0, "accept silk from 1 for 3"))


def test_an_acceptance_of_a_price_that_has_changed_is_refused():
    state = played(road(), (1, offer("silk", 2)), (1, offer("silk", 5)))
    with pytest.raises(IllegalMove, match="now offers silk for 5"):
        played(state, (0, "accept silk from 1 for 2"))


@pytest.mark.parametrize(("buyer", "price"), [(0, 7), (2, 3)])
def test_only_a_trader_who_can_pay_may_accept(buyer, price):
    with pytest.raises(IllegalMove, match="only the trader may accept"):
        played(road(), (1, offer("silk", price)), (buyer, f"accept silk from 1 for {price}"))


def test_a_raid_looks_the_same_whether_or_not_the_victim_holds_a_guard():
    def as_others_see_it(*cards):
        raided = played(holding(road(), 1, cards=cards), (0, "raid 1 for silk"))
        ended = RULES.play(raided, 1, "yield", DICE)
        views = [RULES.view(state, seat) for state in (raided, ended.state) for seat in (0, None)]
        return RULES.to_move(raided), ended.events, views

    assert as_others_see_it("guard", "guard") == as_others_see_it("mirage", "mirage")


def test_a_guard_cancels_a_raid_and_is_spent():
    raided = played(holding(road(), 1, cards=("guard", "mirage")), (0, "raid 1 for silk"))
    state = played(raided, (1, "guard"))
    assert (state.merchants[1].goods, state.merchants[1].cards) == (("silk", "silk"), ("mirage",))
    assert purses(state) == [3, 6, 6]
    with pytest.raises(IllegalMove, match="if you hold one"):
        played(holding(raided, 1, cards=("mirage",)), (1, "guard"))


def test_a_silent_victim_yields_and_an_offer_lapses_with_its_goods():
    raided = played(road(), (1, offer("silk", 9)), (0, "raid 1 for silk"))
    state = RULES.on_timer(raided, DICE).state
    assert state == played(raided, (1, "yield"))
    assert (state.merchants[0].goods.count("silk"), state.merchants[1].offer) == (2, None)


def test_four_deals_at_the_market_are_tentative_until_confirmed():
    state = played(holding(road(), 0, coins=12), (0, "market"))
    for move in ("buy silk", "buy spice", "buy tea", sell("tea", "salt", "silk", "spice")):
        step = RULES.play(state, 0, move, DICE)
        assert (step.tentative, step.undoable) == (True, True)
        state = step.state
    assert RULES.legal_moves(state, 0) == ["confirm"]
    step = RULES.play(state, 0, "confirm", DICE)
    assert not step.tentative
    assert (purses(step.state), step.state.merchants[0].goods) == ([16, 6, 6], ("salt",) * 3)
    assert RULES.to_move(step.state).waited_for == [1]


def test_the_richest_wins_and_an_unspent_guard_is_worth_two():
    state = road(rounds=1)
    for seat, cards in enumerate([(), ("guard", "guard"), ("guard", "mirage")]):
        state = played(holding(state, seat, cards=cards), (seat, "market"), (seat, "confirm"))
    outcome = RULES.outcome(state)
    assert (outcome.scores, outcome.ranks) == ([6, 10, 8], [3, 1, 2])


@pytest.mark.parametrize("seats", [3, 4])
def test_random_play_ends_with_no_debts_and_a_redeal_forgets_only_secrets(seats):
    state, dice = road(*["any"] * seats), Dice(str(seats))
    while not RULES.outcome(state):
        turn = RULES.to_move(state)
        able = [
            seat for seat in (*turn.waited_for, *turn.optional) if RULES.legal_moves(state, seat)
        ]
        seat = able[dice.below(len(able))]
        other = RULES.redeal(state, seat, dice)
        assert RULES.view(other, seat) == RULES.view(state, seat)
        assert RULES.redeal(other, seat, Dice("b")) == RULES.redeal(state, seat, Dice("b"))
        state = played(state, (seat, RULES.sample_move(state, seat, dice)))
        assert min(purses(state)) >= 0
