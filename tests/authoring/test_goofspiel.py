"""The worked example, as a package of its own and through a real server."""

import shutil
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
    return done.stdout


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


def test_players_are_named_and_ranked(hall):
    made = hall.create_match("goofspiel", ["Ann", "Bo", "Cy"], options={"cards": 2})
    first = int(unpack(made.match.view)["prize"])
    for seat, card in [(0, 2), (1, 1), (2, 1), (0, 1), (1, 2), (2, 2)]:
        match = hall.make_move(made.match.id, f"bid {card}", token=made.tokens[seat]).match
    told = [event.text for update in hall.list_updates(match.id).updates for event in update.events]
    assert {"Cy bids.", f"The bids are 2, 1, 1. Ann wins {first}."} <= set(told)
    assert match.board == f"Ann: score {first}\nBo: score 0\nCy: score 0"
    assert (match.outcome.text, match.outcome.ranks) == ("Ann wins.", [1, 2, 2])


def test_matches_of_version_1_replay_and_keep_their_words(tmp_path):
    """The first release stored these two: one that is over, and one that is under way."""
    store = shutil.copy(EXAMPLE / "tests" / "version_1.sqlite", tmp_path / "store.db")
    plugin = "turnhall_goofspiel/__init__.py"
    verified = run("turnhall_service", "verify", "--store", store, "--plugin", plugin)
    assert verified == "2 of 2 matches replay as they were played.\n"


def test_version_1_still_ends_with_a_seat_and_two_places(hall):
    headers = "ruleset: goofspiel\nversion: 1\nseats: 3\noptions: cards=3\nseed: a\n"
    rounds = [(3, 1, 1), (1, 3, 2), (2, 2, 3)]
    bids = [f"@{seat} bid {card}" for cards in rounds for seat, card in enumerate(cards)]
    match = hall.import_match(headers + "\n".join(bids), ["Ann", "Bo", "Cy"]).match
    assert sorted(match.outcome.scores) == [1, 2, 3]
    assert match.outcome.text == f"Seat {match.outcome.winners[0]} wins."
    assert sorted(match.outcome.ranks) == [1, 2, 2]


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
