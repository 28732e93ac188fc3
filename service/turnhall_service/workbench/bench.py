"""Loads the game, carries out commands and bots' turns, and starts again when a file is saved."""

import asyncio
import traceback
from dataclasses import replace
from typing import Any

from google.protobuf.message import DecodeError

from turnhall.v1 import match_pb2
from turnhall_ruleset.hosting import RulesetIndex, UnknownRuleset
from turnhall_ruleset.hosting.records import Record
from turnhall_service.api import fields
from turnhall_service.concurrency import Notifier
from turnhall_service.core.log import Setup
from turnhall_service.core.position import Description
from turnhall_service.engine.bot_pool import BotFailed
from turnhall_service.engine.engine import Engine, EngineSettings, open_engine
from turnhall_service.engine.protocol import Choose, Failed
from turnhall_service.workbench import showing
from turnhall_service.workbench.commands import Act, Command, Deal, GoTo, Play, PlayOn, SetBot
from turnhall_service.workbench.playthrough import REFUSALS, Playthrough, Problem, Step
from turnhall_service.workbench.watching import Watcher

_BOTS_PACE = 0.3
"""The seconds that a bot waits before it thinks, so that the author can follow."""


class Workbench:
    """One task does all the work, so a save can cut short anything, even rules that loop."""

    def __init__(self, settings: EngineSettings, game: str) -> None:
        self.playthrough = Playthrough(Record(ruleset=game))
        self.rulesets: RulesetIndex[Description] = RulesetIndex()
        self.changed = Notifier()
        self._settings = settings
        self._watcher = Watcher()
        self._commands: asyncio.Queue[Command] = asyncio.Queue()
        self._bots: dict[int, str] = {}
        self._loads = 0
        self._status = "loading"
        self._shown: dict[str, Any] = {}
        self._load_problems: list[Problem] = []
        self._scene_problems: list[Problem] = []
        self._refusal: Problem | None = None
        self._bot_problem: Problem | None = None

    def state(self) -> dict[str, Any]:
        """Return all that the page shows. While no rules are loaded, the last boards stay."""
        problems: list[Problem | None] = [*self._load_problems]
        if self._status in ("ready", "busy"):
            problems += self.playthrough.stop, self._refusal, self._bot_problem
            problems += self._scene_problems
        return self._shown | {
            "version": self.changed.count,
            "loads": self._loads,
            "status": self._status,
            "refused": self._refusal is not None,
            "problems": [problem for problem in dict.fromkeys(problems) if problem],
        }

    def submit(self, command: Command) -> bool:
        """Return whether there are rules to carry it out."""
        if self._status not in ("ready", "busy"):
            return False
        self._commands.put_nowait(command)
        self._set_status("busy")
        return True

    async def run(self) -> None:
        for plugin in self._settings.only:
            self._watcher.add_plugin(plugin)
        while True:
            async with asyncio.TaskGroup() as tasks:
                working = tasks.create_task(self._work())
                await self._watcher.changed()
                working.cancel()

    async def _work(self) -> None:
        """Serve the rules as they are saved now, until this is cancelled."""
        self._loads += 1
        self._commands = asyncio.Queue()
        self._load_problems, self._refusal, self._bot_problem = [], None, None
        self._set_status("loading")
        try:
            async with open_engine(self._settings, self._left_out, self._failed) as engine:
                if self._take_up(engine):
                    await self.playthrough.replay(engine)
                    while True:
                        await self._show(engine)
                        await self._take_turn(engine)
        except Exception as error:
            # The next save gets another try, and the author's steps are not lost.
            failure = Problem(f"The workbench failed: {error}", traceback.format_exc())
            self._load_problems.append(failure)
        self._set_status("broken")

    def _take_up(self, engine: Engine) -> bool:
        """Return whether there is a game to play. One that has been renamed is still the game."""
        for origin in engine.origins.values():
            self._watcher.add(origin.paths)
        table = self.playthrough.table
        if not (engine.origins or self._load_problems):
            self._load_problems.append(Problem("The plugin offers no game."))
        if table.ruleset not in engine.origins:
            if self._load_problems:
                return False
            self.playthrough.table = replace(table, ruleset=next(iter(engine.origins)))
        self.rulesets = engine.rulesets
        return True

    async def _show(self, engine: Engine) -> None:
        self._scene_problems = []
        self._shown = await showing.table(engine, self.playthrough, self._bots)
        self._set_status("ready" if self._commands.empty() else "busy")

    async def _take_turn(self, engine: Engine) -> None:
        """Carry out the author's next command, unless a bot has found its move first."""
        async with asyncio.TaskGroup() as tasks:
            command = tasks.create_task(self._commands.get())
            thought = tasks.create_task(self._bots_move(engine))
            await asyncio.wait([command, thought], return_when=asyncio.FIRST_COMPLETED)
            command.cancel()
            thought.cancel()
        if not command.cancelled():
            self._refusal = self._bot_problem = None
            try:
                await self._carry_out(engine, command.result())
            except (*REFUSALS, UnknownRuleset, DecodeError) as refusal:
                self._refusal = Problem.of("Refused", refusal)
        elif isinstance(step := thought.result(), Problem):
            self._bot_problem = step
        else:
            self._set_status("busy")
            try:
                await self.playthrough.play(engine, step)
            except REFUSALS as refusal:
                self._bot_problem = Problem.of(f"A bot's move, {step}, was refused", refusal)

    async def _carry_out(self, engine: Engine, command: Command) -> None:
        playthrough = self.playthrough
        match command:
            case Deal(game, seats, options, seed):
                game = engine.rulesets.find(game).info.id
                table = Record(ruleset=game, seats=seats, options=options, seed=seed.strip())
                await (dealt := Playthrough(table)).replay(engine)
                # A slip in the set-up must not cost the match. A fault is there to be mended.
                if dealt.stop and not dealt.stop.traceback and playthrough.snapshots:
                    self._refusal = dealt.stop
                    return
                self.playthrough = dealt
                if game != playthrough.table.ruleset:
                    self._bots.clear()
            case _ if not playthrough.snapshots:
                self._refusal = Problem("Refused: the game has not started")
            case Play(seat, move):
                await playthrough.play(
                    engine, Step(fields.move(match_pb2.Move.FromString(move)), seat)
                )
            case Act(text):
                await playthrough.play(engine, Step(text))
            case GoTo(steps):
                playthrough.go_to(steps)
            case PlayOn():
                playthrough.forget_later_steps()
            case SetBot(seat, bot):
                match = playthrough.snapshots[0].match
                match.seat(seat)
                self._bots[seat] = bot and match.ruleset.bot_named(bot)

    async def _bots_move(self, engine: Engine) -> Step | Problem:
        """Wait for ever if no bot is to move. None moves where that would forget later steps."""
        if self.playthrough.at_the_end and not self._bot_problem:
            match = self.playthrough.snapshots[-1].match
            for seat in match.to_move:
                if bot := showing.bot_of(match, seat, self._bots):
                    await asyncio.sleep(_BOTS_PACE)
                    try:
                        choice = await engine.think(match.setup, match.moves, Choose(seat, bot))
                    except BotFailed as failure:
                        return Problem(f"The bot {bot} failed: {failure}", failure.traceback)
                    return Step(choice.notation, seat)
        return await asyncio.Future()

    def _left_out(self, problem: str, trace: str) -> None:
        self._load_problems.append(Problem(problem[0].upper() + problem[1:], trace))
        self._watcher.add_traceback(trace)

    def _failed(self, setup: Setup, failure: Failed) -> None:
        """A step's failure is raised too, and this note of it is dropped before any scene."""
        problem = Problem(f"The scene failed: {failure.cause}", failure.traceback)
        self._scene_problems.append(problem)
        if self._status == "ready":
            self.changed.notify()

    def _set_status(self, status: str) -> None:
        self._status = status
        self.changed.notify()
