import re
import sys
from dataclasses import replace

import pytest
from google.protobuf.wrappers_pb2 import Int32Value, StringValue

from tests.kit.games import Cards, Heap, Nim, TypedNim
from turnhall_ruleset import (
    EVERYONE,
    AmbiguousMove,
    Dice,
    Event,
    IllegalMove,
    Outcome,
    PartialMoves,
    Ruleset,
    Step,
    UnreadableMove,
    only,
)
from turnhall_ruleset.hosting import Game, Packed, RulesetFault


def started(base=Nim, **members):
    return Game.start(type("Changed", (base,), members)(), 2, {}, "seed")


def always(value):
    return lambda *arguments: value


def packed(message):
    return Packed(message.DESCRIPTOR.full_name, message.SerializeToString())


def saying(event):
    return Step(Heap(5), [event])


@pytest.mark.parametrize(
    ("method", "nonsense"),
    [
        ("start", None),
        ("start", Heap(5)),
        ("play", None),
        ("play", Step(Heap(5), None)),
        ("play", saying("a bare string")),
        ("play", saying(Event("To whom?", 0))),
        ("play", saying(Event("To no such seat.", only(2)))),
        ("play", saying(Event(None, EVERYONE))),
        ("play", saying(Event("An undeclared message.", EVERYONE, Int32Value()))),
        ("play", saying(Event("No JSON.", EVERYONE, {"what": object()}))),
        *(("to_move", seats) for seats in (None, 0, [], [2], [-1], [True], ["0"])),
        *(("legal_moves", moves) for moves in (None, [], "123", [1, 1], iter([1]))),
        *(("notation", text) for text in (None, 1, "", "a\nb", "x" * 501, b"1")),
        *(("view", view) for view in (None, "text", Heap(5), {1: 2}, {"a": {1}}, Int32Value())),
        *(("board", board) for board in (None, ["a", "b"])),
        ("outcome", False),
        ("outcome", Outcome(reason=None)),
        ("outcome", Outcome(reason="won", winners=[2])),
        ("outcome", Outcome(reason="both", winners=[0], draw=True)),
        ("outcome", Outcome(reason="short", scores=[1])),
        ("outcome", Outcome(reason="nan", scores=[1, float("nan")])),
        ("move_to_message", StringValue()),
    ],
)
def test_nonsense_is_a_fault_that_names_the_method(method, nonsense):
    def show_and_play():
        game = started(TypedNim, **{method: always(nonsense)})
        game.sight(0)
        game.play(0, "1")

    with pytest.raises(RulesetFault, match=rf"nim\.{method} failed"):
        show_and_play()


@pytest.mark.parametrize("trouble", [lambda *_: 1 / 0, lambda *_: sys.exit(1)])
def test_a_crash_fails_one_call_and_leaves_the_position_usable(trouble):
    game = started(parse=trouble)
    with pytest.raises(RulesetFault, match=r"nim\.parse failed"):
        game.play(0, "junk")
    assert game.play(0, "1").state.stones == game.state.stones - 1


def test_a_refusal_from_a_method_that_may_not_refuse_is_a_fault():
    def view(self, state, seat):
        raise IllegalMove("no looking")

    with pytest.raises(RulesetFault, match="IllegalMove: no looking"):
        started(view=view).sight(None)


def test_the_rules_give_their_own_reason_and_unreadable_differs_from_illegal():
    with pytest.raises(IllegalMove, match="take 1 to 3 stones"):
        started().play(0, "4")
    with pytest.raises(UnreadableMove, match="a move is a number"):
        started().play(0, "four")


def with_words(moves, parse):
    def play(self, state, seat, move, dice):
        if move not in moves:
            raise IllegalMove("not now")
        return Step(state)

    return started(legal_moves=always(moves), play=play, parse=parse)


def strict(self, state, seat, text):
    if not re.fullmatch(r"[Bb]x[a-h]\d|take \d[- ]\d", text):
        raise UnreadableMove("no such move")
    return text


def refusing(self, state, seat, text):
    raise IllegalMove("not now")


@pytest.mark.parametrize("typed", ["Bxc5", "take 1-3"])
def test_text_that_the_game_reads_as_an_illegal_move_does_not_become_a_legal_one(typed):
    with pytest.raises(IllegalMove, match="not now"):
        with_words(["bxc5", "take 1 3"], strict).play(0, typed)


@pytest.mark.parametrize("parse", [strict, refusing, Ruleset.parse])
def test_spelling_is_forgiven_where_the_game_sees_no_other_move_in_it(parse):
    game = with_words(["bxc5", "take 1 3"], parse)
    assert [game.play(0, typed).notation for typed in ("BXC5", "Take 1-3")] == ["bxc5", "take 1 3"]


