"""One match in memory: a copy of what the store has committed, and never more."""

from collections import deque
from collections.abc import Sequence

import structlog

from turnhall_ruleset.hosting import Catalog
from turnhall_service.core import log, replay
from turnhall_service.core.advance import blank
from turnhall_service.core.log import Entry, Receipt, Setup
from turnhall_service.core.match import Match
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.hall.bell import Bell
from turnhall_service.hall.pacing import paced
from turnhall_service.hall.turnstile import Turnstile
from turnhall_service.store.base import Store

_RECENT_REVISIONS = 3

logger = structlog.get_logger()


def no_such_match() -> Refusal:
    return Refusal(Reason.MATCH_NOT_FOUND, "there is no match with this id")


class Room:
    def __init__(self, match_id: str, store: Store, catalog: Catalog) -> None:
        self.id = match_id
        self.turn = Turnstile()
        """Held from judging a command until it is published, and while reading from the store."""
        self.bell = Bell()
        self.entries: list[Entry] = []
        self.receipts: dict[str, Entry] = {}
        self.trouble: tuple[Reason, str] | None = None
        """Why the match cannot be played with the rules that are installed, if it cannot."""
        self._store = store
        self._catalog = catalog
        self._recent: deque[Match] = deque(maxlen=_RECENT_REVISIONS)
        # Counted, so that a read which began before a doubt arose does not settle it.
        self._doubts = 1
        self._doubts_settled = 0

    @property
    def exists(self) -> bool:
        return bool(self._recent)

    @property
    def match(self) -> Match:
        if not self._recent:
            raise no_such_match()
        return self._recent[-1]

    def check_playable(self) -> None:
        if self.trouble:
            raise Refusal(*self.trouble)

    def doubt(self) -> None:
        """Note that the store may hold more than this room does."""
        self._doubts += 1

    async def confirm(self) -> None:
        """Settle every doubt raised so far. Callers that come together share one read."""
        if self._doubts_settled < (doubts := self._doubts):
            async with self.turn:
                if self._doubts_settled < doubts:
                    await self.catch_up()

    async def catch_up(self) -> None:
        """Do what `confirm` does, for a caller that has the turn."""
        if self._doubts_settled == (doubts := self._doubts):
            return
        documents = await self._store.read(self.id, self.match.revision + 1 if self.exists else 0)
        if documents is None:
            self.clear()
        elif not self.exists:
            await self._extend(*log.decode_log(documents))
        elif documents:
            await self._extend(self.match.setup, [log.decode(each, Entry) for each in documents])
        self._doubts_settled = doubts

    def publish(self, entries: Sequence[Entry], latest: Sequence[Match]) -> None:
        """Take in committed entries, and the last one or more of the revisions that they made."""
        if len(latest) < len(entries):
            self._recent.clear()
        self._recent += latest
        self.entries += entries
        for entry in entries:
            if entry.receipt:
                self.receipts[entry.receipt.key] = entry
        self.bell.ring()

    def adopt(self, entries: Sequence[Entry], match: Match) -> None:
        """Take in a match that this process has just created, unless a reader was quicker."""
        if not self.exists and not self.turn.taken:
            self._doubts_settled = self._doubts
            self.publish(entries, [match])

    def clear(self) -> None:
        self._recent.clear()
        self.entries, self.receipts, self.trouble = [], {}, None
        self.bell.ring()

    async def at(self, revision: int, earlier: Match | None = None) -> Match:
        """Return a revision that has been reached.

        An old one is replayed, from `earlier` if the reader has one. So a reader that lags holds
        no queue.
        """
        if (behind := self.match.revision - revision) < len(self._recent):
            return self._recent[-1 - behind]
        start = earlier or blank(self.match.setup, self.match.opening)
        return (await _latest(start, self.entries[start.revision : revision]))[-1]

    async def made_by(self, receipt: Receipt) -> Match:
        """Return the revision that a request made when it first came."""
        entry = self.receipts[receipt.key]
        if entry.receipt != receipt:
            raise Refusal(
                Reason.REQUEST_ID_REUSED,
                "this request id has been used for another request; make a new one for each",
            )
        return await self.at(entry.revision)

    async def _extend(self, setup: Setup, entries: list[Entry]) -> None:
        try:
            start = self.match if self.exists else replay.opening(setup, self._catalog)
            latest = await _latest(start, entries)
        except Refusal as refusal:
            if refusal.reason is Reason.NEWER_FORMAT:
                raise
            cause = refusal.detail if isinstance(refusal, replay.Drift) else str(refusal)
            logger.warning("match cannot be played", match=self.id, cause=cause)
            latest = await _latest(blank(setup, None), self.entries + entries)
            self.trouble = refusal.reason, str(refusal)
            self._recent.clear()
        self.publish(entries, latest)


async def _latest(start: Match, entries: Sequence[Entry]) -> deque[Match]:
    latest: deque[Match] = deque(maxlen=_RECENT_REVISIONS)
    async for match in paced(replay.replay(start, entries)):
        latest.append(match)
    return latest
