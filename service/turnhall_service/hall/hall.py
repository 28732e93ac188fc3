"""Carries out each command on its match. `Hall._carry_out` is the whole story of a move."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress

import structlog
from msgspec import Struct
from msgspec.structs import replace

from turnhall_service import metrics
from turnhall_service.concurrency import Notifier, start_shielded
from turnhall_service.core import creation, forgetting, log, referee
from turnhall_service.core.access import SPECTATOR, Caller, Request, Role, admit, identify
from turnhall_service.core.advancing import advance
from turnhall_service.core.commands.ending import Abort, overdue
from turnhall_service.core.creation import Plan
from turnhall_service.core.log import Moment, Receipt
from turnhall_service.core.match import Match, Snapshot
from turnhall_service.core.referee import Command
from turnhall_service.core.refusal import Reason, Refusal, shutting_down
from turnhall_service.core.table import blank, seated_after
from turnhall_service.core.users import Person
from turnhall_service.engine.engine import Engine
from turnhall_service.fairness import ACCOUNT, in_slices
from turnhall_service.hall.consulting import consult_rules, with_names
from turnhall_service.hall.history import History
from turnhall_service.hall.room import Room, Rooms, no_such_match
from turnhall_service.hall.writes import Writes
from turnhall_service.store.base import Conflict, MatchLogs, StoreUnavailable, Timekeeper

ATTEMPTS = 50
_MATCH_ID = re.compile("[0-9a-f]{32}")

logger = structlog.get_logger()


class _Submission(Struct, frozen=True):
    caller: Caller
    command: Command
    request: Request | None
    arrived: Moment


class Answer(Struct, frozen=True):
    snapshot: Snapshot
    """The revision that the request made, which for a repeat may be long past."""
    present: Match
    role: Role
    committed: bool = False
    """Whether it was this very call that made it."""


class Hall:
    def __init__(
        self, logs: MatchLogs, clock: Timekeeper, engine: Engine, webhooks: bool = False
    ) -> None:
        self._writes = Writes(webhooks)
        self.changed = Notifier()
        """Is notified when any match changes."""
        self.bot_due = Notifier()
        self._logs = logs
        self._clock = clock
        self._engine = engine
        self._rooms = Rooms(logs, engine)
        self._closing = False
        logs.listen(self._changed_elsewhere)

    async def submit(
        self, match_id: str, caller: Caller, command: Command, request: Request | None = None
    ) -> Answer:
        """Carry out a command once, however often its request is sent."""
        room = self.room(match_id)
        submission = _Submission(caller, command, request, self._clock.now())
        turn = room.lock.run(lambda: self._settle(room, submission), (caller, command), request)
        try:
            # A caller that hangs up must not part a commit from its publication.
            return await asyncio.shield(start_shielded(turn))
        except asyncio.CancelledError:
            room.lock.unheard = request
            raise

    async def _settle(self, room: Room, submission: _Submission) -> Answer:
        """Try a command on what is in memory, and again if another replica has got further.

        That shows as a conflict if the command writes. If it does not, the store is asked.
        """
        current = not self._logs.shared
        for _ in range(ATTEMPTS):
            history = await room.history()
            seen = history.match.revision
            try:
                answer = await self._carry_out(room, history, submission)
                if answer.committed or current or not await _is_behind(room, seen):
                    return answer
            except Conflict:
                room.mark_stale()
            except Refusal as refusal:
                final = current or isinstance(refusal, StoreUnavailable)
                if final or not await _is_behind(room, seen):
                    raise
            current = True
        raise StoreUnavailable

    async def _carry_out(self, room: Room, history: History, submission: _Submission) -> Answer:
        caller, command, request = submission.caller, submission.command, submission.request

        # A request that has come before gets its first answer.
        receipt = request.receipt(caller.scope) if request else None
        if receipt and (revision := history.revision_made_by(receipt)):
            first = await history.snapshot_if_possible(revision)
            return _answer(first, history.match, caller)

        # The referee judges. A clock or a timer that had run out when the command arrived goes
        # first, so a move that races one has one outcome. Only an abort needs no rules or clocks.
        match, aborting = history.match, isinstance(command, Abort)
        role = identify(match, caller)
        look = history.snapshot_if_possible if aborting else history.snapshot
        before = await look(match.revision)
        now = self._clock.now()
        late = (
            None
            if aborting
            else overdue(match, Moment(now.time - now.since(submission.arrived), now.downtime))
        )
        if (asked := late or command.rule(match, role)) is None:
            return Answer(before, match, role)

        # The engine says where the game then stands.
        ruling, position = await consult_rules(self._engine, before, asked)
        now = self._clock.now()
        waited = now.since(submission.arrived)
        after = referee.enact(match, ruling, position, now, None if late else receipt, waited)
        rematch = None
        if isinstance(ruling.act, log.Rematched):
            rematch = await new_history(self._engine, creation.rematch_plan(after), now)
            _pay_for(rematch)

        # The store commits, and only then does anybody hear of it.
        document, findable = log.encode(after.entry), bool(request and request.store_wide)
        if not (caller.service and room.payer):
            room.payer = ACCOUNT.get(None)
        write = self._writes.next(match, after, document, room.payer, findable, rematch)
        await self._change(room, self._logs.write(write))
        history.add(snapshot := Snapshot(after, position), document)
        room.publish(history)
        self._announce(after)
        if rematch:
            self._adopt(rematch)

        if late:
            return await self._carry_out(room, history, submission)
        return Answer(snapshot, after, SPECTATOR if _has_left(after) else role, committed=True)

    async def add(self, history: History) -> None:
        """Store a new match; or raise `Conflict` if its request or its pool already has one."""
        self.check_open()
        _pay_for(history)
        await self._logs.write(self._writes.first(history, ACCOUNT.get(None)))
        self._adopt(history)

    async def history(self, match_id: str) -> History:
        """Return a match's history, with every write that was acknowledged before this call."""
        room = self.room(match_id)
        room.mark_stale_if_shared()
        return await room.history()

    def admit(self, match: Match, caller: Caller) -> Role:
        """Return the role of a caller that wants to look at a match now."""
        return admit(match, caller, self._clock.now)

    def room(self, match_id: str) -> Room:
        self.check_open()
        if not match_id:
            raise Refusal(Reason.BAD_FIELD, "the request needs a match_id")
        if not _MATCH_ID.fullmatch(match_id):
            raise no_such_match()
        return self._rooms.get(match_id)

    async def delete(self, match_id: str, caller: Caller) -> None:
        async def erase(room: Room, history: History) -> None:
            identify(history.match, caller).check_host()
            await self._erase(room, history.match.revision)

        await self._on_latest(match_id, erase)

    async def forget(self, match_id: str, person: Person, spoke: bool) -> None:
        """Rewrite a log without a person. Its last entry then makes every replica read it anew.

        If they `spoke` there, watchers get that entry even though the log never named them.
        """

        async def rewrite(room: Room, history: History) -> None:
            stored = list(history.documents)
            setup = log.decode(stored[0], log.Setup)
            kept = forgetting.setup_without(setup, person)
            entries = forgetting.entries_without(setup, history.entries(), person)
            documents = [log.encode(kept)] + [log.encode(each) async for each in in_slices(entries)]
            if documents == stored and not spoke:
                return
            clean = History(replace(kept, edition=kept.edition + 1), self._engine)
            await clean.extend(documents[1:])
            after = advance(clean.match, forgetting.closing_entry(clean.match, self._clock.now()))
            write = self._writes.next(clean.match, after, log.encode(after.entry), room.payer)
            pairs = enumerate(zip(stored, clean.documents, strict=False))
            rewritten = [(number, new) for number, (old, new) in pairs if new != old]
            await self._change(room, self._logs.write(replace(write, rewritten=rewritten)))
            self._changed_elsewhere(room.id)

        await self._on_latest(match_id, rewrite)

    async def expire(self, match_id: str, revision: int) -> None:
        """Delete a match without loading it, unless it has changed since this revision."""
        room = self.room(match_id)
        with suppress(Conflict):
            await room.lock.run(lambda: self._erase(room, revision))

    def check_open(self) -> None:
        if self._closing:
            raise shutting_down()

    def close(self) -> None:
        """Refuse new calls, and end every wait. Commands under way still finish."""
        self._closing = True
        self._changed_elsewhere(None)

    async def _on_latest(
        self, match_id: str, change: Callable[[Room, History], Awaitable[None]]
    ) -> None:
        """Make a change that is no command, and again if another replica has got further."""
        room = self.room(match_id)

        async def attempts() -> None:
            room.mark_stale_if_shared()
            for _ in range(ATTEMPTS):
                with suppress(Conflict):
                    return await change(room, await room.history())
                room.mark_stale()
            raise StoreUnavailable

        await asyncio.shield(start_shielded(room.lock.run(attempts)))

    async def _change(self, room: Room, change: Awaitable[None]) -> None:
        try:
            await change
        except StoreUnavailable:
            # It may have been committed, so watchers must look for themselves.
            self._changed_elsewhere(room.id)
            raise

    async def _erase(self, room: Room, revision: int) -> None:
        await self._change(room, self._logs.delete(room.id, revision))
        room.clear()
        self._changed_elsewhere(room.id)
        logger.info("match deleted", match=room.id)

    def _adopt(self, history: History) -> None:
        match = history.match
        room = self._rooms.get(match.id)
        room.payer = ACCOUNT.get(None)
        room.adopt(history)
        metrics.MATCHES_CREATED.labels(match.setup.ruleset).inc()
        logger.info("match created", match=match.id, ruleset=match.setup.ruleset)
        self._announce(match)

    def _announce(self, match: Match) -> None:
        self.changed.notify()
        if match.bots_to_move:
            self.bot_due.notify()
        if match.entry.outcome:
            metrics.MATCHES_FINISHED.labels(match.setup.ruleset).inc()
            logger.info("match finished", match=match.id, reason=match.entry.outcome.reason)

    def _changed_elsewhere(self, match_id: str | None) -> None:
        for room in self._rooms.alive(match_id):
            room.mark_stale()
            room.changed.notify()
        self.changed.notify()


async def new_history(
    engine: Engine, plan: Plan, now: Moment, receipt: Receipt | None = None
) -> History:
    """Deal a new match, which is not stored yet."""
    setup = creation.setup_of(plan)
    try:
        opening = await engine.start(setup)
    except Refusal as refusal:
        table = seated_after(blank(setup, plan.ruleset), log.Created(tuple(plan.players)))
        raise with_names(refusal, table) from None
    match = creation.first_revision(plan, setup, opening, now, receipt)
    history = History(setup, engine)
    history.add(Snapshot(match, opening), log.encode(match.entry))
    return history


def _pay_for(new: History) -> None:
    if account := ACCOUNT.get(None):
        account.pay_for_match(sum(map(len, new.documents)))


async def _is_behind(room: Room, revision: int) -> bool:
    room.mark_stale()
    return (await room.history()).match.revision > revision


def _answer(first: Snapshot, present: Match, caller: Caller) -> Answer:
    role = SPECTATOR if _has_left(first.match) else identify(present, caller)
    return Answer(first, present, role)


def _has_left(match: Match) -> bool:
    """Leaving revokes the very token that the request came with."""
    return isinstance(match.entry.act, log.Left)
