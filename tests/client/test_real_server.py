import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from turnhall import IllegalMove, UnreadableMove


def test_the_service_s_refusals_arrive_as_their_classes(server, connect):
    hall = connect(server.address)
    made = hall.create_match("starslide", ["Ann", "Bo"])
    with pytest.raises(IllegalMove):
        hall.make_move(made.match.id, "slide 1-4", token=made.tokens[0])
    with pytest.raises(UnreadableMove):
        hall.make_move(made.match.id, "castle", token=made.tokens[0])


def test_a_move_and_a_watch_outlast_a_killed_server(start_server, connect):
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
