import pytest

from turnhall import Match, Player, bank, bot, per_move
from turnhall.v1.ruleset_pb2 import Ruleset
from turnhall_service.cli.terminal import wording
from turnhall_service.cli.terminal.arguments import read_clock, read_players
from turnhall_service.cli.terminal.screen import coloured


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("10", bank(600)),
        ("5+3", bank(300, 3)),
        ("1.5H + 1m", bank(5400, 60)),
        ("30/move", per_move(30)),
        ("2d/move", per_move(172_800)),
    ],
)
def test_a_clock_is_read_as_players_write_it(text, clock):
    assert read_clock(text) == clock


@pytest.mark.parametrize(
    ("words", "players"),
    [
        ([], [Player(name="Player 1"), Player(name="Player 2")]),
        (["Ann"], [Player(name="Ann"), Player(name="Player 2")]),
        (["bot"], [Player(name="Player 1"), bot()]),
        (["open"], [Player(name="Player 1"), Player()]),
        (["bot:random", "bot"], [bot("random"), bot()]),
    ],
)
def test_people_at_the_keyboard_fill_the_seats_that_are_left(words, players):
    assert read_players(Ruleset(min_seats=2, max_seats=4), words, 0, "") == players


@pytest.mark.parametrize(
    ("seconds", "shown"), [(-3, "0:00"), (59.2, "1:00"), (3661, "1:01:01"), (90_000, "1d 1h")]
)
def test_time_left_is_rounded_up_and_never_negative(seconds, shown):
    assert wording.time_left(seconds) == shown


def test_as_many_moves_are_shown_as_fit():
    match = Match(legal_moves=[{"notation": f"move {number}"} for number in range(9)])
    assert wording.some_moves(match, 40) == "Your moves: move 0, move 1 and 7 more"


def test_the_longer_piece_of_a_palette_wins_and_a_bad_colour_is_ignored():
    palette = {"(R)": "#0000ff", "R": "#ff0000", "x": "link https://example.com", "": "#000000"}
    board = coloured("R (R) x", palette)
    colours = {at: span.style for span in board.spans for at in range(span.start, span.end)}
    assert colours == {0: "#ff0000", 2: "#0000ff", 3: "#0000ff", 4: "#0000ff"}
