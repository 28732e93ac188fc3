"""One match, as the people at this keyboard know it."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass, field

from turnhall import AsyncClient, Event, Match, MatchStatus
from turnhall.v1.chat_pb2 import ChatMessage
from turnhall.v1.match_pb2 import Offer
from turnhall.v1.play_pb2 import WatchMatchResponse
from turnhall.v1.ruleset_pb2 import Ruleset


@dataclass(eq=False)
class Viewer:
    """A person at this keyboard, and their view of the match. A spectator has no token."""

    token: str = field(repr=False)
    match: Match = field(default_factory=Match)
    unshown_events: list[Event] = field(default_factory=list)

    @property
    def seat(self) -> int | None:
        return self.match.seat if self.match.HasField("seat") else None

    @property
    def forfeited(self) -> bool:
        return self.seat is not None and self.match.players[self.seat].forfeited

    @property
    def to_move(self) -> bool:
        return self.seat in self.match.to_move and not self.forfeited

    @property
    def can_move(self) -> bool:
        """Whether this person has a move, even if nobody waits for it."""
        return self.to_move or bool(self.match.legal_moves) or self.match.legal_moves_partial

    @property
    def offer_to_answer(self) -> Offer | None:
        """The latest offer that waits for this person's answer."""
        waiting = [offer for offer in self.match.offers if self.seat in offer.waiting_for]
        return max(waiting, key=lambda offer: offer.revision, default=None)

    @property
    def own_offer(self) -> Offer | None:
        """The latest of this person's offers that wait for an answer."""
        made = [offer for offer in self.match.offers if offer.seat == self.seat]
        return max(made, key=lambda offer: offer.revision, default=None)


class LiveMatch:
    """Watches a match for every viewer, and moves them all on together, a revision at a time."""

    def __init__(
        self, client: AsyncClient, ruleset: Ruleset, tokens: Sequence[str], changed: asyncio.Event
    ) -> None:
        self.ruleset = ruleset
        self.viewers = [Viewer(token) for token in tokens or [""]]
        self.at_keyboard = self.viewers[0]
        self.names: set[str] = set()
        """Of all who have had a seat, since an event may name somebody who has left."""
        self.present: set[int] | None = None
        """The seats that are there now. None until the server says, which an old one never does."""
        self.unshown_messages: list[ChatMessage] = []
        self._heard: set[int] = set()
        self._client = client
        self._changed = changed
        self._updates: asyncio.Queue[list[WatchMatchResponse] | Exception] = asyncio.Queue()
        self._clock_ahead_by = 0.0

    @property
    def match(self) -> Match:
        """For what every seat may know."""
        return self.viewers[0].match

    @property
    def over(self) -> bool:
        return self.match.status == MatchStatus.MATCH_STATUS_FINISHED

    @property
    def waiting(self) -> bool:
        return self.match.status == MatchStatus.MATCH_STATUS_WAITING

    @property
    def has_secrets(self) -> bool:
        """Whether the people at this keyboard must not see each other's views."""
        return self.ruleset.hidden_information and len(self.viewers) > 1

    @property
    def can_start(self) -> bool:
        """Whether the table waits, though it has enough players."""
        taken = sum(not player.open for player in self.match.players)
        return self.waiting and taken >= self.ruleset.min_seats

    @property
    def reserved_seats(self) -> list[int]:
        players = self.match.players if self.waiting else ()
        return [seat for seat, player in enumerate(players) if player.reserved]

    @property
    def seats_elsewhere(self) -> list[int]:
        """The seats of people who are not at this keyboard."""
        here = {viewer.seat for viewer in self.viewers}
        return [
            seat
            for seat, player in enumerate(self.match.players)
            if not (player.open or player.reserved or player.bot or seat in here)
        ]

    def hear(self, message: ChatMessage) -> None:
        """One's own message comes twice: as the answer to saying it, and on the watch."""
        if message.number not in self._heard:
            self._heard.add(message.number)
            self.unshown_messages.append(message)

    def server_time(self) -> float:
        """The time by the server's clock, which this machine's may not agree with."""
        return time.time() + self._clock_ahead_by

    @asynccontextmanager
    async def watching(self, match_id: str, revision: int) -> AsyncIterator[None]:
        """Keep up with a match, from this revision on."""
        self._updates, self.present, self._heard = asyncio.Queue(), None, set()
        task = asyncio.create_task(self._watch(match_id, revision - 1))
        try:
            self._take(await self._updates.get())
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def catch_up(self, revision: int = 0) -> None:
        """Take in what has arrived, and wait for more until `revision` is among it."""
        while self.match.revision < revision or not self._updates.empty():
            self._take(await self._updates.get())

    async def catch_up_with(self, match: Match) -> None:
        """Catch up with a change that was made from this keyboard just now."""
        self._clock_ahead_by = match.update_time.ToMilliseconds() / 1000 - time.time()
        await self.catch_up(match.revision)

    def _take(self, updates: list[WatchMatchResponse] | Exception) -> None:
        if isinstance(updates, Exception):
            # The watch is over, so every later look must fail too.
            self._updates.put_nowait(updates)
            raise updates
        for viewer, update in zip(self.viewers, updates, strict=True):
            viewer.match = update.match
            viewer.unshown_events += update.events
        self.names.update(player.name for player in self.match.players)

    async def _watch(self, match_id: str, after: int) -> None:
        streams = [
            self._client.watch_match(
                match_id,
                after_revision=after,
                stay_on=True,
                token=viewer.token,
                # All at one keyboard share the chat, and know the same of who is there.
                with_presence=viewer is self.viewers[0],
                after_message=0 if viewer is self.viewers[0] else None,
            )
            for viewer in self.viewers
        ]
        try:
            async with AsyncExitStack() as stack:
                for stream in streams:
                    await stack.enter_async_context(aclosing(stream))
                while True:
                    updates = [await self._next_revision(stream) for stream in streams]
                    self._updates.put_nowait(updates)
                    self._changed.set()
                    if updates[0].match.rematch_id:
                        return
        except StopAsyncIteration:
            self._updates.put_nowait(EOFError())
        except Exception as error:
            self._updates.put_nowait(error)
        self._changed.set()

    async def _next_revision(self, stream: AsyncIterator[WatchMatchResponse]) -> WatchMatchResponse:
        """Take in the chat and presence that come before it."""
        while not (response := await anext(stream)).HasField("match"):
            for message in response.messages:
                self.hear(message)
            if response.HasField("presence"):
                self.present = set(response.presence.seats)
            if self.unshown_messages or self.seats_elsewhere:
                self._changed.set()
        return response
