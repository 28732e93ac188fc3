"""The rulebook, a rule at a time. A deck's first seven letters are level 1."""

import pytest

from tests.planet_blue.tables import (
    FIRST_TURN,
    VECTORS,
    legal,
    letters,
    play,
    shuffled,
    stacked,
    start,
    two_levels,
    view,
    with_deck,
)
from turnhall_planet_blue.v1 import planet_blue_pb2 as pb
from turnhall_ruleset import BadOptions

WON = VECTORS["games"][0]


def card_on(game, name):
    cell = pb.Cell(column="abcdefg".index(name[0]), level=int(name[1]))
    return next(card for card in view(game).table.cards if card.cell == cell)


def effects(game, side):
    return {move.split()[1] for move in legal(game) if move.startswith(side)}


def test_the_deal_is_seven_upright_cards_a_deck_of_29_and_no_hand():
    seen = view(start("GBBGBBG"))
    assert "".join(" GB"[card.colour] for card in seen.table.cards) == "GBBGBBG"
    assert not any(card.sideways for card in seen.table.cards)
    assert (seen.deck.count, seen.hand.count, seen.turn) == (29, 0, 1)
    assert (seen.unknown_green, seen.unknown_blue) == (15, 14)


def test_the_seed_decides_the_shuffle():
    assert shuffled(1).state == shuffled(1).state != shuffled(2).state


def test_a_seed_deals_the_same_cards_in_every_release():
    assert shuffled("stored").state == start("GGGGGBGBBBBGBGGBGBGBBBGBGGBBGBGBGBBG").state


@pytest.mark.parametrize("deck", ["gb" * 18, "Gb " * 18, "ＧＢ" * 18])
def test_a_stacked_deck_is_read_as_people_type_it(deck):
    assert stacked(deck).state == start("GB" * 18).state


@pytest.mark.parametrize(
    ("deck", "fault"),
    [("GB", "has 1 G, 1 B"), ("G" * 36, "has 36 G, 0 B"), ("GB" * 18 + "x", "other characters")],
)
def test_a_stacked_deck_needs_18_of_each_colour(deck, fault):
    with pytest.raises(BadOptions, match=fault):
        stacked(deck)


def test_a_tip_puts_the_coloured_half_on_the_named_side():
    card = card_on(start("GBBGBBG", "tip d1 right"), "d1")
    assert (card.sideways, card.left, card.right) == (True, pb.COLOUR_BROWN, pb.COLOUR_GREEN)


@pytest.mark.parametrize(
    ("row", "by_colour", "by_brown"),
    [
        ("GGG", {"transpiration", "drift"}, {"drift", "climate"}),
        ("BGB", {"intelligence", "drift"}, {"flood", "climate"}),
        ("GBG", {"intelligence", "flood"}, {"drift", "climate"}),
        ("BBB", {"oasis", "flood"}, {"flood", "climate"}),
    ],
)
def test_an_upright_neighbour_offers_either_of_its_colours(row, by_colour, by_brown):
    game = start(row, "tip b1 left")
    assert (effects(game, "left"), effects(game, "right")) == (by_colour, by_brown)


@pytest.mark.parametrize(("facing", "effect"), [("right", "transpiration"), ("left", "drift")])
def test_a_sideways_neighbour_offers_only_its_near_end(facing, effect):
    game = start("GG", f"tip a1 {facing}, right drift 0, tip b1 left")
    assert effects(game, "left") == {effect}


def test_the_row_does_not_wrap_round():
    assert effects(start("G", "tip a1 left"), "left") == set()
    assert effects(start("G", "tip g1 left"), "right") == set()


def test_a_card_with_no_neighbour_fires_nothing():
    assert view(start("BBBBBBB G", FIRST_TURN, "tip a2 left")).phase == pb.PHASE_MAIN


def test_contacts_are_resolved_in_either_order():
    game = start("GGGGGGG BG", "tip b1 left")
    assert letters(view(play(game, "right climate, left transpiration")).hand) == "B"
    assert letters(view(play(game, "left transpiration, right climate")).hand) == "G"


