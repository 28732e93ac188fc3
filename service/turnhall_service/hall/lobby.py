"""Requests that come without a match id, and so must be recognised across the whole store."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from turnhall_ruleset.hosting.records import Record
from turnhall_service.core.access import SPECTATOR, Caller, Request
from turnhall_service.core.commands.ending import Abort
from turnhall_service.core.commands.seating import Join, UnseatAbsent
from turnhall_service.core.creation import Plan, with_tokens
from turnhall_service.core.match import Match, Snapshot, Status
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.users import User, same_person
from turnhall_service.engine.engine import Engine
from turnhall_service.hall.hall import ATTEMPTS, Answer, Hall, new_history
from turnhall_service.hall.history import History
from turnhall_service.hall.importing import play_record
from turnhall_service.hall.presence import Presence
from turnhall_service.store.base import Conflict, MatchLogs, StoreUnavailable, Timekeeper

_DAILY_ATTEMPTS = 4
_TABLE_GONE = {Reason.SEAT_TAKEN, Reason.MATCH_OVER, Reason.MATCH_NOT_FOUND}
_TABLE_STUCK = {Reason.LIMIT_REACHED, Reason.RULESET_DRIFTED}


class Lobby:
    def __init__(
        self, hall: Hall, logs: MatchLogs, clock: Timekeeper, engine: Engine, presence: Presence
    ) -> None:
        self._presence = presence
        self._hall = hall
        self._logs = logs
        self._clock = clock
        self._engine = engine

    async def once(self, request: Request, attempt: Callable[[], Awaitable[Answer]]) -> Answer:
        """Try a request until it has no conflict, or give a repeated one its first answer.

        Repeats are rare, and the store turns each into a conflict, so only a failure is looked up.
        """
        for _ in range(ATTEMPTS):
            try:
                return await attempt()
            except StoreUnavailable:
                raise
            except Exception as failure:
                if first := await self._first_answer(request):
                    return first
                if not isinstance(failure, Conflict):
                    raise
        raise StoreUnavailable

    async def create(self, plan: Plan, request: Request) -> Answer:
        plan, now = with_tokens(plan, request.id), self._clock.now()
        return await self._add(await new_history(self._engine, plan, now, request.receipt()))

    async def import_record(self, record: Record, plan: Plan, request: Request) -> Answer:
        plan, now = with_tokens(plan, request.id), self._clock.now()
        return await self._add(
            await play_record(self._engine, record, plan, now, request.receipt())
        )

    async def quick_match(self, plan: Plan, request: Request) -> Answer:
        """Seat the plan's first player. The store lets only one table wait in a pool at a time."""
        if first := await self._first_answer(request):
            return first
        match_id = await self._logs.find_pool(plan.pool)
        if match_id is None:
            return await self.create(plan, request)
        try:
            await self.unseat_absent((await self._hall.history(match_id)).match, longer_than=0)
            join = Join(plan.players[0], request.id)
            return await self._hall.submit(match_id, Caller(), join, request)
        except Refusal as refusal:
            if refusal.reason in _TABLE_STUCK:
                # A pool's table has no host, and while it waits no other can open.
                with suppress(Refusal):
                    await self._hall.submit(match_id, Caller(service=True), Abort())
            elif refusal.reason not in _TABLE_GONE:
                raise
            raise Conflict from None

    async def play_daily(self, plan: Plan, user: User) -> Snapshot:
        """Return the user's try, and first create it if there is none."""
        # A conflict that lasts is with the id of a deleted try.
        for _ in range(_DAILY_ATTEMPTS):
            if history := await self._history_if_any(plan.id):
                break
            with suppress(Conflict):
                new = await new_history(self._engine, plan, self._clock.now())
                return (await self._add(new)).snapshot
            self._hall.room(plan.id).mark_stale()
        if history is None or not same_person(history.match.seats[0].player, user):
            why = "you have had your try at today's deal; the next comes at midnight UTC"
            raise Refusal(Reason.DAILY_PLAYED, why)
        return await history.snapshot(history.match.revision)

    async def _history_if_any(self, match_id: str) -> History | None:
        try:
            return await self._hall.history(match_id)
        except Refusal as refusal:
            if refusal.reason is not Reason.MATCH_NOT_FOUND:
                raise
            return None

    async def unseat_absent(self, table: Match, longer_than: int) -> None:
        """Open each seat that is held `while_present`, if its player has been away for so long."""
        held = {number for number, seat in enumerate(table.seats) if seat.player.while_present}
        if held and table.status is Status.WAITING:
            for seat in held.intersection(await self._presence.absent(table, longer_than)):
                command = UnseatAbsent(seat, table.seats[seat].taken_at)
                await self._hall.submit(table.id, Caller(service=True), command)

    async def _first_answer(self, request: Request) -> Answer | None:
        receipt = request.receipt()
        if (match_id := await self._logs.find_request(receipt.key)) is None:
            return None
        # The write that is being repeated may have been committed with nobody hearing of it.
        self._hall.room(match_id).mark_stale()
        history = await self._hall.history(match_id)
        revision = history.revision_made_by(receipt)
        assert revision is not None
        return Answer(await history.snapshot_if_possible(revision), history.match, SPECTATOR)

    async def _add(self, history: History) -> Answer:
        snapshot = await history.snapshot(history.match.revision)
        await self._hall.add(history)
        return Answer(snapshot, snapshot.match, SPECTATOR, committed=True)
