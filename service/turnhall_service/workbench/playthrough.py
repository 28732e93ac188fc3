"""The steps that an author has made, and as many of their positions as the rules now allow."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Self

from turnhall_ruleset.hosting import FormValues
from turnhall_ruleset.hosting.records import BadRecord, Record, RecordLine
from turnhall_service.core import log, referee
from turnhall_service.core.access import Role
from turnhall_service.core.match import Snapshot
from turnhall_service.core.recording import plan_of, record_of, ruling_of
from turnhall_service.core.referee import Move, SentMove
from turnhall_service.core.refusal import Refusal
from turnhall_service.engine.engine import Engine, RulesFailed
from turnhall_service.hall.consulting import consult_rules
from turnhall_service.hall.hall import new_history
from turnhall_service.store.base import wall_time

REFUSALS = Refusal, BadRecord


@dataclass(frozen=True)
class Problem:
    text: str
    traceback: str = ""

    @classmethod
    def of(cls, what: str, error: Exception) -> Self:
        if isinstance(error, RulesFailed):
            return cls(f"{what}: {error.failure.cause}", error.failure.traceback)
        return cls(f"{what}: {error}")


@dataclass(frozen=True)
class Step:
    """A seat's move or, with no seat, an act as a record spells it: `timer`, `resign 1`."""

    move: SentMove
    seat: int | None = None

    def __str__(self) -> str:
        if isinstance(self.move, FormValues):
            values = (f"{name}={value}" for name, value in self.move.values.items())
            return " ".join([self.move.name, *values])
        text = self.move if isinstance(self.move, str) else self.move.type_name
        return f"!{text}" if self.seat is None else text


@dataclass
class Playthrough:
    """A step that no longer plays is kept, with all that follow it, for the next rules to try."""

    table: Record
    """The set-up, as a record with no lines. What it leaves out follows the game's defaults."""
    steps: list[Step] = field(default_factory=list)
    snapshots: list[Snapshot] = field(default_factory=list)
    """The opening, and then the position after each step that plays."""
    stop: Problem | None = None
    """Why there are no more snapshots than these."""
    held_at: int | None = None
    """The number of steps to which the author has gone back."""

    def __post_init__(self) -> None:
        self.table = replace(self.table, seed=self.table.seed or secrets.token_hex(4))

    @property
    def shown(self) -> list[Snapshot]:
        """The snapshots up to the one that the author looks at."""
        return self.snapshots if self.held_at is None else self.snapshots[: self.held_at + 1]

    @property
    def at_the_end(self) -> bool:
        return len(self.shown) == len(self.steps) + 1

    async def replay(self, engine: Engine) -> None:
        snapshots, stop, what = [], None, "The game does not start"
        try:
            snapshots.append(await self._opening(engine))
            for number, step in enumerate(self.steps, start=1):
                what = f"Step {number}, {step}, no longer plays"
                snapshots.append(await _after(engine, snapshots[-1], step))
        except REFUSALS as error:
            stop = Problem.of(what, error)
        self.snapshots, self.stop = snapshots, stop

    async def play(self, engine: Engine, step: Step) -> None:
        """Make a step in place of any later ones; or raise one of `REFUSALS`, and keep those."""
        try:
            after = await _after(engine, self.shown[-1], step)
        except RulesFailed as failure:
            self.forget_later_steps()
            self.steps.append(step)
            self.stop = Problem.of(f"Step {len(self.steps)}, {step}, failed", failure)
            return
        self.forget_later_steps()
        act = after.match.entry.act
        self.steps.append(Step(act.notation, act.seat) if isinstance(act, log.Moved) else step)
        self.snapshots.append(after)

    def go_to(self, count: int) -> None:
        """Look at the position after so many steps. From the last, follow any that come later."""
        self.held_at = count if count < len(self.snapshots) - 1 else None

    def forget_later_steps(self) -> None:
        self.snapshots, self.held_at, self.stop = self.shown, None, None
        del self.steps[len(self.snapshots) - 1 :]

    def record(self) -> Record:
        shown = self.shown
        return record_of(shown[0].match.setup, (each.match.entry for each in shown))

    async def _opening(self, engine: Engine) -> Snapshot:
        seats = self.table.seats or engine.rulesets.find(self.table.ruleset).info.min_seats
        plan = plan_of(replace(self.table, seats=seats), engine.rulesets)
        history = await new_history(engine, plan, log.Moment(wall_time()))
        return await history.snapshot(1)


async def _after(engine: Engine, before: Snapshot, step: Step) -> Snapshot:
    match = before.match
    if step.seat is None:
        asked = ruling_of(RecordLine(str(step.move), act=True), match)
    else:
        match.seat(step.seat)
        # As the service, because a bot moves for a seat that has forfeited.
        asked = Move(step.move).rule(match, Role(seat=step.seat, service=True))
    ruling, position = await consult_rules(engine, before, asked)
    return Snapshot(referee.enact(match, ruling, position, log.Moment(wall_time())), position)