def test_a_neighbour_that_the_first_effect_places_makes_no_contact():
    game = play(two_levels("G"), "tip b2 left, left drift 1, place green c2")
    assert view(game).phase == pb.PHASE_MAIN
    assert "tip c2 left" in legal(game)


def test_transpiration_bundles_as_many_cards_as_the_level_face_down():
    (bundle,) = view(play(two_levels(""), "tip a2 right, right transpiration")).bundles
    assert (letters(bundle.cards), bundle.level, bundle.water) == ("??", 2, 4)


def test_climate_change_draws_as_many_cards_as_the_level():
    assert letters(view(play(two_levels("BG"), "tip a2 left, right climate")).hand) == "BBGGG"


def test_continental_drift_shows_its_cards_together_to_be_placed_in_any_order():
    game = play(two_levels("GB"), "tip a2 left, right drift 2")
    assert letters(view(game).to_place) == "BG"
    assert legal(game) == ["place green c2", "place green d2", "place blue c2", "place blue d2"]
    assert legal(play(game, "place blue d2")) == ["place green c2"]


def test_oasis_draws_only_after_its_last_card_is_placed():
    game = start(
        "BGBBBBB BGBGG BB",
        "tip a1 left, right climate, end, place blue a2",
        "tip b1 right, right intelligence 0, left climate",
        "tip c1 right, left drift 1, place blue b2, right flood 0",
        "tip d1 left, left oasis 0, right climate, tip e1 left, left flood 0, right climate",
        "tip a2 right, right oasis 2, place green d2",
    )
    assert letters(view(game).hand) == "G"
    assert letters(view(play(game, "place green c2")).hand) == "BBG"


def test_flood_turns_any_number_of_blue_cards_into_water_and_replaces_them():
    game = start(
        "BBBBBBB BBGG",
        "tip a1 left, right climate, tip b1 left, right climate, left flood 2",
    )
    (bundle,) = view(game).bundles
    assert (letters(bundle.cards), bundle.water, letters(view(game).hand)) == ("BB", 3, "GG")


def test_a_flood_of_no_cards_gives_no_water():
    seen = view(start("BB", "tip a1 left, right flood 0"))
    assert (list(seen.bundles), seen.water_held) == ([], 0)


def test_intelligence_puts_cards_back_so_that_the_last_on_top_is_drawn_first():
    game = start("GBBBBBB GBB", "tip a1 right, right intelligence 3")
    assert letters(view(game).to_put_back) == "BBG"
    game = play(game, "top blue, bottom blue, top green")
    assert letters(view(game).deck) == "GB" + "?" * 26 + "B"


def test_one_effect_is_finished_before_the_other_contact():
    game = start("BGBBBBB G", "tip b1 left, left intelligence 1")
    assert legal(game) == ["top green", "bottom green"]
    assert effects(play(game, "top green"), "right") == {"flood", "climate"}


def test_a_short_deck_gives_what_it_has():
    game = with_deck(two_levels(""), "b")
    assert view(play(game, "tip a2 right, right transpiration")).water_held == 3
    assert letters(view(play(game, "tip a2 left, right climate")).hand) == "BBGG"


def test_transpiration_from_an_empty_deck_gives_no_water():
    game = play(with_deck(two_levels(""), ""), "tip a2 right, right transpiration")
    assert view(game).water_held == 0


def test_a_short_deck_limits_drift_and_intelligence_but_not_oasis_or_flood():
    drifting = play(with_deck(two_levels(""), "b"), "tip a2 left")
    assert legal(drifting) == ["right drift 0", "right drift 1", "right climate"]
    looking = with_deck(start("GB", "tip a1 right"), "b")
    assert legal(looking)[:3] == ["right intelligence 0", "right intelligence 1", "right drift 0"]
    empty = play(with_deck(two_levels(""), ""), "tip e1 right")
    assert {"right oasis 1", "right flood 1"} <= set(legal(empty))


