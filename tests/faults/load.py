"""Clients that play, read and watch, each attempt on a random replica, and record what they see."""

import asyncio
import itertools
import random
import time
from collections.abc import Iterable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field

import grpc

from tests.faults.fleet import OPERATOR_KEY
from tests.faults.history import Call, Message, RatingChange, Sight, Stage, Table
from turnhall import AsyncClient, Player, Settings, TurnhallError, Unavailable, bot, per_move
from turnhall.v1.multiplex_pb2 import MultiplexRequest, RequestFrame
from turnhall.v1.play_pb2 import WatchMatchRequest
from turnhall.v1.service_pb2_grpc import GameServiceStub

PATIENCE = 120
"""Seconds without any answer after which a client gives up, and so fails the run."""
_ATTEMPT = 3
_SHORT_CLOCK = 4
_GUESTS = 4
_UNCHECKED = {"left": "unfinished"}
"""Labels the matches whose maker gives up on them, and which the checker leaves out."""
_CHANNEL = [
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.enable_http_proxy", 0),
]


@dataclass(frozen=True)
class Guest:
    id: str
    key: str = field(repr=False)
    clients: list[AsyncClient]
    """One for each replica, which sends the key."""


class Load(AsyncExitStack):
    def __init__(self, addresses, history, seed, pause):
        super().__init__()
        self.history = history
        self._addresses = addresses
        self._random = random.Random(seed)
        self._pause = pause
        self._words = (f"w{number:015}" for number in itertools.count())
        # Whether a match is a challenge, and whether it has chat. Any six hold every pairing.
        self._kinds = zip(itertools.cycle([True, False, False]), itertools.cycle([True, False]))
        self._rated = itertools.cycle([True, False, True])
        self.guests = []

    async def __aenter__(self):
        self._players = await self._clients()
        self._operators = await self._clients(operator_key=OPERATOR_KEY)
        # Bare gRPC, because our client would mend a gap or a double in a stream.
        channels = await self._for_each_replica(lambda at: grpc.aio.insecure_channel(at, _CHANNEL))
        self._stubs = [GameServiceStub(channel) for channel in channels]
        return self

    async def multiplex_half_the_calls(self):
        """Add a client for each replica whose calls share its connection with an endless watch."""
        _, made = await self._send("create_match", "tally", ["a", "b"], labels=_UNCHECKED)

        async def watch(client):
            async for _ in client.watch_match(made.match.id):
                pass

        for client in await self._clients():
            self.callback(asyncio.create_task(watch(client)).cancel)
            self._players.append(client)

    async def make_guests(self):
        for number in range(_GUESTS):
            _, made = await self._send("create_guest", f"g{number}", request_id=next(self._words))
            clients = await self._clients(user_credential=made.key)
            self.guests.append(Guest(made.user.id, made.key, clients))

    async def play(self, watchers):
        """Play one match, with both seats racing and a reader beside them."""
        challenge, chat = next(self._kinds)
        if challenge:
            match_id, table, tokens = await self._challenge(rated=next(self._rated))
        else:
            match_id, table, tokens = await self._create(["a", "b"], clock=per_move(3600))
        seat = self._random.choice([0, 1, None])
        watchers.create_task(self._watch(match_id, table, seat, tokens, chat=chat))
        all_is_said = asyncio.Event()
        if chat:
            table.chat_reads.append(heard := [])
            watchers.create_task(self._read_chat(match_id, table, heard, all_is_said))
        await asyncio.gather(
            *(self._sit(match_id, table, seat, tokens[seat], chat=chat) for seat in (0, 1))
        )
        all_is_said.set()

    async def abandon(self, to_timer=False):
        """Start a match that only a clock or the game's timer can end, and wait until it has."""
        by_clock, by_timer = {"clock": per_move(_SHORT_CLOCK)}, {"options": {"timer": _SHORT_CLOCK}}
        match_id, table, _ = await self._create(["a", "b"], **by_timer if to_timer else by_clock)
        table.clock = _SHORT_CLOCK
        await self._watch(match_id, table)

    async def abort_a_rated_match(self) -> None:
        """A player offers a draw, and then the operator aborts the match."""
        match_id, table, keys = await self._challenge(rated=True)
        table.aborted = True
        await self._send(
            "make_offer", match_id, "draw", token=keys[1], request_id=next(self._words)
        )
        await self._send("abort_match", match_id, request_id=next(self._words), by=self._operators)

    async def leave_to_bots(self):
        match_id, table, _ = await self._create([bot("random")] * 2, options={"moves": 4})
        await self._watch(match_id, table)

    async def stall_a_watcher(self):
        """Play a match of 16 MB past a watcher that reads only its first message until the end."""
        options = {"moves": 40, "padding": 400_000}
        match_id, table, tokens = await self._create(["a", "b"], options=options)
        stalled, resume = asyncio.Event(), asyncio.Event()

        async def stall():
            stalled.set()
            await resume.wait()

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._watch(match_id, table, after_each=stall))
            await asyncio.wait_for(stalled.wait(), PATIENCE)
            await self._sit(match_id, table, 0, tokens[0], hurry=True)
            resume.set()

    async def be_a_heavy_caller(self):
        """Import long matches, read their old history, and send long records, all at once."""
        head = "ruleset: tally\noptions: moves=1000\nseed: heavy\n"

        async def send(method, *arguments, **named):
            with suppress(TurnhallError):
                client = self._random.choice(self._players)
                return await getattr(client, method)(*arguments, **named)

        async def import_and_read():
            _, made = await self._send("import_match", head + "@0 word\n" * 200, labels=_UNCHECKED)
            pages = (send("list_updates", made.match.id, after_revision=n) for n in range(50))
            await asyncio.gather(*pages)

        await asyncio.gather(
            import_and_read(),
            *(send("import_match", head + "@0 word\n" * 999, labels=_UNCHECKED) for _ in range(10)),
            *(send("import_match", "note:\n" * 87_000) for _ in range(10)),
        )

    async def follow_feed(self, play_is_over, guest=None):
        """Follow the operator's feed, or a guest's own."""
        cursor, by = "", guest.clients if guest else self._operators
        feed = self.history.user_feeds.setdefault(guest.id, []) if guest else self.history.feed
        while True:
            last_round = play_is_over.is_set()
            _, page = await self._send("list_changes", cursor, page_size=25, by=by)
            feed += [(each.id, each.revision) for each in page.changes if guest or not each.labels]
            cursor = page.cursor
            if last_round and not page.changes:
                return
            if len(page.changes) < 25:
                await asyncio.sleep(0.3 if guest else 0.1)

    async def read_back(self, match_id, table):
        await self._read_chat(match_id, table, table.chat)
        while True:
            after = table.log[-1].revision if table.log else 0
            try:
                _, page = await self._send("list_updates", match_id, after_revision=after)
            except TurnhallError as error:
                table.reason = error.reason
                return
            if not page.updates:
                return
            table.log += map(Sight.of, page.updates)
            table.stages += (Stage.of(update.match) for update in page.updates)
            match = page.updates[-1].match
            table.reason, table.ranks = match.outcome.reason, tuple(match.outcome.ranks)
            table.created = match.create_time.ToMilliseconds() / 1000
            table.finished = match.end_time.ToMilliseconds() / 1000

    async def read_ratings(self, users: Iterable[str]) -> None:
        _, board = await self._send("list_rankings", "tally")
        self.history.leaderboard = {
            each.user.id: (each.games, each.rating) for each in board.rankings
        }
        for user in users:
            changes, token = [], ""
            while True:
                asked = {"ruleset": "tally", "user_id": user, "page_token": token}
                _, page = await self._send("list_rating_changes", **asked, by=self._operators)
                changes += page.changes
                if not (token := page.next_page_token):
                    break
            self.history.rating_changes[user] = [
                RatingChange(each.match_id, each.rank, each.games, each.rating_before, each.rating)
                for each in reversed(changes)
            ]

    async def _for_each_replica(self, make):
        return [await self.enter_async_context(make(address)) for address in self._addresses]

    async def _clients(self, **who):
        return await self._for_each_replica(
            lambda at: AsyncClient(at, timeout=_ATTEMPT, retry_for=0, **who)
        )

    async def _challenge(self, *, rated):
        """Have one guest challenge another, who accepts. Their keys stand in for the tokens."""
        pair = self._random.sample(self.guests, 2)
        players = [Player(user_id=guest.id) for guest in pair]
        terms = {"clock": per_move(3600), "settings": Settings(rated=rated)}
        match_id, table, _ = await self._create(players, **terms, by=pair[0].clients)
        table.rated = rated
        table.users, request_id = tuple(guest.id for guest in pair), next(self._words)
        for _ in range(2):
            await self._send("join_match", match_id, request_id=request_id, by=pair[1].clients)
        return match_id, table, [guest.key for guest in pair]

    async def _say(self, match_id, table, token):
        text = next(self._words)
        for _ in range(self._random.choice([1, 1, 2])):
            try:
                _, said = await self._send("say", match_id, text, token=token, request_id=text)
                table.said.append(Message.of(said.message))
            except TurnhallError as error:
                table.chat_refusals.append(error.reason or error.code.name)

    async def _read_chat(self, match_id, table, heard, all_is_said=None):
        """Wait for messages for as long as more may be said, and then read to the end."""
        while True:
            last_round = all_is_said is None or all_is_said.is_set()
            asked = {"after_message": heard[-1].number if heard else 0, "wait": int(not last_round)}
            try:
                _, page = await self._send("list_messages", match_id, **asked)
            except TurnhallError as error:
                table.chat_refusals.append(error.reason or error.code.name)
                return
            heard += map(Message.of, page.messages)
            if last_round and not page.messages:
                return

    async def _create(self, players, **settings):
        table, request_id = Table(), next(self._words)
        for _ in range(2):
            _, made = await self._send(
                "create_match", "tally", players, request_id=request_id, **settings
            )
            table.match_ids.add(made.match.id)
        self.history.tables[made.match.id] = table
        return made.match.id, table, made.tokens

    async def _sit(self, match_id, table, seat, token, *, hurry=False, chat=False):
        async def move(word, seen):
            sent = {"token": token, "request_id": word, "seen_revision": seen}
            table.moves.append(await self._record("make_move", seat, match_id, word, **sent))
            return table.moves[-1]

        sent, revision = [], 0
        while True:
            # Without a revision, only the request id keeps a move from being made twice.
            sent.append((next(self._words), self._random.choice([0, revision])))
            if not (sight := (await move(*sent[-1])).sight):
                return
            self.history.acknowledged += 1
            revision = sight.revision
            if self._random.random() < 0.1:
                await move(*self._random.choice(sent))
            if self._random.random() < 0.2:
                table.reads.append(await self._record("get_match", seat, match_id, token=token))
            if chat and self._random.random() < 0.15:
                await self._say(match_id, table, token)
            if self._pause and not hurry:
                await asyncio.sleep(self._random.uniform(0, 2 * self._pause))

    async def _record(self, method, seat, *arguments, **named):
        word, began = named.get("request_id", ""), time.monotonic()
        try:
            began, answer = await self._send(method, *arguments, **named)
        except TurnhallError as error:
            return Call(began, time.monotonic(), None, error.reason or error.code.name, word)
        return Call(began, time.monotonic(), Sight.of(answer, seat), "", word)

    async def _send(self, method, *arguments, by=None, **named):
        """Try until the result is known. Return when the last attempt began, and its answer."""
        deadline = time.monotonic() + PATIENCE
        while (began := time.monotonic()) < deadline:
            client = self._random.choice(by or self._players)
            with suppress(Unavailable):
                return began, await getattr(client, method)(*arguments, **named)
            self.history.retries += 1
            await asyncio.sleep(0.05 + min(time.monotonic() - deadline + PATIENCE, 4) / 8)
        raise TimeoutError(f"no replica answered {method} for {PATIENCE} s")

    async def _watch(self, match_id, table, seat=None, tokens=(), *, after_each=None, chat=False):
        table.watches.append(sights := [])
        table.chat_watches.append(heard := [])
        token = "" if seat is None else tokens[seat]
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            after = sights[-1].revision if sights else 0
            request = WatchMatchRequest(match_id=match_id, after_revision=after)
            if chat:
                request.after_message = heard[-1].number if heard else 0
            way = self._random.choice([_plain_watch, _multiplexed_watch])
            messages = way(self._random.choice(self._stubs), request, token)
            try:
                async for message in messages:
                    heard += map(Message.of, message.messages)
                    if message.HasField("match"):
                        sights.append(Sight.of(message, seat))
                        if after_each:
                            await after_each()
                        deadline = time.monotonic() + PATIENCE
                    elif time.monotonic() > deadline:
                        break
                return
            except _Refused as refusal:
                table.reads.append(Call(0, 0, refusal=str(refusal)))
                return
            except (TimeoutError, ConnectionError, grpc.aio.AioRpcError):
                await asyncio.sleep(0.2)
            finally:
                await messages.aclose()


