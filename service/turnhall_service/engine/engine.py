"""The engine: a set-up and its moves go in, and positions come out."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import structlog
from msgspec.structs import replace

from turnhall_ruleset import Scene
from turnhall_ruleset.hosting import Catalog, Plugin, RulesetIndex, find_plugins
from turnhall_ruleset.hosting.time_limit import USUAL_SECONDS, TimeLimit
from turnhall_service import metrics
from turnhall_service.core.log import Setup
from turnhall_service.core.position import Description, Moves, Position
from turnhall_service.core.referee import SentMove
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.engine import descriptions, protocol
from turnhall_service.engine.bot_pool import FIRST, BotFailed, BotPool
from turnhall_service.engine.protocol import (
    Answer,
    Choice,
    Failed,
    Lost,
    Paused,
    Refused,
    RulesHost,
    Task,
)
from turnhall_service.engine.runner import InProcess
from turnhall_service.engine.template import OnProblem, Template
from turnhall_service.engine.worker_pool import WorkerPool
from turnhall_service.fairness import pause

MOST_MOVES_IN_A_REQUEST = 256
_FEW_MOVES = 16
"""To make more than these again is long work, which waits for its slices of time."""
_FALLBACK_BOT = "search-easy"
_SHOW, _OPENING = protocol.Show(), Moves()

logger = structlog.get_logger()


class Isolate(StrEnum):
    """Whose rules run in worker processes."""

    PLUGINS = "plugins"
    ALL = "all"
    NONE = "none"


@dataclass(frozen=True, kw_only=True)
class EngineSettings:
    plugins: Sequence[Path] = ()
    only: Sequence[Plugin] = ()
    """If there are any, these are loaded in place of `plugins` and all that are installed."""
    isolate: Isolate = Isolate.PLUGINS
    rules_timeout: float = USUAL_SECONDS
    bot_workers: int = 1
    bot_queue: int = 0


@dataclass(frozen=True)
class Origin:
    """Where a game came from."""

    plugin: Plugin
    paths: Sequence[str]
    """The files that the plugin imported, and its folders of pictures."""


class RulesFailed(Refusal):
    """The rules raised, took too long or crashed. They may work next time, so this is no drift."""

    def __init__(self, failure: Failed) -> None:
        super().__init__(
            Reason.RULESET_FAILED, "the game's rules failed, and the match is unchanged"
        )
        self.failure = failure


class Engine:
    """Each call may raise `RulesFailed`, or a `Refusal` with the reason that the rules give.

    States stay where the rules run, and are known there by `Moves.key`. Where one has been lost,
    the engine sends the moves again, from the nearest state that is left.
    """

    def __init__(
        self,
        rulesets: RulesetIndex[Description],
        origins: Mapping[str, Origin],
        hosts: Mapping[str, RulesHost],
        bots: BotPool,
        on_failure: Callable[[Setup, Failed], None],
    ) -> None:
        self.rulesets = rulesets
        self.origins = origins
        self.bots = bots
        self._hosts = hosts
        self._on_failure = on_failure

    async def start(self, setup: Setup) -> Position:
        """Return the opening of a new match. If that goes wrong, its options are to blame."""
        subject = repr((setup.ruleset, setup.seats, setup.options))
        answer = await _ask(self._hosts[setup.ruleset], setup, _OPENING, _SHOW, 0, subject)
        return self._checked(answer, setup).positions[0]

    async def position(self, setup: Setup, moves: Moves) -> Position:
        answer = await _ask(self._hosts[setup.ruleset], setup, moves, _SHOW, lead_in=1)
        return self._checked(answer, setup).positions[0]

    async def play(
        self, setup: Setup, moves: Moves, seat: int, move: SentMove, subject: str = ""
    ) -> Position:
        """Make a move. `subject` is what is to blame if it goes wrong, if that is not the match."""
        task = protocol.Play(seat, move)
        answer = await _ask(self._hosts[setup.ruleset], setup, moves, task, 0, subject)
        return self._checked(answer, setup).positions[0]

    async def act(
        self, setup: Setup, moves: Moves, notation: str, subject: str = ""
    ) -> Position | None:
        """End a timer or make a forfeit. The rules may leave a forfeit to the service."""
        task = protocol.Act(notation)
        answer = await _ask(self._hosts[setup.ruleset], setup, moves, task, 0, subject)
        return next(iter(self._checked(answer, setup).positions), None)

    async def draw(self, setup: Setup, moves: Moves, seat: int | None, with_moves: bool) -> Scene:
        """Draw a scene. If that is slow, its match's moves are not made to wait for it."""
        task, subject = protocol.Draw(seat, with_moves), f"the scenes of {setup.id}"
        answer = await _ask(self._hosts[setup.ruleset], setup, moves, task, 1, subject)
        scene = self._checked(answer, setup).scene
        assert scene is not None
        return scene

    async def replay(self, setup: Setup, moves: Moves, count: int) -> AsyncIterator[Position]:
        """Yield the position after each of the latest `count` moves, with no views."""
        route = moves.route(count)
        while len(route) > 1:
            if count > _FEW_MOVES:
                await pause()
            task = protocol.Replay(_steps(route[: MOST_MOVES_IN_A_REQUEST + 1]))
            answer = await _ask(self._hosts[setup.ruleset], setup, route[0], task, 0)
            for position in answer.positions:
                yield position
            route = route[len(self._checked(answer, setup).positions) :]

    async def suggest(
        self, setup: Setup, moves: Moves, seat: int, bot: str, place: float = FIRST
    ) -> Choice:
        """Get a move from a bot, or from a lesser one if it fails; or raise `PoolFull`."""
        offered = self.rulesets.find(setup.ruleset, setup.version).bots
        for name in [bot] if bot in ("random", _FALLBACK_BOT) else [bot, _FALLBACK_BOT]:
            try:
                if name in offered:
                    with metrics.BOT_SECONDS.time():
                        return await self.think(setup, moves, protocol.Choose(seat, name), place)
            except BotFailed as failure:
                metrics.BOT_FAILURES.inc()
                cause, stack = str(failure), failure.traceback
                logger.error("bot failed", match=setup.id, bot=name, cause=cause, exception=stack)
        any_move = protocol.Choose(seat, "random")
        answer = await _ask(self._hosts[setup.ruleset], setup, moves, any_move, 0)
        choice = self._checked(answer, setup).choice
        assert choice is not None
        return choice

    async def think(
        self, setup: Setup, moves: Moves, task: protocol.Choose, place: float = FIRST
    ) -> Choice:
        """Get a move from one bot; or raise `PoolFull` or `BotFailed`."""
        answer = await self.bots.think(
            lambda worker: _ask(worker, setup, moves, task, lead_in=setup.seats), place
        )
        if isinstance(answer.obstacle, Failed):
            raise BotFailed(answer.obstacle.cause, answer.obstacle.traceback)
        if answer.choice is None:
            raise BotFailed("the rules refused to start the game")
        return answer.choice

    def _checked(self, answer: Answer, setup: Setup) -> Answer:
        if isinstance(answer.obstacle, Refused):
            raise Refusal(Reason[answer.obstacle.reason], answer.obstacle.sentence)
        if isinstance(answer.obstacle, Failed):
            self._on_failure(setup, answer.obstacle)
            raise RulesFailed(answer.obstacle)
        return answer


