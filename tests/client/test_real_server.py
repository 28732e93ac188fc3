import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from turnhall import Cancelled, IllegalMove, UnreadableMove, _connection, _multiplex


@pytest.fixture
def fallbacks(monkeypatch):
    """Gains an item whenever a client settles for a plain watch."""
    choose, settled = _connection.Connection._choose_way, []

    def choose_and_note(self, **found):
        choose(self, **found)
        settled.append(self)

    monkeypatch.setattr(_connection, "PING_WAIT", 60)
    monkeypatch.setattr(_connection.Connection, "_choose_way", choose_and_note)
    return settled


def revisions(updates):
    return [update.match.revision for update in updates]


def test_the_service_s_refusals_arrive_as_their_classes(server, connect):
    hall = connect(server.address)
    made = hall.create_match("starslide", ["Ann", "Bo"])
    with pytest.raises(IllegalMove):
        hall.make_move(made.match.id, "slide 1-4", token=made.tokens[0])
    with pytest.raises(UnreadableMove):
        hall.make_move(made.match.id, "castle", token=made.tokens[0])


def test_a_move_and_a_watch_outlast_a_killed_server(start_server, connect, fallbacks):
    server, retrying = start_server(), threading.Event()
    hall = connect(server.address, retry_for=200, on_retry=lambda error: retrying.set())
    made = hall.create_match("starslide", ["Ann", "Bo"])
    watch = hall.watch_match(made.match.id)
    assert next(watch).match.revision == 1
    server.kill()
    with ThreadPoolExecutor() as pool:
        moving = pool.submit(hall.make_move, made.match.id, "place 1-4", token=made.tokens[0])
        assert retrying.wait(60)
        server.start()
        assert moving.result().match.revision == 2
    hall.resign(made.match.id, token=made.tokens[1])
    assert [update.match.revision for update in watch] == [2, 3]
    assert fallbacks == []


def test_threads_play_through_one_client_beside_a_reader_who_lags(
    server, connect, monkeypatch, fallbacks
):
    monkeypatch.setattr(_multiplex, "MOST_UNREAD", 3)
    retried = []
    hall = connect(server.address, on_retry=retried.append)
    short = {"move_limit": 20}
    matches = [hall.create_match("starslide", ["Ann", "Bo"], options=short) for _ in range(8)]
    lagging = hall.watch_match(matches[0].match.id)
    first = next(lagging)

    def play(made, token):
        seen = []
        for update in hall.watch_match(made.match.id, after_revision=0, token=token):
            seen.append(update)
            if moves := update.match.legal_moves:
                hall.make_move(made.match.id, moves[0], token=token)
        return seen

    with ThreadPoolExecutor(16) as pool:
        games = [
            (made, pool.submit(play, made, token)) for made in matches for token in made.tokens
        ]
    watched = [(made, game.result()) for made, game in games]
    for made, seen in [*watched, (matches[0], [first, *lagging])]:
        history = hall.list_updates(made.match.id).updates
        assert len(history) > 6
        assert revisions(seen) == list(range(1, len(history) + 1))
        assert [each.events for each in seen] == [each.events for each in history]
    assert (retried, fallbacks) == ([], [])


def test_closing_the_client_ends_a_watch_that_waits_and_one_that_has_more_to_read(server, connect):
    hall = connect(server.address)
    made = hall.create_match("starslide", ["Ann", "Bo"])
    behind, waiting = hall.watch_match(made.match.id), hall.watch_match(made.match.id)
    next(behind), next(waiting)
    hall.make_move(made.match.id, "place 1-4", token=made.tokens[0])
    next(waiting)
    with ThreadPoolExecutor() as pool:
        rest = pool.submit(list, waiting)
        hall.get_match(made.match.id)
        hall.close()
        assert isinstance(rest.exception(60), Cancelled)
    with pytest.raises(Cancelled):
        next(behind)


LEFT_OPEN = """
import asyncio, sys
from turnhall import AsyncClient, Client, _multiplex

_multiplex.LINGER = 3600
hall = Client(sys.argv[1])
match_id = hall.create_match("starslide", ["Ann", "Bo"]).match.id
watch = hall.watch_match(match_id)
print(next(watch).match.revision)

async def main():
    async for update in AsyncClient(sys.argv[1]).watch_match(match_id):
        return update

print(asyncio.run(main()).match.revision)
"""


def test_a_program_that_closes_nothing_still_exits_quietly(server):
    command = [sys.executable, "-c", LEFT_OPEN, server.address]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stdout, result.stderr) == (0, "1\n1\n", "")
