"""Each client plays on a real server, through a network that fails and a restart."""

import functools
import re
import uuid

import pytest

from tests.clients import builds
from tests.clients.remote import BOTH_WAYS, GRPC_WEB, LANGUAGES, PATIENCE, PLAIN, Refused
from tests.support.server import eventually
from turnhall import Client, EventKind, NotFound
from turnhall_starslide.v1 import starslide_pb2

pytestmark = builds.MAY_COMPILE

KEY = "an-operator-key-for-the-faults"
HASTY = {"timeout": 2, "silence": 2, "retry_for": PATIENCE}
WAYS = [*BOTH_WAYS, GRPC_WEB]
PAIR = [{"name": "Ann"}, {"name": "Bo"}]


@pytest.fixture(params=WAYS)
def flavour(request):
    return request.param


def moves_in(updates):
    events = [event for update in updates for event in update.events]
    return [(e.seat, e.notation) for e in events if e.kind == EventKind.EVENT_KIND_MOVED]


def reconnected(hall):
    """Wait until a multiplexed client's calls ride on its connection, and count its requests."""

    def call_rides():
        # After a missed deadline, Python and Go have no lasting connection until the next watch.
        next(hall.WatchMatch(**hall.held))
        before = hall.proxy.requests
        hall.GetMatch(**hall.held)
        return hall.proxy.requests == before

    if hall.held:
        eventually(call_rides)
    return hall.proxy.requests


class Game:
    """A match that one flavour plays, watches and follows in the feed, each by its own proxy."""

    def __init__(self, connect, truth):
        # The watch that keeps the player's connection open is quiet, and must not count as silent.
        self.player = connect(faulty=True, timeout=HASTY["timeout"], retry_for=PATIENCE)
        watcher = connect(idle=True, **HASTY)
        operator = connect(idle=True, operator_key=KEY, **HASTY)
        self.halls, self.truth = [self.player, watcher, operator], truth
        made = self.player.CreateMatch(ruleset="starslide", players=PAIR)
        self.id, self.tokens, self.match = made.match.id, made.tokens, made.match
        self.watch, feed = watcher.WatchMatch(match_id=self.id), operator.WatchChanges()
        self._feed = (each for batch in feed for each in batch.changes if each.id == self.id)
        self.played, self.seen, self.changes = [], [next(self.watch)], [next(self._feed)]

    def prepare(self):
        self._requests = reconnected(self.player)
        self.player.proxy.sprung_after = None

    def begin_move(self):
        seat = self.match.to_move[0]
        legal = self.truth.get_match(self.id, as_seat=seat).match.legal_moves
        self.played.append((seat, legal[0].notation))
        move = {"notation": legal[0].notation}
        self._answer = self.player.start(
            "MakeMove", match_id=self.id, move=move, token=self.tokens[seat]
        )

    def is_applied(self):
        return self.truth.get_match(self.id).match.revision > self.match.revision

    def end_move(self):
        moved = next(self._answer)
        assert moved.match.revision == self.match.revision + 1
        assert moves_in([moved]) == self.played[-1:]
        if self.player.held:
            assert self.player.proxy.sprung_after in (None, self._requests), "it did not ride"
        self.match = moved.match
        self.seen.append(next(self.watch))
        while self.changes[-1].revision < self.match.revision:
            self.changes.append(next(self._feed))

    def finish(self):
        self.player.Resign(match_id=self.id, token=self.tokens[0])
        self.seen += self.watch
        history = self.truth.list_updates(self.id).updates
        revisions = [update.match.revision for update in self.seen]
        assert revisions == list(range(1, len(self.played) + 3))
        assert moves_in(self.seen) == moves_in(history) == self.played
        assert [change.revision for change in self.changes] == revisions[:-1]
        for each in self.halls:
            assert {error.code for error in each.retried} == {"UNAVAILABLE", "DEADLINE_EXCEEDED"}


def test_no_move_is_lost_doubled_or_missed(start_server, connect_as):
    """The flavours play side by side, so that they share each restart and each wait."""
    server = start_server("--operator-key", KEY, "--open-lobby")
    with Client(server.address, operator_key=KEY, retry_for=PATIENCE) as truth:
        games = {way: Game(functools.partial(connect_as, way, server), truth) for way in WAYS}
        proxies = [hall.proxy for game in games.values() for hall in game.halls]

        def each_game(step):
            for way, game in games.items():
                try:
                    step(game)
                except Exception as failure:
                    failure.add_note(f"in the game of {way}")
                    raise

        def move_into(traps_of):
            traps = {game: traps_of(game) for game in games.values()}
            each_game(Game.begin_move)
            each_game(lambda game: eventually(lambda: all(each.is_set() for each in traps[game])))

        def request_lost():
            move_into(lambda game: [game.player.proxy.lose_request(game.id)])

        def answer_torn():
            move_into(lambda game: [hall.proxy.tear_answer(game.id) for hall in game.halls])

        def answer_swallowed():
            move_into(lambda game: [game.player.proxy.swallow_answer(game.id)])
            each_game(lambda game: eventually(game.is_applied))

        def answer_swallowed_and_all_cut():
            answer_swallowed()
            for proxy in proxies:
                proxy.cut()

        def answer_swallowed_and_server_killed():
            answer_swallowed()
            server.restart()

        def all_silent():
            for proxy in proxies:
                proxy.go_silent()
            each_game(Game.begin_move)

        def server_stopped_politely():
            server.stop()
            server.start()
            each_game(Game.begin_move)

        for fault in (
            request_lost,
            answer_torn,
            answer_swallowed,
            answer_swallowed_and_server_killed,
            answer_swallowed_and_all_cut,
            all_silent,
            server_stopped_politely,
        ):
            each_game(Game.prepare)
            fault()
            each_game(Game.end_move)
        each_game(Game.finish)


