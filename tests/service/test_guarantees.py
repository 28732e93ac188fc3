"""Each guarantee of the manual, against a real server process on each store."""

import json
import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import grpc

from tests.support.games import Faulty
from tests.support.server import eventually
from tests.support.service import GAMES, refused
from turnhall import Client, TurnhallError, unpack
from turnhall.v1 import history_pb2, play_pb2, service_pb2_grpc

ENDLESS = {"goal": 10**9}
DEAL = json.loads((Path(__file__).parents[1] / "planet_blue/planet-blue.json").read_text())[
    "games"
][0]


def history(hall, match_id, token=""):
    updates = []
    while page := hall.list_updates(match_id, after_revision=len(updates), token=token).updates:
        updates += page
    return updates


def race(callers, attempt):
    """Return the answers of those that succeed, and the reasons given to the rest."""
    start = threading.Barrier(callers)

    def run(number):
        start.wait()
        try:
            return attempt(number)
        except TurnhallError as refusal:
            return refusal.reason

    with ThreadPoolExecutor(callers) as threads:
        results = list(threads.map(run, range(callers)))
    reasons = {each for each in results if isinstance(each, str)}
    return [each for each in results if not isinstance(each, str)], reasons


def test_durable(process, hall):
    matches = [hall.create_match("count", ["Ann"], options=ENDLESS) for _ in range(4)]
    answered = {made.match.id: [] for made in matches}
    watched = {made.match.id: [] for made in matches}

    def move_until_killed(made):
        with Client(process.address, retry_for=0) as mover:
            while True:
                answer = mover.make_move(made.match.id, "roll", token=made.tokens[0])
                answered[made.match.id].append(answer.match)

    def watch_until_killed(made):
        with grpc.insecure_channel(process.address) as channel:
            stream = service_pb2_grpc.GameServiceStub(channel).WatchMatch(
                play_pb2.WatchMatchRequest(match_id=made.match.id),
                metadata=[("authorization", f"Bearer {made.tokens[0]}")],
            )
            for update in stream:
                watched[made.match.id] += [update.match] if update.HasField("match") else []

    with ThreadPoolExecutor(8) as threads:
        for made in matches:
            threads.submit(move_until_killed, made)
            threads.submit(watch_until_killed, made)
        try:
            eventually(lambda: min(map(len, [*answered.values(), *watched.values()])) >= 25)
        finally:
            process.kill()
    process.start()

    for made in matches:
        stored = [update.match for update in history(hall, made.match.id, made.tokens[0])]
        for shown in answered[made.match.id] + watched[made.match.id]:
            assert stored[shown.revision - 1] == shown
        later = hall.make_move(made.match.id, "add 1", token=made.tokens[0])
        assert later.match.revision == len(stored) + 1


def test_once(process, hall):
    create_id, join_id = secrets.token_hex(16), secrets.token_hex(16)

    def create():
        return hall.create_match("count", ["Ann", None], request_id=create_id)

    def join():
        return hall.join_match(made.match.id, "Bo", request_id=join_id)

    def move(text="roll", token=None):
        return hall.make_move(made.match.id, text, token=token or made.tokens[0], request_id="1")

    answers, reasons = race(10, lambda _: create())
    made = answers[0]
    assert (answers, reasons) == ([made] * 10, set())
    with refused("NOT_STARTED"):
        move()
    joined = join()
    answers, reasons = race(10, lambda _: move())
    assert (answers, reasons) == ([answers[0]] * 10, set()), "a refusal is not remembered"
    assert move(token=joined.token).match.revision == 4, "each token has its own ids"
    for _ in range(4):
        hall.make_move(made.match.id, "add 1", token=made.tokens[0])
        hall.make_move(made.match.id, "add 1", token=joined.token)

    process.restart()
    assert (create(), join(), move()) == (made, joined, answers[0])
    with refused("REQUEST_ID_REUSED"):
        move("add 2")
    with refused("REQUEST_ID_REUSED"):
        hall.create_match("count", ["Cy"], request_id=create_id)
    assert hall.get_match(made.match.id).match.revision == 12

    for seat in (0, 1):
        hall.replace_token(made.match.id, seat, token=made.host_token)
    assert (list(create().tokens), join().token) == (["", ""], "")
    with refused("TOKEN_INVALID"):
        move()


