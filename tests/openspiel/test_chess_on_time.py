"""Running out of time against pieces that could never mate."""

import asyncio

import pytest
from click.testing import CliRunner

from tests.openspiel.tables import start
from tests.support.service import Service, over, play, reaches
from turnhall import per_move
from turnhall_openspiel.chess_material import can_mate
from turnhall_ruleset.hosting import forfeit_notation
from turnhall_service.cli import main

WHITE_LOSES_ALL_BUT_THE_KING = (
    "f3 h5 g4 hxg4 d4 Rxh2 Bd2 Rxe2+ Bxe2 gxf3 b4 fxe2 c4 exd1=B Na3 e5 b5 exd4 Ne2 Bxe2 Bg5 Bxa3 "
    "Rh2 Bxc4 Rd2 Bxa2 Kd1 Qxg5 Rh2 Qxb5 Rc1 Bxc1 Rh6 Nxh6 Kxc1"
)
PLAYERS = ["Ann", "Bo"]


@pytest.fixture
async def service(tmp_path):
    service = await Service(str(tmp_path / "store.db")).start()
    yield service
    await service.stop()


async def against_a_lone_king(service):
    """Ann has Black, and is to move."""
    made = await service.client.create_match("openspiel-chess", PLAYERS, clock=per_move(10))
    await play(service.client, made, *WHITE_LOSES_ALL_BUT_THE_KING.split())
    return made


async def out_of_time(service, made):
    await service.wait(11)
    return (await reaches(service.client, made.match.id, over)).outcome


async def test_it_is_a_draw_that_survives_a_restart_a_record_and_verify(service):
    made = await against_a_lone_king(service)
    outcome = await out_of_time(service, made)
    assert (outcome.reason, outcome.draw, outcome.winners) == ("timeout", True, [])
    assert (outcome.scores, outcome.ranks, outcome.forfeited) == ([0.5, 0.5], [1, 1], [0])
    assert outcome.text == (
        "Ann ran out of time, but Bo has too few pieces to mate, so the game is drawn."
    )

    client = await service.restart()
    assert (await client.get_match(made.match.id)).match.outcome == outcome
    record = (await client.export_match(made.match.id, token=made.host_token)).record
    assert record.endswith("!timeout 0\n")
    assert (await client.import_match(record, PLAYERS)).match.outcome == outcome
    result = await asyncio.to_thread(
        CliRunner().invoke, main, ["verify", "--store", service.config.store]
    )
    assert (result.exit_code, result.stdout) == (0, "2 of 2 matches replay as they were played.\n")


async def test_the_lone_king_itself_loses_on_time(service):
    made = await against_a_lone_king(service)
    await play(service.client, made, "a6")
    outcome = await out_of_time(service, made)
    assert (outcome.reason, outcome.winners) == ("timeout", [0])


async def test_resigning_against_a_lone_king_loses(service):
    made = await against_a_lone_king(service)
    outcome = (await service.client.resign(made.match.id, token=made.tokens[0])).match.outcome
    assert (outcome.reason, outcome.winners) == ("resigned", [1])


def test_in_antichess_a_timeout_always_loses():
    assert start("antichess").act(forfeit_notation([1], timed_out=True)) is None


@pytest.mark.parametrize(
    ("own", "rivals", "mates"),
    [
        ("8", "qrbnp3", False),
        ("P7", "8", True),
        ("R7", "8", True),
        ("Q7", "8", True),
        ("N7", "qq6", False),
        ("N7", "qr6", True),
        ("N7", "p7", True),
        ("NN6", "q7", True),
        ("BN6", "q7", True),
        ("B7", "qr6", False),
        ("B7", "n7", True),
        ("B7", "p7", True),
        ("B1B5", "r7", False),
        ("BB6", "r7", True),
        # The rows are five apart, so a bishop on the same file has the other shade.
        ("B7", "b7", True),
        ("B7", "rb6", False),
    ],
)
def test_pieces_can_mate_if_any_play_by_the_rival_would_let_them(own, rivals, mates):
    board = f"7k/{rivals}/8/8/8/8/{own}/7K"
    assert can_mate(f"{board} b - - 0 1", white=True) is mates
    assert can_mate(f"{board.swapcase()} w - - 0 1", white=False) is mates