def test_a_create_a_join_and_a_delete_act_once_though_their_answers_are_lost(keyed_server, connect):
    hall = connect(keyed_server, faulty=True, timeout=HASTY["timeout"], retry_for=PATIENCE)
    label = uuid.uuid4().hex

    def losing_the_answer(method, marker, is_applied, **fields):
        requests = reconnected(hall)
        sprung = hall.proxy.swallow_answer(marker)
        answer = hall.start(method, **fields)
        assert sprung.wait(PATIENCE)
        assert (hall.proxy.sprung_after == requests) == bool(hall.held)
        eventually(is_applied)
        hall.proxy.cut()
        return next(answer)

    with Client(keyed_server.address, operator_key=keyed_server.key) as truth:

        def matches():
            return truth.list_matches(labels={"test": label}).matches

        def joined():
            return matches()[0].revision > 1

        def deleted():
            try:
                return not truth.get_match(made.match.id)
            except NotFound:
                return True

        new = {"ruleset": "starslide", "players": [{}] * 3, "labels": {"test": label}}
        made = losing_the_answer("CreateMatch", label, matches, **new)
        at = {"match_id": made.match.id}
        seat = losing_the_answer("JoinMatch", made.match.id, joined, **at, name="Ann")
        [match] = matches()
        assert [player.name for player in match.players if not player.open] == ["Ann"]
        assert hall.GetMatch(**at, token=seat.token).match.HasField("seat")
        losing_the_answer("DeleteMatch", made.match.id, deleted, **at, token=made.host_token)
    assert len(hall.retried) >= 3


def test_a_python_a_go_and_a_typescript_player_finish_a_match_together(start_server, connect_as):
    server = start_server()
    halls = {
        language: connect_as(
            f"{language}/multiplexed", server, idle=True, timeout=PATIENCE, retry_for=PATIENCE
        )
        for language in LANGUAGES
    }
    table = {"pool": "polyglots", "ruleset": "starslide", "seats": 3}
    seats = [hall.QuickMatch(**table, name=language) for language, hall in halls.items()]
    match_id = seats[0].match.id

    # Each plays by itself, but hears no answer to its first move until the server has restarted.
    for hall in halls.values():
        hall.proxy.swallow_answer(starslide_pb2.Move.DESCRIPTOR.full_name)
    streams = [
        hall.WatchMatch(match_id=match_id, token=seat.token, play=True)
        for hall, seat in zip(halls.values(), seats, strict=True)
    ]
    with Client(server.address, retry_for=PATIENCE) as truth:
        eventually(lambda: len(moves_in(truth.list_updates(match_id).updates)) >= len(seats))
        server.restart()
        for hall in halls.values():
            hall.proxy.cut()
        watched = [list(stream) for stream in streams]
        history = list(truth.watch_match(match_id, after_revision=0))

    end = history[-1].match
    assert [player.name for player in end.players] == list(halls)
    assert end.outcome.reason == "stuck"
    for seen in watched:
        assert [update.match.revision for update in seen] == list(range(1, end.revision + 1))
        assert moves_in(seen) == moves_in(history)
        assert seen[-1].match.outcome == end.outcome
    assert all(hall.retried for hall in halls.values())


def test_a_proxys_5xx_is_a_drop_for_a_watch_and_for_a_call(keyed_server, connect):
    player, watcher = (connect(keyed_server, idle=True, retry_for=PATIENCE) for _ in range(2))
    made = player.CreateMatch(ruleset="starslide", players=PAIR)
    watch = watcher.WatchMatch(match_id=made.match.id)
    assert next(watch).match.revision == 1
    for each in (player, watcher):
        each.proxy.fail_with(500, 521)
    player.MakeMove(match_id=made.match.id, move={"notation": "place 1-4"}, token=made.tokens[0])
    assert next(watch).match.revision == 2
    for each in (player, watcher):
        told = [str(error) for error in each.retried if error.kinds == {"Unavailable"}]
        assert any(re.search(r"\b521\b", sentence) for sentence in told)


@pytest.mark.parametrize("flavour", [*PLAIN, GRPC_WEB])
def test_a_proxys_4xx_is_final(keyed_server, connect):
    hall = connect(keyed_server, idle=True)
    hall.proxy.fail_with(413)
    with pytest.raises(Refused) as caught:
        hall.ListRulesets()
    assert ("Unavailable" not in caught.value.kinds, hall.retried) == (True, [])