def test_ordered(process, hall):
    made = hall.create_match("count", ["Ann"], options={"goal": 40})

    def revisions(after):
        stream = hall.watch_match(made.match.id, after_revision=after)
        return [(each.match.revision, unpack(each.match.view)["total"]) for each in stream]

    with ThreadPoolExecutor() as threads:
        live = threads.submit(revisions, 0)
        for number in range(40):
            hall.make_move(made.match.id, "add 1", token=made.tokens[0])
            if number == 20:
                process.restart()
        everything = [(total + 1, total) for total in range(41)]
        assert live.result() == everything
    for after in range(42):
        assert revisions(after) == everything[after:]
    assert revisions(None) == everything[-1:]


def test_fresh(process, hall, start_server, store):
    # Only PostgreSQL has replicas. With SQLite the second caller reaches the same server.
    replica = start_server(*process.flags, store=store) if "://" in store else process
    made = hall.create_match("count", ["Ann", "Bo"], options=ENDLESS)
    match_id = made.match.id
    with Client(replica.address) as other:
        for turn in range(30):
            revision = hall.make_move(match_id, "add 1", token=made.tokens[0]).match.revision
            if turn % 3 == 0:
                assert other.get_match(match_id).match.revision == revision
            elif turn % 3 == 1:
                with refused("NOT_YOUR_TURN"):
                    other.make_move(match_id, "add 1", token=made.tokens[0])
            other.make_move(match_id, "add 1", token=made.tokens[1], seen_revision=revision)
        token = hall.replace_token(match_id, 0, token=made.host_token).token
        with refused("TOKEN_INVALID"):
            other.get_match(match_id, token=made.tokens[0])
        assert other.get_match(match_id, token=token).match.seat == 0


def test_secret(process, hall):
    def seen(first_bid, viewer):
        """All that a viewer gets while the first round is open, less ids and times."""
        made = hall.create_match("sealed", ["Ann", "Bo"], seed="one deal")
        hall.make_move(made.match.id, first_bid, token=made.tokens[0])
        tokens = {"Ann": made.tokens[0], "Bo": made.tokens[1], "host": made.host_token}
        return timeless(history(hall, made.match.id, tokens.get(viewer, "")))

    assert seen("low", "Ann") != seen("high", "Ann")
    for viewer in ("Bo", "host", "spectator"):
        assert seen("low", viewer) == seen("high", viewer)
    words = {viewer: str(seen("low", viewer)).count("Your word") for viewer in ("Bo", "host")}
    assert words == {"Bo": 1, "host": 0}

    def planet_blue(deck):
        made = hall.create_match("planet-blue", ["Ann"], options={"deck": deck}, seed="hush-hush")
        for move in DEAL["moves"][:25]:
            hall.make_move(made.match.id, move, token=made.tokens[0])
        return timeless(history(hall, made.match.id, made.tokens[0]))

    deck = DEAL["deck"]
    other_deck = deck[:-6] + deck[-6:][::-1]
    assert other_deck != deck
    shown = planet_blue(deck)
    assert shown == planet_blue(other_deck)
    assert all(update.match.chosen_deal for update in shown)
    for secret in (deck, "hush-hush"):
        assert secret not in str(shown) + process.log


def timeless(updates):
    for update in updates:
        for field in ("id", "create_time", "start_time", "update_time"):
            update.match.ClearField(field)
        for event in update.events:
            event.ClearField("time")
    return updates


