"""Moves as text and as messages."""

import pytest

from tests.planet_blue.tables import RULESET, detail, play, start, two_levels, with_deck
from turnhall_planet_blue.v1 import planet_blue_pb2 as pb
from turnhall_ruleset import UnreadableMove

STATE = start("G").state
C2 = {"column": 2, "level": 2}


@pytest.mark.parametrize(
    "text",
    ["Tip C1 LEFT", " RIGHT  Drift 2", "left CLIMATE", "Place Green c2", "BOTTOM blue", "End"],
)
def test_a_move_is_read_in_any_letter_case(text):
    assert RULESET.notation(STATE, 0, RULESET.parse(STATE, 0, text)) == " ".join(
        text.lower().split()
    )


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("resign", "a move looks like"),
        ("end turn", "a move looks like"),
        ("tip c1", 'as in "tip c1 left"'),
        ("tip c1 up", 'as in "tip c1 left"'),
        ("tip h1 left", "a column from a to g"),
        ("tip a0 left", "a level from 1 up"),
        ("left", "comes an effect: transpiration, oasis"),
        ("left earthquake 1", "comes an effect"),
        ("left drift", "drift takes a number"),
        ("left drift -1", "drift takes a number"),
        ("left flood " + "9" * 400, "flood takes a number"),
        ("right climate 1", 'takes no number: write "right climate"'),
        ("place brown c2", "green or blue"),
        ("top", 'as in "top green"'),
    ],
    ids=lambda text: text[:24],
)
def test_an_unreadable_move_is_shown_its_form(text, hint):
    with pytest.raises(UnreadableMove, match=hint):
        play(start("G"), text)


@pytest.mark.parametrize(
    ("fields", "hint"),
    [
        ({}, "needs one of tip"),
        ({"tip": {"cell": C2}}, "side must be one of left, right"),
        ({"tip": {"side": pb.SIDE_LEFT}}, "a level from 1 up"),
        ({"tip": {"cell": {"column": 7, "level": 1}, "side": 1}}, "a column from 0 to 6"),
        ({"tip": {"cell": {"column": -1, "level": 1}, "side": 1}}, "a column from 0 to 6"),
        ({"resolve": {"side": 1, "effect": 99}}, "effect must be one of"),
        ({"resolve": {"side": 1, "effect": pb.EFFECT_DRIFT, "count": -1}}, "negative"),
        ({"resolve": {"side": 1, "effect": pb.EFFECT_CLIMATE, "count": 1}}, "takes no count"),
        ({"place": {"cell": C2, "colour": pb.COLOUR_BROWN}}, "one of green, blue"),
        ({"put_back": {"colour": pb.COLOUR_BLUE}}, "deck_end must be one of top, bottom"),
    ],
)
def test_an_unreadable_message_names_its_field(fields, hint):
    with pytest.raises(UnreadableMove, match=hint):
        RULESET.move_from_message(STATE, 0, pb.Move(**fields))


@pytest.mark.parametrize(
    ("before", "move", "words"),
    [
        (
            "",
            "tip e1 right",
            "Tip e1 with blue to the right: left, Climate Change; right, Oasis or Flood.",
        ),
        (
            "tip a2 right",
            "right transpiration",
            "Transpiration: draw 2 cards face down, for 4 water.",
        ),
        ("tip a2 left", "right climate", "Climate Change: draw 2 cards to the hand."),
        ("tip a2 left", "right drift 0", "Continental Drift: do nothing."),
        ("tip a2 left", "right drift 2", "Continental Drift: draw and place 2 cards."),
        ("tip a2 left, right drift 1", "place green d2", "Place a green card on d2."),
        ("tip e1 right", "right oasis 1", "Oasis: place 1 green card from the hand, then draw 1."),
        ("tip e1 right", "right flood 1", "Flood: give 1 blue card for 2 water, then draw 1."),
    ],
)
def test_a_legal_move_says_what_it_does(before, move, words):
    game = play(two_levels("G"), before) if before else two_levels("G")
    assert detail(game, move).description == words


def test_a_description_allows_for_an_empty_deck():
    game = with_deck(start("GG", "tip a1 right"), "")
    assert "do nothing, as the deck is empty" in detail(game, "right transpiration").description


def test_a_tip_shows_the_contacts_that_it_would_make():
    (contact,) = detail(start("GB"), "tip a1 right").contacts
    assert contact == pb.Contact(
        side=pb.SIDE_RIGHT,
        colour=pb.COLOUR_GREEN,
        meets=[pb.COLOUR_BLUE, pb.COLOUR_BROWN],
        effects=[pb.EFFECT_INTELLIGENCE, pb.EFFECT_DRIFT],
    )
