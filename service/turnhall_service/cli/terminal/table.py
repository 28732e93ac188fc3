"""One match, as the people at this keyboard know it."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass, field

from turnhall import AsyncClient, Event, Match, MatchStatus
from turnhall.v1.match_pb2 import Offer
from turnhall.v1.play_pb2 import WatchMatchResponse


@dataclass(eq=False)
class Chair:
    """A person at this keyboard. A spectator's has no token."""

    token: str = field(repr=False)
    match: Match = field(default_factory=Match)
    unheard: list[Event] = field(default_factory=list)

    @property
    def seat(self) -> int | None:
        return self.match.seat if self.match.HasField("seat") else None

    @property
    def to_move(self) -> bool:
        return self.seat in self.match.to_move and not self.match.players[self.match.seat].forfeited

    @property
    def asked(self) -> Offer | None:
        """The latest offer that waits for this person's answer."""
        waiting = [offer for offer in self.match.offers if self.seat in offer.waiting_for]
        return max(waiting, key=lambda offer: offer.revision, default=None)


class Table:
    """Watches a match for every chair, and moves them all on together, a revision at a time."""

    def __init__(self, hall: AsyncClient, tokens: Sequence[str], news: asyncio.Event) -> None:
        self.chairs = [Chair(token) for token in tokens or [""]]
        self._hall = hall
        self._news = news
        self._arrivals: asyncio.Queue[list[WatchMatchResponse] | Exception] = asyncio.Queue()
        self._clock_ahead_by = 0.0

    @property
    def match(self) -> Match:
        """For what every seat may know."""
        return self.chairs[0].match

    @property
    def over(self) -> bool:
        return self.match.status == MatchStatus.MATCH_STATUS_FINISHED

    @property
    def waiting(self) -> bool:
        return self.match.status == MatchStatus.MATCH_STATUS_WAITING

    def now(self) -> float:
        """The time by the server's clock, which this machine's may not agree with."""
        return time.time() + self._clock_ahead_by

    @asynccontextmanager
    async def following(self, match_id: str, revision: int) -> AsyncIterator[None]:
        """Keep up with a match, from this revision on."""
        self._arrivals = asyncio.Queue()
        watching = asyncio.create_task(self._watch(match_id, revision - 1))
        try:
            self._take(await self._arrivals.get())
            yield
        finally:
            watching.cancel()
            await asyncio.wait([watching])

    async def catch_up(self, revision: int = 0) -> None:
        """Take in what has arrived, and wait for more until `revision` is among it."""
        while self.match.revision < revision or not self._arrivals.empty():
            self._take(await self._arrivals.get())

    async def after(self, changed: Match) -> None:
        """Catch up with a change that was made from this keyboard just now."""
        self._clock_ahead_by = changed.update_time.ToMilliseconds() / 1000 - time.time()
        await self.catch_up(changed.revision)

    def _take(self, arrival: list[WatchMatchResponse] | Exception) -> None:
        if isinstance(arrival, Exception):
            # The watch is over, so every later look must fail too.
            self._arrivals.put_nowait(arrival)
            raise arrival
        for chair, update in zip(self.chairs, arrival, strict=True):
            chair.match = update.match
            chair.unheard += update.events

    async def _watch(self, match_id: str, after: int) -> None:
        streams = [
            self._hall.watch_match(match_id, after_revision=after, stay_on=True, token=chair.token)
            for chair in self.chairs
        ]
        try:
            async with AsyncExitStack() as stack:
                for stream in streams:
                    await stack.enter_async_context(aclosing(stream))
                while True:
                    updates = [await anext(stream) for stream in streams]
                    self._arrivals.put_nowait(updates)
                    self._news.set()
                    if updates[0].match.rematch_id:
                        return
        except StopAsyncIteration:
            self._arrivals.put_nowait(EOFError())
        except Exception as error:
            self._arrivals.put_nowait(error)
        self._news.set()
