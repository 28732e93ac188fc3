"""How each client comes by its one connection, and does without it."""

import pytest

from tests.clients import builds
from tests.clients.remote import MULTIPLEXED, PLAIN, WITHOUT_STREAMS, Refused
from turnhall import Client
from turnhall.v1.play_pb2 import WatchMatchResponse

pytestmark = builds.MAY_COMPILE


@pytest.fixture
def truth(keyed_server):
    with Client(keyed_server.address, operator_key=keyed_server.key) as hall:
        yield hall


@pytest.mark.parametrize("flavour", [*MULTIPLEXED, *PLAIN])
def test_many_matches_take_one_request_unless_multiplex_is_refused(
    keyed_server, truth, connect, flavour
):
    hall = connect(keyed_server, idle=True)
    made = [truth.create_match("starslide", ["Ann", "Bo"]) for _ in range(12)]
    seats = [{"match_id": each.match.id, "token": each.tokens[0]} for each in made]
    watches = [hall.WatchMatch(**seat) for seat in seats]
    for seat, watch in zip(seats, watches, strict=True):
        assert next(watch).match.revision == 1
        moved = hall.MakeMove(**seat, move={"notation": "place 1-4"})
        assert next(watch) == WatchMatchResponse(match=moved.match, events=moved.events)
        truth.resign(seat["match_id"], as_seat=1)
        assert [update.match.revision for update in watch] == [3]
    assert hall.retried == []
    if flavour in MULTIPLEXED:
        assert hall.proxy.requests == 1
    else:
        assert hall.proxy.requests > 2 * len(seats)


def test_a_watch_falls_back_unnoticed_if_its_connection_is_swallowed(fake, connect_as):
    update = WatchMatchResponse(match={"revision": 1})
    fake.script, fake.ignores_multiplex = [[update]], True
    halls = [connect_as(flavour, fake, idle=True) for flavour in MULTIPLEXED]
    watches = [hall.WatchMatch(match_id="m") for hall in halls]
    for hall, watch in zip(halls, watches, strict=True):
        assert (list(watch), hall.retried) == ([update], [])


@pytest.mark.parametrize("flavour", MULTIPLEXED)
def test_a_call_on_a_broken_connection_is_unavailable(fake, connect):
    hall = connect(fake, faulty=True, retry_for=0)
    hall.proxy.lose_request("doomed")
    with pytest.raises(Refused) as caught:
        hall.GetMatch(match_id="doomed")
    assert (caught.value.kinds, caught.value.reason) == ({"Unavailable"}, "")


@pytest.mark.parametrize("flavour", WITHOUT_STREAMS)
def test_a_watch_with_no_streams_starts_resumes_and_ends_as_any_other(keyed_server, truth, connect):
    hall = connect(keyed_server, faulty=True)
    match_id = truth.create_match("starslide", ["Ann", "Bo"]).match.id
    at = {"match_id": match_id, "with_scene": True}
    truth.make_move(match_id, "place 1-4", as_seat=0)
    watch = hall.WatchMatch(**at)
    seen = [next(watch)]
    hall.proxy.cut()
    truth.resign(match_id, as_seat=1)
    with Client(keyed_server.address) as spectator:
        assert [*seen, *watch] == list(spectator.watch_match(**at, after_revision=1))
    assert list(hall.WatchMatch(**at, after_revision=3)) == []

    staying = hall.WatchMatch(**at, after_revision=2, stay_on=True)
    assert next(staying).match.outcome.winners == [0]
    truth.make_offer(match_id, "rematch", as_seat=0)
    assert next(staying).match.offers