class _Refused(Exception):
    """The service's own final word on a watch, which has not merely broken."""


async def _plain_watch(stub, request, token):
    stream = stub.WatchMatch(request, metadata=[("authorization", f"Bearer {token}")] * bool(token))
    try:
        while (message := await _next(stream)) is not grpc.aio.EOF:
            yield message
    except grpc.aio.AioRpcError as error:
        ours = "grpc-status-details-bin" in (error.trailing_metadata() or ())
        if ours and error.code() is not grpc.StatusCode.UNAVAILABLE:
            raise _Refused(error.code().name) from None
        raise
    finally:
        stream.cancel()


async def _multiplexed_watch(stub, request, token):
    frame = RequestFrame(id=1, credential=token, watch_match=request)
    stream = stub.Multiplex(iter([MultiplexRequest(frames=[frame])]))
    try:
        while (message := await _next(stream)) is not grpc.aio.EOF:
            for frame in message.frames:
                if frame.refusal.code == "unavailable":
                    raise ConnectionError
                if frame.HasField("refusal"):
                    raise _Refused(frame.refusal.code.upper())
                if not frame.done:
                    yield frame.watch_match
    finally:
        stream.cancel()


async def _next(stream):
    # Longer than the server's heartbeat, so that moving on does not hide a stream that has stuck.
    async with asyncio.timeout(12):
        return await stream.read()
