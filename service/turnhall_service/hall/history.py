"""One match's committed log, from which any revision can be had quickly."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from turnhall_ruleset.hosting import DICE_VERSION, UnknownRuleset
from turnhall_service.concurrency import SingleFlight
from turnhall_service.core import drift, log
from turnhall_service.core.advancing import advance
from turnhall_service.core.drift import Drift
from turnhall_service.core.log import Entry, Receipt, Setup
from turnhall_service.core.match import Match, Snapshot, ruleset_missing
from turnhall_service.core.position import Position, step_of
from turnhall_service.core.refusal import Reason, Refusal, request_id_reused
from turnhall_service.core.table import blank
from turnhall_service.engine.engine import MOST_MOVES_IN_A_REQUEST, Engine
from turnhall_service.fairness import pause

_REVISIONS_BETWEEN_CHECKPOINTS = 64
_RECENT_REVISIONS = 3
_ENTRIES_BETWEEN_PAUSES = 16

# What Python adds to the bytes that are counted, roughly.
_MATCH_BYTES, _ENTRY_BYTES, _RECEIPT_BYTES, _LISTED_MOVE_BYTES = 16_000, 350, 150, 150

_RULES_SAID_NO = {
    Reason.BAD_OPTION,
    Reason.BAD_PLAYERS,
    Reason.ILLEGAL_MOVE,
    Reason.UNREADABLE_MOVE,
}


class History:
    """It keeps the stored documents, a `Match` now and then, and the latest few snapshots.

    Reading it needs no rules. Before it gives a position, it has the engine replay the entries
    that it did not see being made, and compares the result with the log.
    """

    def __init__(self, setup: Setup, engine: Engine) -> None:
        if setup.dice_version != DICE_VERSION:
            raise Refusal(Reason.NEWER_FORMAT, "this match uses the dice of a later release")
        description = None
        with suppress(UnknownRuleset):
            description = engine.rulesets.find(setup.ruleset, setup.version)
        self.match = blank(setup, description)
        """The latest revision."""
        self.documents = [log.encode(setup)]
        """The set-up, and then the entry of each revision."""
        self.on_growth: Callable[[History], None] = lambda history: None
        self.on_drift: Callable[[str], None] = lambda detail: None
        self._engine = engine
        self._checkpoints = [self.match]
        self._recent: dict[int, Snapshot] = {}
        self._revisions_by_request: dict[str, int] = {}
        self._checked = 0
        self._drift = ""
        self._shared: SingleFlight[Any] = SingleFlight()
        self._log_bytes = _MATCH_BYTES + len(self.documents[0])
        self._snapshot_bytes = 0

    @property
    def size(self) -> int:
        """About how many bytes of memory it takes."""
        return self._log_bytes + self._snapshot_bytes

    def add(self, snapshot: Snapshot, document: bytes) -> None:
        """Take in a revision that this process has made, with the rules' help."""
        match = snapshot.match
        # A read of the store may have seen the commit before its writer heard of it.
        if match.revision > self.match.revision:
            self._append(match, document)
        if snapshot.position:
            if self._checked == match.revision - 1:
                self._checked = match.revision
            self._remember(snapshot)

    async def extend(self, documents: Sequence[bytes]) -> None:
        """Take in entries that were read from the store, but for those that are here already."""
        for count, document in enumerate(documents, start=1):
            entry = log.decode(document, Entry)
            if entry.revision > self.match.revision:
                self._append(advance(self.match, entry), document)
            if count % _ENTRIES_BETWEEN_PAUSES == 0:
                await pause()

    def entries(self, after: int = 0) -> Iterator[Entry]:
        for revision in range(after + 1, len(self.documents)):
            yield log.decode(self.documents[revision], Entry)

    def match_at(self, revision: int, earlier: Snapshot | None = None) -> Match:
        """Return a revision that has been reached. A reader gives the one before, if it has it."""
        if revision == self.match.revision:
            return self.match
        match = self._checkpoints[revision // _REVISIONS_BETWEEN_CHECKPOINTS]
        same_log = earlier and earlier.match.setup.edition == match.setup.edition
        if earlier and same_log and match.revision < earlier.match.revision <= revision:
            match = earlier.match
        while match.revision < revision:
            match = advance(match, log.decode(self.documents[match.revision + 1], Entry))
        return match

    def revision_made_by(self, receipt: Receipt) -> int | None:
        """Return the revision that a request made, if it has come before."""
        revision = self._revisions_by_request.get(receipt.key)
        if revision and log.decode(self.documents[revision], Entry).receipt != receipt:
            raise request_id_reused()
        return revision

    async def snapshot(self, revision: int, earlier: Snapshot | None = None) -> Snapshot:
        """Return a revision and its position, unless the rules are missing, drift or fail."""
        if known := self._recent.get(revision):
            return known
        await self.check()
        if revision <= self.match.revision - _RECENT_REVISIONS:
            await pause()
            return await self._build(revision, earlier)

        async def build_and_remember() -> Snapshot:
            self._remember(snapshot := await self._build(revision, earlier))
            return snapshot

        return self._recent.get(revision) or await self._shared.run(build_and_remember, revision)

    async def snapshot_if_possible(self, revision: int) -> Snapshot:
        """Return a revision, without its position if the rules cannot give that."""
        try:
            return await self.snapshot(revision)
        except Refusal:
            return Snapshot(self.match_at(revision), None)

    async def check(self, moves_at_once: int = MOST_MOVES_IN_A_REQUEST) -> None:
        """Refuse unless the installed rules play the match as its log says."""
        while self._checked < self.match.revision:
            if self.match.description is None:
                raise ruleset_missing(self.match.setup)
            if self._drift:
                raise Drift(self.match.setup, self._drift)
            await self._shared.run(lambda: self._check(moves_at_once))

    def first_unchecked_step(self) -> str:
        if self._checked:
            steps = filter(drift.is_step, self._revisions_after(self._checked))
            return next(map(drift.name_of_step, steps), "the last position")
        return "the start"

    def _append(self, match: Match, document: bytes) -> None:
        self.match = match
        self.documents.append(document)
        self._log_bytes += _ENTRY_BYTES + len(document)
        if match.revision % _REVISIONS_BETWEEN_CHECKPOINTS == 0:
            self._checkpoints.append(match)
        if receipt := match.entry.receipt:
            self._revisions_by_request[receipt.key] = match.revision
            self._log_bytes += _RECEIPT_BYTES

    def _remember(self, snapshot: Snapshot) -> None:
        assert snapshot.position is not None
        self._recent[snapshot.match.revision] = snapshot
        if len(self._recent) > _RECENT_REVISIONS:
            del self._recent[min(self._recent)]
        self._snapshot_bytes = _RECENT_REVISIONS * _bytes_of(snapshot.position, snapshot.match)
        self.on_growth(self)

    async def _build(self, revision: int, earlier: Snapshot | None) -> Snapshot:
        match = self.match_at(revision, earlier)
        for other in (earlier, *self._recent.values()):
            if other and other.position and _same_position(other.match, match):
                return Snapshot(match, other.position)
        return Snapshot(match, await self._engine.position(match.setup, match.moves))

    def _revisions_after(self, revision: int) -> Iterator[Match]:
        match = self.match_at(revision)
        for entry in self.entries(after=revision):
            match = advance(match, entry)
            yield match

    async def _check(self, moves_at_once: int) -> None:
        """Have the engine replay each run of moves that follow one another."""
        run: list[Match] = []
        last = self.match.revision
        for count, match in enumerate(self._revisions_after(self._checked), start=1):
            act = match.entry.act
            if step_of(act):
                run.append(match)
            elif match.revision == 1 or drift.is_step(match):
                with self._noting_drift():
                    opening = await self._engine.start(match.setup)
                    if drift.is_step(match):
                        drift.check_step(match, opening)
                self._checked = match.revision
            full = len(run) == moves_at_once
            if full or match.revision == last or isinstance(act, log.TookBack):
                await self._check_run(run)
                self._checked, run = max(self._checked, match.revision), []
            if count % _ENTRIES_BETWEEN_PAUSES == 0:
                await pause()

    async def _check_run(self, run: list[Match]) -> None:
        if not run:
            return
        revisions = iter(run)
        with self._noting_drift():
            async for position in self._engine.replay(run[0].setup, run[-1].moves, len(run)):
                drift.check_step(match := next(revisions), position)
                self._checked = max(self._checked, match.revision)

    @contextmanager
    def _noting_drift(self) -> Iterator[None]:
        """Within this block the rules are asked only what they have allowed before."""
        try:
            yield
        except Refusal as refusal:
            if isinstance(refusal, Drift):
                self._drift = refusal.detail
            elif refusal.reason in _RULES_SAID_NO:
                self._drift = f"{self.first_unchecked_step()} now fails: {refusal}"
            else:
                raise
            self.on_drift(self._drift)
            raise Drift(self.match.setup, self._drift) from None


def _same_position(one: Match, other: Match) -> bool:
    return one.moves.key == other.moves.key and one.setup == other.setup


def _bytes_of(position: Position, match: Match) -> int:
    """Count what each observer sees twice, since the API keeps what it has serialized of it."""
    public = position.sight(None)
    sharing = 1 + len(match.seats) - len(position.private)
    total = sharing * (len(public.view.value) + len(public.board))
    for own in position.private.values():
        total += len(own.view.value) + len(own.board) + _LISTED_MOVE_BYTES * len(own.moves)
    return 2 * total
