"""A form's notation, and the checks on what a game offers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.table_games import Market, Vigil
from turnhall_ruleset import (
    Choice,
    Dice,
    Filled,
    Flag,
    Form,
    Number,
    Pick,
    Text,
    Timer,
    Turn,
    UnreadableMove,
)
from turnhall_ruleset._forms import filled_at_random
from turnhall_ruleset.hosting import Game, RulesetFault, is_printable, resolve_options
from turnhall_ruleset.hosting.forms import fill, looks_like_form, read_form, values_of, write_form
from turnhall_ruleset.hosting.records import Record, RecordLine, read_record, write_record

TEXT = st.text(st.sampled_from(' "\\,=[]#@!aA1é\u00a0\ufeff') | st.characters(), max_size=8).filter(
    is_printable
)
WORDS = st.lists(TEXT, min_size=1, max_size=4)
FIELDS = st.one_of(
    st.just(lambda name: Flag(name)),
    st.just(lambda name: Number(name, 0, -1500, 1500)),
    WORDS.map(lambda words: lambda name: Choice(name, words[0], words)),
    WORDS.map(lambda words: lambda name: Text(name, examples=words)),
    WORDS.map(lambda words: lambda name: Pick(name, words, least=0)),
)
PASS = Form("pass", [Pick("cards", ["2C", "QS", "qs", "red king"], 1, 3)])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(FIELDS, min_size=1, max_size=3), st.integers(0, 1000))
def test_a_filled_form_comes_back_from_its_notation_its_values_and_a_record(makers, roll):
    form = Form("do", [make(f"f{number}") for number, make in enumerate(makers)])
    filled = filled_at_random(form, Dice("forms", roll))
    notation = write_form(filled)
    assert looks_like_form(notation)
    assert read_form(form, notation) == fill(form, values_of(filled).values) == filled
    record = Record(ruleset="game", lines=(RecordLine(notation, 1),))
    assert read_record(write_record(record)) == record


def test_the_notation_is_fixed_because_stored_matches_keep_it():
    values = {"n": -2, "on": True, "cards": ("2C", 10), "odd": ("a b",), "none": (), "say": 'é "x"'}
    written = 'do n=-2 on=true cards=2C,10 odd=["a b"] none=[] say="é \\"x\\""'
    assert write_form(Filled("do", values)) == written


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("pass 2c QS", ("2C", "QS")),
        ("pass qs, 2C", ("qs", "2C")),
        ("pass red king", ("red king",)),
        ('pass Cards=["red king", "2C"]', ("red king", "2C")),
    ],
)
def test_a_pick_is_read_as_people_type_it(typed, cards):
    assert read_form(PASS, typed).values == {"cards": cards}


@pytest.mark.parametrize(
    "typed",
    [
        *["pass", "pass Qs", "pass QS QS", "pass 2C QS qs 2C", "pass [", "pass [[]]", "pass []"],
        *["pass " + "[" * 3000, 'pass cards="2C', "pass cards=2C cards=QS", "pass cards=2C QS"],
    ],
)
def test_a_pick_is_never_guessed(typed):
    with pytest.raises(UnreadableMove, match="cards"):
        read_form(PASS, typed)


def started(ruleset):
    return Game.start(ruleset, 2, resolve_options(ruleset.info, {}), "seed")


@pytest.mark.parametrize(
    ("moves", "saying"),
    [
        ([Form("a", [])], "needs a list of fields"),
        ([Form("Two words", [Flag("f")])], "must start with a to z"),
        ([Form("a", [Flag("f")])] * 2, "two forms of one name"),
        ([Form("a", [Flag("f"), Text("f")])], "two fields of one name"),
        ([Form("a", [Pick("p", [1], least=2)])], "no value fits the field p"),
        ([Form("a", [Pick("p", [1, 2], labels=["one"])])], "a label for each item"),
        ([Form("a", [Number("n", 0, 1, 0)])], "no value fits the field n"),
        ([Form("a", [Choice("c", "", [])])], "no value fits the field c"),
    ],
)
def test_a_form_that_nobody_could_fill_in_is_a_fault(moves, saying):
    class Broken(Market):
        def legal_moves(self, state, seat):
            return moves

    with pytest.raises(RulesetFault, match=saying):
        started(Broken()).legal(0)


@pytest.mark.parametrize(
    ("base", "turn", "saying"),
    [
        (Vigil, Turn([0], secret=True), "a secret turn needs a timer"),
        (Vigil, Turn([], optional=[0]), "waits for nobody needs a timer"),
        (Vigil, Turn([0], optional=[2]), "expected seats from 0 to 1"),
        (Vigil, Turn([0], timer=Timer("t", 0)), "over 0 seconds"),
        (Vigil, Turn([0], timer=Timer("t", float("nan"))), "over 0 seconds"),
        (Vigil, Turn([0], timer=30), "expected Timer"),
        (Market, Turn([0], secret=True, timer=Timer("t", 1)), "hidden=True"),
        (Market, Turn([0], timer=Timer("t", 1)), "needs on_timer"),
    ],
)
def test_a_turn_that_the_service_could_not_keep_to_is_a_fault(base, turn, saying):
    class Broken(base):
        def to_move(self, state):
            return turn

    with pytest.raises(RulesetFault, match=saying):
        started(Broken())