async def _ask(
    host: RulesHost, setup: Setup, moves: Moves, task: Task, lead_in: int, subject: str = ""
) -> Answer:
    """Have a task done after `moves`. The last `lead_in` of them go along, as it may lack them."""
    deal = protocol.Deal(
        setup.id, setup.ruleset, setup.version, setup.seats, setup.options, setup.seed
    )
    route = moves.route(lead_in)
    while True:
        leg = route[: MOST_MOVES_IN_A_REQUEST + 1]
        arrives = len(leg) == len(route)
        request = protocol.Request(deal, leg[0].key, _steps(leg), task if arrives else None)
        answer = await host.ask(request, subject or setup.id)
        if isinstance(answer.obstacle, Lost):
            route = moves.route(moves.count, known=set(answer.obstacle.kept))
        elif isinstance(answer.obstacle, Paused):
            route = route[answer.obstacle.made :]
        elif answer.obstacle or arrives:
            return answer
        else:
            route = route[len(leg) - 1 :]
        if len(route) > _FEW_MOVES or isinstance(answer.obstacle, Paused):
            await pause()


def _steps(route: Sequence[Moves]) -> list[protocol.SeatAndNotation]:
    return [(each.last.seat, each.last.notation) for each in route[1:] if each.last]


@asynccontextmanager
async def open_engine(
    settings: EngineSettings,
    on_problem: OnProblem,
    on_failure: Callable[[Setup, Failed], None] = lambda setup, failure: None,
) -> AsyncIterator[Engine]:
    """Load the plugins, and end every process after the block; or raise `CannotStart`."""
    async with AsyncExitStack() as stack:
        template = Template(settings.only or find_plugins(settings.plugins), on_problem)
        stack.push_async_callback(template.close)
        catalog = Catalog()
        limit = stack.enter_context(TimeLimit(settings.rules_timeout).installed())
        in_process = InProcess(catalog, limit)
        rulesets: RulesetIndex[Description] = RulesetIndex()
        hosts: dict[str, RulesHost] = {}
        origins: dict[str, Origin] = {}
        for plugin, loaded in (await template.start()).items():
            for problem in loaded.problems:
                on_problem(*problem)
            if not loaded.rulesets:
                continue
            host: RulesHost
            if settings.isolate is Isolate.NONE or (
                settings.isolate is Isolate.PLUGINS and plugin.built_in
            ):
                catalog.load(plugin)
                host = in_process
            else:
                host = pool = WorkerPool(template, settings.rules_timeout)
                stack.push_async_callback(pool.close)
            try:
                descriptions.register_proto_files(loaded.proto_files)
            except TypeError as error:
                on_problem(f"the plugin {plugin.name} has messages that clash: {error}", "")
                continue
            origin = Origin(plugin, [*loaded.source_files, *loaded.static_folders])
            for description in map(descriptions.from_plain, loaded.rulesets):
                rulesets.put(description)
                hosts[description.info.id], origins[description.info.id] = host, origin
        bots = BotPool(template, settings.bot_workers, settings.bot_queue)
        stack.push_async_callback(bots.close)

        def report(setup: Setup, failure: Failed) -> None:
            if template.has_changed(origins[setup.ruleset].plugin):
                advice = "the plugin's files have changed, so restart to load them"
                failure = replace(failure, cause=f"{failure.cause} ({advice})")
            on_failure(setup, failure)

        yield Engine(rulesets, origins, hosts, bots, report)