@pytest.mark.parametrize("typed", ["Up", "U"])
def test_text_that_the_game_finds_ambiguous_is_not_guessed_at(typed):
    def parse(self, state, seat, text):
        if text[0] == "U":
            raise AmbiguousMove("up or under?")
        return "up"

    with pytest.raises(AmbiguousMove, match="up or under"):
        with_words(["up", "under"], parse).play(0, typed)


def test_the_default_parse_lists_the_moves_where_they_are_not_text():
    with pytest.raises(UnreadableMove, match='"4" is none of your moves: 1, 2, 3'):
        started(parse=Ruleset.parse).play(0, "4")


def test_a_move_that_a_complete_list_lacks_is_refused_whatever_the_rules_say():
    game = started(TypedNim, legal_moves=always([1]))
    with pytest.raises(IllegalMove, match='"2" is not among your moves: 1'):
        game.play(0, "2")
    with pytest.raises(IllegalMove, match='"2" is not among your moves: 1'):
        game.play_packed(0, packed(Int32Value(value=2)))


def test_a_move_beyond_a_partial_list_is_played_under_its_exact_notation():
    game = started(legal_moves=always(PartialMoves([1])))
    assert game.sight(0).partial
    assert game.play(0, " 02 ").notation == "2"


def test_a_very_long_list_is_shown_in_part():
    sight = started(legal_moves=always(range(1, 2002))).sight(0)
    assert (len(sight.moves), sight.partial) == (2000, True)


def test_only_the_seat_to_move_is_shown_moves():
    game = started()
    assert [list(game.sight(one).moves) for one in (0, 1, None)] == [["1", "2", "3"], [], []]


@pytest.mark.parametrize("base", [Nim, TypedNim])
def test_the_message_of_a_listed_move_plays_it(base):
    game = started(base)
    assert game.play_packed(0, game.sight(0).moves["2"]).notation == "2"


@pytest.mark.parametrize(
    ("detail", "words"),
    [
        (packed(StringValue(value="1")), "must be a google.protobuf.Int32Value"),
        (Packed("google.protobuf.Int32Value", b"\xff"), "is not a valid"),
    ],
)
def test_a_wrong_or_damaged_message_is_unreadable(detail, words):
    with pytest.raises(UnreadableMove, match=words):
        started(TypedNim).play_packed(0, detail)


def test_each_move_rolls_the_dice_of_its_own_number():
    def play(self, state, seat, move, dice):
        return saying(Event(str(dice.below(10**9)), EVERYONE))

    first = started(play=play).play(0, "1")
    rolls = [game.events[0].text for game in (first, first.play(0, "1"))]
    assert rolls == [str(Dice("seed", number).below(10**9)) for number in (1, 2)]


@pytest.mark.parametrize(
    ("hidden", "marked", "rolls", "undoable"),
    [
        (False, None, False, True),
        (False, False, False, False),
        (False, True, True, False),
        (True, None, False, False),
        (True, True, False, True),
        (True, True, True, False),
    ],
)
def test_a_move_is_undoable_only_without_chance_or_secrets(hidden, marked, rolls, undoable):
    def play(self, state, seat, move, dice):
        return Step(Heap(5 + (rolls and dice.below(2))), undoable=marked)

    game = started(play=play, info=replace(Nim.info, hidden=hidden))
    assert game.play(0, "1").undoable is undoable


@pytest.mark.parametrize(
    ("outcome", "scores", "text"),
    [
        (Outcome(reason="r", winners=[1]), (0, 1), "White wins."),
        (Outcome(reason="r", winners=[1, 0]), (1, 1), "Black and White win."),
        (Outcome(reason="r", draw=True), (0.5, 0.5), "The game is drawn."),
        (Outcome(reason="r"), (0, 0), "The game is lost."),
        (Outcome(reason="r", winners=[0], scores=[7, 2], text="Well done."), (7, 2), "Well done."),
    ],
)
def test_an_outcome_gets_scores_and_a_sentence(outcome, scores, text):
    game = started(outcome=always(outcome), info=replace(Nim.info, seat_names=["Black", "White"]))
    assert (game.outcome.scores, game.outcome.text, game.to_move) == (scores, text, ())


def test_control_codes_from_a_ruleset_are_spelt_out():
    start = always(saying(Event("a\x1b[2J", EVERYONE)))
    game = started(start=start, board=always("a\tb\n\x07"))
    assert (game.events[0].text, game.sight(None).board) == (r"a\x1b[2J", "a\tb\n\\x07")


def test_a_view_packs_to_the_same_bytes_whatever_the_order_of_its_keys():
    names = [f"field {number}" for number in range(30)]
    views = [started(view=always(dict.fromkeys(order, 1))) for order in (names, names[::-1])]
    assert views[0].sight(0).view == views[1].sight(0).view


def test_a_games_repr_holds_neither_its_seed_nor_its_state():
    text = repr(Game.start(Cards(), 2, {}, "a secret seed"))
    assert "secret seed" not in text
    assert "deck" not in text