def test_drift_without_room_draws_its_cards_and_loses():
    game = start("GGGGGGG B", "tip a1 left, right drift 1")
    assert game.outcome.reason == "no_room"
    assert (letters(view(game).to_place), view(game).deck.count) == ("B", 28)


@pytest.mark.parametrize(
    ("row", "tips", "needed"),
    [
        ("GB", "tip a1 right, right drift 0", 1),
        ("GB", "tip a1 right, right drift 0, tip b1 left, left intelligence 0, right climate", 0),
        ("GB", "tip a1 right, right drift 0, tip b1 right, left drift 0, right flood 0", 1),
        ("GB", "tip a1 left, right climate, tip b1 left, left flood 0, right climate", 1),
        ("BG", "tip a1 right, right flood 0, tip b1 left, left intelligence 0, right climate", 0),
        ("GG", "tip a1 right, right drift 0, tip b1 left, left transpiration, right climate", 2),
    ],
)
def test_a_sideways_green_needs_water_unless_its_green_end_meets_a_blue_end(row, tips, needed):
    seen = view(start(row, tips))
    assert seen.water_needed == sum(card.needs_water for card in seen.table.cards) == needed


def test_two_bundles_of_one_card_at_level_1_hold_4():
    game = start("GGGGGGG", "tip a1 right, right transpiration, tip g1 left, left transpiration")
    assert view(game).water_held == 4


def test_too_little_water_loses_before_the_era_is_judged():
    assert start("GB", "tip a1 left, right flood 0, end").outcome.reason == "drought"


def test_bundles_are_discarded_after_the_era_and_water_the_table_no_more():
    game = start("GGG", "tip b1 left, left transpiration, right climate, end")
    assert view(game).water_held == 2
    seen = view(play(game, "place green b2"))
    assert (seen.turn, seen.water_needed, seen.water_held) == (2, 1, 0)
    assert letters(seen.discards) == "?"


def test_the_era_takes_as_many_cards_as_the_highest_level():
    game = play(two_levels(""), "tip a2 right, right transpiration, tip b2 left")
    game = play(game, "left transpiration, end")
    assert (view(game).phase, view(game).era_cards) == (pb.PHASE_ERA, 2)
    game = play(game, "place blue b3")
    assert (legal(game), view(game).era_cards) == (["place green a3"], 1)
    assert view(play(game, "place green a3")).turn == 3


def test_too_few_cards_in_hand_lose_the_era():
    assert start("BB", "tip a1 left, right flood 0, end").outcome.reason == "era"


def test_too_few_sideways_cards_on_the_highest_level_lose_the_era():
    assert play(two_levels(""), "tip a2 right, right transpiration, end").outcome.reason == "era"


def test_the_aim_counts_only_sideways_greens_above_level_1():
    assert not any(view(start("GG", "tip a1 left, right climate")).table.aim_met)
    game = play(two_levels(""), "tip a2 left")
    assert list(view(game).table.aim_met) == [True] + [False] * 6


def test_the_aim_is_checked_only_when_the_era_is_complete():
    game = start(WON["deck"], *WON["moves"][:-1])
    assert all(view(game).table.aim_met)
    assert game.outcome is None
    outcome = play(game, WON["moves"][-1]).outcome
    assert (outcome.reason, outcome.winners, outcome.scores) == ("won", (0,), (52,))


def test_sideways_green_and_upright_blue_score_double():
    game = play(two_levels(""), "tip a2 left")
    points = {name: card_on(game, name).points for name in ("a1", "g1", "a2", "b2")}
    assert points == {"a1": 1, "g1": 2, "a2": 4, "b2": 2}
    assert view(game).score == 4 * 1 + 3 * 2 + 4 + 2


def test_a_lost_game_has_no_winner_and_scores_nothing():
    outcome = start("G", "end").outcome
    assert (outcome.winners, outcome.draw, outcome.scores) == ((), False, (0,))
