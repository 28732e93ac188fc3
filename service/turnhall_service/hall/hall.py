"""Judges each command against its match, commits the result, and then publishes it."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import structlog
from msgspec import Struct

from turnhall_ruleset.hosting import Catalog
from turnhall_service import metrics
from turnhall_service.core import clocks
from turnhall_service.core.access import SPECTATOR, Caller, Role, identify
from turnhall_service.core.commands.ending import Abort, forfeit
from turnhall_service.core.log import Entry, Left, Moment, Receipt
from turnhall_service.core.match import Match
from turnhall_service.core.referee import Command, Ruling, enact
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.tokens import Request
from turnhall_service.hall.bell import Bell
from turnhall_service.hall.room import Room, no_such_match
from turnhall_service.hall.rooms import Rooms
from turnhall_service.hall.writes import write_of
from turnhall_service.store.base import Conflict, Store, StoreUnavailable

T = TypeVar("T")

ATTEMPTS = 50
_MATCH_ID = re.compile("[0-9a-f]{32}")

logger = structlog.get_logger()


class Answer(Struct, frozen=True):
    match: Match
    """As of the revision that the request made, which for a repeat may be long past."""
    present: Match
    role: Role


class Hall:
    def __init__(self, store: Store, catalog: Catalog) -> None:
        self.store = store
        self.catalog = catalog
        self.rooms = Rooms(store, catalog)
        self.changed = Bell()
        """Rings when any match changes."""
        self.bot_due = Bell()
        self._closing = False
        store.listen(self._changed_elsewhere)

    async def enter(self, match_id: str) -> Room:
        """Return a match's room, at least as new as every write acknowledged before this call."""
        room = self._room(match_id)
        if self.store.shared or not room.exists:
            room.doubt()
        await room.confirm()
        self.rooms.keep(room)
        if not room.exists:
            raise no_such_match()
        return room

    async def submit(
        self, match_id: str, caller: Caller, command: Command, request: Request | None = None
    ) -> Answer:
        """Carry out a command once, however often its request is sent."""
        return await self._in_turn(
            match_id, lambda room, fresh: self._attempt(room, fresh, caller, command, request)
        )

    async def delete(self, match_id: str, caller: Caller) -> None:
        async def attempt(room: Room, fresh: bool) -> None:
            identify(room.match, caller).check_host()
            await self._erase(room, room.match.revision)

        await self._in_turn(match_id, attempt)

    async def expire(self, match_id: str, revision: int) -> None:
        """Delete a match without loading it, unless it has changed since this revision."""
        room = self._room(match_id)
        async with room.turn:
            with suppress(Conflict):
                await self._erase(room, revision)

    async def add(self, entries: Sequence[Entry], match: Match) -> None:
        """Store a new match; or raise `Conflict` if its request or its pool already has one."""
        self.check_open()
        key = match.entry.receipt.key if match.entry.receipt else None
        await self.store.write(write_of(match, entries, key))
        room = self.rooms.get(match.id)
        room.adopt(entries, match)
        self.rooms.keep(room)
        self._announce(match, is_new=True)

    def check_open(self) -> None:
        if self._closing:
            raise Refusal(
                Reason.SHUTTING_DOWN,
                "the server is stopping; send the request again with the same request id",
            )

    def close(self) -> None:
        """Refuse new calls, and end every wait. Commands under way still finish."""
        self._closing = True
        self._changed_elsewhere(None)

    def _room(self, match_id: str) -> Room:
        self.check_open()
        if not match_id:
            raise Refusal(Reason.BAD_FIELD, "the request needs a match_id")
        if not _MATCH_ID.fullmatch(match_id):
            raise no_such_match()
        return self.rooms.get(match_id)

    async def _in_turn(self, match_id: str, attempt: Callable[[Room, bool], Awaitable[T]]) -> T:
        # Shielded, because a caller that hangs up must not part a commit from its publication.
        turn = asyncio.create_task(self._take_turn(self._room(match_id), attempt))
        turn.add_done_callback(_mark_heard)
        return await asyncio.shield(turn)

    async def _take_turn(self, room: Room, attempt: Callable[[Room, bool], Awaitable[T]]) -> T:
        """Try against what is in memory. With a shared store that may be old, which shows as a
        conflict if the attempt writes; an attempt that refuses is tried again on fresh state."""
        async with room.turn:
            fresh = not self.store.shared or not room.exists
            if not room.exists:
                room.doubt()
            for _ in range(ATTEMPTS):
                await room.catch_up()
                self.rooms.keep(room)
                try:
                    return await attempt(room, fresh)
                except StoreUnavailable:
                    # The write may have been committed, so watchers must look for themselves.
                    self._changed_elsewhere(room.id)
                    raise
                except Refusal:
                    if fresh:
                        raise
                except Conflict:
                    pass
                room.doubt()
                fresh = True
        raise StoreUnavailable

    async def _attempt(
        self, room: Room, fresh: bool, caller: Caller, command: Command, request: Request | None
    ) -> Answer:
        receipt = request.receipt(caller.scope) if request else None
        if receipt and (first := room.receipts.get(receipt.key)):
            if not fresh:
                raise Conflict
            # Leaving revokes the very token that its repeat comes with.
            role = SPECTATOR if isinstance(first.act, Left) else identify(room.match, caller)
            return Answer(await room.made_by(receipt), room.match, role)

        role = identify(room.match, caller)
        now = self.store.now()
        if not isinstance(command, Abort):
            room.check_playable()
            # A flag that has fallen is called first, so a move that races it has one outcome.
            while late := clocks.first_to_flag(room.match, now.on_clocks):
                await self._commit(room, forfeit(room.match, late, timed_out=True), now)
        if ruling := command.rule(room.match, role, now):
            await self._commit(room, ruling, now, receipt, bool(request and request.store_wide))
            role = SPECTATOR if isinstance(ruling.act, Left) else role
        elif not fresh:
            raise Conflict
        return Answer(room.match, room.match, role)

    async def _commit(
        self,
        room: Room,
        ruling: Ruling,
        now: Moment,
        receipt: Receipt | None = None,
        store_wide: bool = False,
    ) -> None:
        match = enact(room.match, ruling, now, receipt)
        key = receipt.key if receipt and store_wide else None
        await self.store.write(write_of(match, [match.entry], key, ruling.sequel))
        room.publish([match.entry], [match])
        self._announce(match)
        if ruling.sequel:
            self._announce(ruling.sequel, is_new=True)

    async def _erase(self, room: Room, revision: int) -> None:
        await self.store.delete(room.id, revision)
        room.clear()
        self.changed.ring()
        logger.info("match deleted", match=room.id)

    def _announce(self, match: Match, is_new: bool = False) -> None:
        self.changed.ring()
        if match.bots_to_move:
            self.bot_due.ring()
        if is_new:
            metrics.MATCHES_CREATED.labels(match.setup.ruleset).inc()
            logger.info("match created", match=match.id, ruleset=match.setup.ruleset)
        if match.entry.outcome:
            metrics.MATCHES_FINISHED.labels(match.setup.ruleset).inc()
            logger.info("match finished", match=match.id, reason=match.entry.outcome.reason)

    def _changed_elsewhere(self, match_id: str | None) -> None:
        for room in self.rooms.alive(match_id):
            room.doubt()
            room.bell.ring()
        self.changed.ring()


def _mark_heard(turn: asyncio.Task[T]) -> None:
    """Keep asyncio from logging a refusal whose caller has gone."""
    if not turn.cancelled():
        turn.exception()
