"""Forms, seat options and early starts, from each client to a real server."""

import subprocess
import sys
import uuid

import pytest

from tests.clients import builds
from tests.clients.remote import PATIENCE, Refused
from tests.clients.test_manuals import example
from turnhall import Client, EventKind, form

pytestmark = builds.MAY_COMPILE

TERMS = {"wood": 2, "give": ['the "Q, S"', 6], "take": [], "firm": True, "note": ' a="象" <b> '}


@pytest.fixture
def hall(keyed_server, connect):
    return connect(keyed_server)


def colours(match):
    return [player.options["colour"] for player in match.players]


def test_the_helper_s_form_reaches_the_game_with_every_value_as_it_was_given(hall):
    made = hall.CreateMatch(ruleset="swap", players=[{"name": "Ann"}, {"name": "Bo"}])
    ann, bo = ({"match_id": made.match.id, "token": token} for token in made.tokens)
    match = hall.MakeMove(**bo, move={"notation": "cheer"}).match
    assert (match.to_move, match.may_move, list(match.forms)) == ([0], [1], [])
    assert match.timer_deadline.seconds > match.update_time.seconds
    assert [offered.name for offered in hall.GetMatch(**ann).match.forms] == ["offer"]

    with pytest.raises(Refused, match="wood must be a whole number from 0 to 5") as refusal:
        hall.MakeMove(**ann, move={}, form={"name": "offer", "values": TERMS | {"wood": 6}})
    assert "UnreadableMove" in refusal.value.kinds
    filled = {"move": {}, "form": {"name": "offer", "values": TERMS}}
    heard = hall.MakeMove(**ann, **filled).events[-1].text
    assert heard == repr(TERMS | {"give": ('the "Q, S"', 6), "take": ()})
    assert hall.MakeMove(**bo, **filled).match.outcome.ranks == [2, 1]


def test_the_host_empties_a_bot_s_seat_and_starts_early_and_the_seats_close_up(hall):
    ann = {"name": "Ann", "options": {"colour": "red"}}
    made = hall.CreateMatch(ruleset="swap", players=[{"bot": "random"}, ann, {}, {}])
    at = {"match_id": made.match.id}
    assert hall.LeaveMatch(**at, seat=0, token=made.host_token).match.players[0].open
    with pytest.raises(Refused) as refusal:
        hall.StartMatch(**at, token=made.host_token)
    assert (refusal.value.kinds, refusal.value.reason) == (
        {"FailedPrecondition"},
        "TOO_FEW_PLAYERS",
    )

    bo = hall.JoinMatch(**at, name="Bo", seat=3, options={"colour": "blue"})
    watch = hall.WatchMatch(**at, token=bo.token)
    assert next(watch).match.seat == 3
    assert colours(hall.StartMatch(**at, token=made.host_token).match) == ["red", "blue"]
    assert next(watch).match.seat == 1


def test_seat_options_play_no_part_in_a_quick_match_s_pairing(hall):
    table = {"pool": uuid.uuid4().hex, "ruleset": "swap"}
    hall.QuickMatch(**table, name="Ann", seat_options={"colour": "blue"})
    bo = hall.QuickMatch(**table, name="Bo", seat_options={"colour": "red"})
    assert colours(bo.match) == ["blue", "red"]


def test_the_manual_s_bot_fills_in_forms_and_leaves_optional_moves_alone(keyed_server, tmp_path):
    program = tmp_path / "my_bot.py"
    program.write_text(example((builds.ROOT / "docs/bots.md").read_text(), "python"))
    with Client(keyed_server.address) as hall:
        made = hall.create_match("swap", ["Ann", None])
        match_id, ann = made.match.id, made.tokens[0]
        with subprocess.Popen([sys.executable, program, keyed_server.address, match_id]) as bot:
            try:
                assert hall.list_updates(match_id, after_revision=1, wait=PATIENCE / 4).updates
                hall.make_move(match_id, form("offer", **TERMS), token=ann)
                assert bot.wait(PATIENCE) == 0
            finally:
                bot.kill()
        events = [event for each in hall.list_updates(match_id).updates for event in each.events]
    moves = [event for event in events if event.kind == EventKind.EVENT_KIND_MOVED]
    assert [(move.seat, move.notation.split()[0]) for move in moves] == [(0, "offer"), (1, "offer")]
