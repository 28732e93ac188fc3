"""What this process has of each match: a lock, its watchers' notifier, and perhaps its history."""

import asyncio
import weakref
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import TypeVar

import structlog

from turnhall_service import metrics
from turnhall_service.concurrency import Notifier, SingleFlight
from turnhall_service.core import log
from turnhall_service.core.access import Request
from turnhall_service.core.forgetting import is_closing_entry
from turnhall_service.core.match import ruleset_missing
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.engine.engine import Engine, RulesFailed
from turnhall_service.engine.protocol import Failed
from turnhall_service.fairness import Account
from turnhall_service.hall.history import History
from turnhall_service.store.base import MatchLogs, StoreUnavailable

T = TypeVar("T")

CACHE_BYTES = 96 * 1024**2

logger = structlog.get_logger()


def no_such_match() -> Refusal:
    return Refusal(Reason.MATCH_NOT_FOUND, "there is no match with this id")


class CommandLock:
    """Runs a match's commands one at a time.

    Those that wait fail with the one that runs, if the store fails it, or if the rules do and they
    are the same command. Otherwise each would sit out a time limit in its turn.
    """

    __slots__ = ("_failure", "_lock", "unheard")

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._failure: tuple[object, Failed | None] | None = None
        self.unheard: Request | None = None
        """A request whose sender gave up. If the rules hung on it, its repeat is told so."""

    async def run(
        self,
        work: Callable[[], Awaitable[T]],
        command: object = None,
        request: Request | None = None,
    ) -> T:
        known = self._failure
        async with self._lock:
            repeated = request is not None and request == self.unheard
            if repeated:
                self.unheard = None
            if self._failure and (repeated or self._failure is not known):
                failed_command, in_rules = self._failure
                if in_rules is None and self._failure is not known:
                    raise StoreUnavailable
                if in_rules and in_rules.fatal and failed_command == command:
                    raise RulesFailed(in_rules)
            try:
                result = await work()
            except StoreUnavailable:
                self._failure = command, None
                raise
            except RulesFailed as error:
                self._failure = command, error.failure
                raise
            self._failure = None
            return result


class HistoryCache:
    """Keeps the latest used histories in memory, up to a number of bytes."""

    def __init__(self) -> None:
        self.spare = CACHE_BYTES
        self.sizes: OrderedDict[History, int] = OrderedDict()

    def touch(self, history: History) -> None:
        """Note a use that has not made it grow."""
        try:
            self.sizes.move_to_end(history)
        except KeyError:
            self.keep(history)

    def keep(self, history: History) -> None:
        size = history.size
        self.spare += self.sizes.pop(history, 0) - size
        self.sizes[history] = size
        while self.spare < 0 and self.sizes:
            self.spare += self.sizes.popitem(last=False)[1]

    def drop(self, history: History) -> None:
        self.spare += self.sizes.pop(history, 0)


class Room:
    """It lasts while a call, a watcher or the cache needs it. A watcher holds no history."""

    def __init__(self, match_id: str, logs: MatchLogs, engine: Engine, cache: HistoryCache) -> None:
        self.id = match_id
        self.lock = CommandLock()
        self.changed = Notifier()
        self.revision = 0
        """The latest that is known to be committed."""
        self.payer: Account | None = None
        """Who last acted in the match, and so is charged for its bots."""
        self._logs = logs
        self._engine = engine
        self._cache = cache
        self._history: Callable[[], History | None] = lambda: None
        self._reads: SingleFlight[History | None] = SingleFlight()
        # Counted, so that a read which began before a mark was made does not clear it.
        self._stale_marks = self._marks_cleared = 0

    def mark_stale(self) -> None:
        """Note that the store may hold more than this room knows."""
        self._stale_marks += 1

    def mark_stale_if_shared(self) -> None:
        """A notice from another replica is only a hint, and may be late or lost."""
        if self._logs.shared:
            self._stale_marks += 1

    async def history(self) -> History:
        """Return the history, no older than the latest mark. Callers share one read."""
        marks, history = self._stale_marks, self._history()
        while history is None or self._marks_cleared < marks:
            history = await self._reads.run(self._read)
            if history is None and self._marks_cleared >= marks:
                raise no_such_match()
        self._cache.touch(history)
        return history

    async def has_passed(self, revision: int) -> bool:
        """Whether there is a later revision. No history is loaded to learn that there is none."""
        if self.revision > revision:
            return True
        if self.revision and self._marks_cleared == self._stale_marks:
            return False
        if self._history() is None and await self._logs.read(self.id, revision + 1) == []:
            return False
        return (await self.history()).match.revision > revision

    def adopt(self, history: History) -> None:
        """Take in a match that this process has just created, unless a reader was quicker."""
        if not self.revision and not self._reads.busy:
            self.publish(history)

    def publish(self, history: History) -> None:
        """Show what has been committed to every reader, and wake the watchers."""
        if self._history() is not history:
            self._history = weakref.ref(history)
            # Through this, a history that is cached keeps its room.
            history.on_growth, history.on_drift = self._keep, self._warn
        self._cache.keep(history)
        if self.revision != history.match.revision:
            self.revision = history.match.revision
            self.changed.notify()

    def clear(self) -> None:
        if history := self._history():
            self._cache.drop(history)
        self._history, self.revision = lambda: None, 0
        self.changed.notify()

    def _keep(self, history: History) -> None:
        if self._history() is history:
            self._cache.keep(history)

    def _warn(self, cause: str) -> None:
        logger.warning("match cannot be played", match=self.id, cause=cause)

    async def _read(self) -> History | None:
        marks, history = self._stale_marks, self._history()
        documents = await self._logs.read(self.id, history.match.revision + 1 if history else 0)
        if history and documents and any(map(is_closing_entry, documents)):
            self._cache.drop(history)
            history, documents = None, await self._logs.read(self.id)
        if documents is None:
            history = None
            self.clear()
        else:
            if history is None:
                history = History(log.decode(documents.pop(0), log.Setup), self._engine)
                if history.match.description is None:
                    self._warn(str(ruleset_missing(history.match.setup)))
            await history.extend(documents)
            self.publish(history)
        self._marks_cleared = marks
        return history


class Rooms:
    """Gives every caller the same room for a match."""

    def __init__(self, logs: MatchLogs, engine: Engine) -> None:
        self.cache = HistoryCache()
        self._logs = logs
        self._engine = engine
        self._alive: weakref.WeakValueDictionary[str, Room] = weakref.WeakValueDictionary()
        metrics.MATCHES_IN_MEMORY.set_function(self._alive.__len__)

    def get(self, match_id: str) -> Room:
        if (room := self._alive.get(match_id)) is None:
            room = self._alive[match_id] = Room(match_id, self._logs, self._engine, self.cache)
        return room

    def alive(self, match_id: str | None = None) -> list[Room]:
        """Return the room of one match if it is in memory, or all that are."""
        if match_id is None:
            return list(self._alive.values())
        return [room] if (room := self._alive.get(match_id)) else []