def test_replayable(start_server, store):
    first = start_server(store=store, env={"PYTHONHASHSEED": "1"})
    with Client(first.address) as hall:
        before = {}
        for game, players in (("planet-blue", ["Ann"]), ("starslide", ["Ann", "Bo", "Cy"])):
            made = hall.create_match(game, players)
            for _ in range(20):
                if seats := hall.get_match(made.match.id).match.to_move:
                    token = made.tokens[seats[0]]
                    moves = hall.get_match(made.match.id, token=token).match.legal_moves
                    hall.make_move(made.match.id, moves[len(moves) // 2], token=token)
            before[made.match.id, made.tokens[0]] = history(hall, made.match.id, made.tokens[0])
    first.kill()
    with Client(start_server(store=store, env={"PYTHONHASHSEED": "2"}).address) as hall:
        assert {asked: history(hall, *asked) for asked in before} == before


def test_contained(process, hall):
    faulty = hall.create_match("faulty", ["Ann"])
    for fault in Faulty.FAULTS:
        with refused("RULESET_FAILED", "the match is unchanged"):
            hall.make_move(faulty.match.id, fault, token=faulty.tokens[0])
    with refused("RULESET_FAILED"):
        hall.create_match("faulty", ["Ann"], options={"bad_start": True})
    assert hall.make_move(faulty.match.id, "fine", token=faulty.tokens[0]).match.revision == 2
    assert len(process.logged("ruleset failed")) == len(Faulty.FAULTS) + 1
    assert "the deck is 12 high" in process.log
    assert "local-secret" not in process.log

    # 30 MB of views is far more than gRPC buffers for a reader that has stopped.
    bulky = hall.create_match("bulky", ["Ann"], options={"goal": 60, "padding": 500_000})
    with grpc.insecure_channel(process.address) as channel:
        request = play_pb2.WatchMatchRequest(match_id=bulky.match.id)
        stalled = service_pb2_grpc.GameServiceStub(channel).WatchMatch(request)
        next(stalled)
        for _ in range(60):
            hall.make_move(bulky.match.id, "add 1", token=bulky.tokens[0])
        assert [update.match.revision for update in islice(stalled, 60)] == list(range(2, 62))

        make_move = channel.unary_unary("/turnhall.v1.GameService/MakeMove")
        assert make_move.future(b"\xff\xff\xff").code() == grpc.StatusCode.INVALID_ARGUMENT
        assert make_move.future(b"\0" * 2**21).code() == grpc.StatusCode.RESOURCE_EXHAUSTED
    assert hall.get_match(faulty.match.id).match.revision == 2


def test_fair(start_server, store):
    server = start_server("--plugin", GAMES, "--rate-limits", "on", store=store)
    record = "ruleset: count\nseats: 1\noptions: goal=1000000\n" + "add 1\n" * 9999
    with Client(server.address, retry_for=0) as hall, grpc.insecure_channel(server.address) as line:
        made = hall.create_match("count", ["Ann", "Bo"])
        start_import = service_pb2_grpc.GameServiceStub(line).ImportMatch.future
        imports = [start_import(history_pb2.ImportMatchRequest(record=record)) for _ in range(40)]
        eventually(lambda: any(each.done() and each.exception() for each in imports))
        for turn in range(20):
            hall.make_move(made.match.id, "add 1", token=made.tokens[turn % 2])
        assert not all(each.done() for each in imports)
        codes = {each.code() for each in imports if each.done()}
        assert codes <= {grpc.StatusCode.OK, grpc.StatusCode.RESOURCE_EXHAUSTED}


def test_twenty_callers_racing_for_a_seat_and_then_a_turn_get_one_success_each(hall):
    made = hall.create_match("starslide", ["Ann", None])
    joined, reasons = race(20, lambda number: hall.join_match(made.match.id, f"Racer {number}"))
    assert (len(joined), reasons) == (1, {"SEAT_TAKEN"})

    moves = hall.get_match(made.match.id, token=made.tokens[0]).match.legal_moves
    moved, reasons = race(
        20, lambda n: hall.make_move(made.match.id, moves[n], token=made.tokens[0])
    )
    assert (len(moved), reasons) == (1, {"NOT_YOUR_TURN"})
    assert hall.get_match(made.match.id).match.revision == 3
