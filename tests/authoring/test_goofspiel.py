"""The worked example, as a package of its own and through a real server."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.server import Server
from turnhall import Client, unpack

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "goofspiel"


def run(*arguments, folder=EXAMPLE):
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    """A server that finds the example through the entry point of its installed package."""
    folder = tmp_path_factory.mktemp("goofspiel")
    run("uv", "pip", "install", "--python", sys.executable, "--target", folder / "site", ".")
    server = Server(folder, env={"PYTHONPATH": str(folder / "site")})
    try:
        with Client(server.start().address, timeout=60) as client:
            yield client
    finally:
        server.kill()


def test_its_own_tests_pass():
    run("pytest", "-p", "no:cacheprovider")


def test_it_passes_strict_type_checks():
    run("mypy", "--strict", EXAMPLE / "turnhall_goofspiel", folder=ROOT)


@pytest.mark.parametrize("seats", [2, 4])
def test_moves_sent_at_the_same_instant_all_count(hall, seats):
    made = hall.create_match("goofspiel", [f"P{seat}" for seat in range(seats)])
    match, starting_gun = made.match, threading.Barrier(seats)

    def bid(seat, card, revision):
        starting_gun.wait(timeout=60)
        token = made.tokens[seat]
        return hall.make_move(match.id, f"bid {card}", token=token, seen_revision=revision)

    with ThreadPoolExecutor(seats) as pool:
        for turn in range(13):
            cards, seen = [(turn + seat) % 13 + 1 for seat in range(seats)], match.revision
            answers = list(pool.map(bid, range(seats), cards, [seen] * seats))
            answers.sort(key=lambda answer: answer.match.revision)
            assert [answer.match.revision - seen for answer in answers] == [*range(1, seats + 1)]
            told = " ".join(event.text for event in answers[-1].events)
            assert f"The bids are {', '.join(map(str, cards))}." in told
            match = answers[-1].match
    assert sum(match.outcome.scores) == sum(range(1, 14))


def test_a_sealed_bid_reaches_nobody_else(hall):
    def after_a_bid(card):
        made = hall.create_match("goofspiel", ["Ann", "Bo"], seed="one deal")
        own = hall.make_move(made.match.id, f"bid {card}", token=made.tokens[0])
        assert unpack(own.match.view)["your_bid"] == card
        for token in (made.tokens[1], made.host_token, None):
            [update] = hall.list_updates(made.match.id, after_revision=1, token=token).updates
            match = hall.get_match(made.match.id, token=token).match
            events = [(event.text, unpack(event.detail)) for event in update.events]
            yield events, unpack(match.view), match.board, list(match.legal_moves)

    assert list(after_a_bid(3)) == list(after_a_bid(11))
