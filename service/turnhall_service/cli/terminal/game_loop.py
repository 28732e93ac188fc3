"""The loop of a terminal game: print what has changed, ask for a line, and carry it out."""

import asyncio
from contextlib import suppress

from rich.text import Text

from turnhall import AsyncClient, StaleRevision, TurnhallError
from turnhall.v1.ruleset_pb2 import Ruleset
from turnhall_service.cli.terminal import forms, interpreter, wording
from turnhall_service.cli.terminal.hot_seat import HotSeat
from turnhall_service.cli.terminal.joining import MatchAccess
from turnhall_service.cli.terminal.keyboard import Keyboard, Prompt
from turnhall_service.cli.terminal.live_match import LiveMatch, Viewer
from turnhall_service.cli.terminal.printer import MatchPrinter
from turnhall_service.cli.terminal.screen import Screen, plain
from turnhall_service.cli.terminal.server import ServerInfo

_SECONDS_TO_LEAVE = 3
_SECONDS_TO_COUNT = 5


class SeatLost(Exception):
    """A quick match gave the seat up before the start, because its player seemed to have gone."""


class GameLoop:
    """One or more people at one keyboard, for a match and its rematches."""

    def __init__(
        self, server: ServerInfo, access: MatchAccess, screen: Screen, keyboard: Keyboard
    ) -> None:
        game = access.match.ruleset
        unlisted = Ruleset(id=game, title=game, hidden_information=True)
        ruleset = next((each for each in server.rulesets if each.id == game), unlisted)
        self._server = server
        self._access = access
        self._screen = screen
        self._keyboard = keyboard
        self._client = AsyncClient(
            server.address, credentials=server.credentials, on_retry=self._on_retry
        )
        self._changed = asyncio.Event()
        self._live: LiveMatch = LiveMatch(self._client, ruleset, access.tokens, self._changed)
        self._printer = MatchPrinter(screen, server, access, self._live)
        self._hot_seat = HotSeat(self._live, attended=keyboard.attended)
        self._context = interpreter.Context(
            self._client,
            self._live,
            screen,
            self._printer,
            self._hot_seat,
            access.host_token,
            keyboard.attended,
            access.credential,
        )
        self._typing_under: dict[str, int] = {}
        """For each typist, the deadline of the timer that ran at their last prompt."""
        self._begun_too_early = ""
        """What had been typed of a line when that timer gave way to another."""
        self._shown_to: Viewer | None = None
        self._outage_revision: int | None = None
        self._outage_unreported = False
        self._running_line = False

    async def run(self) -> None:
        """Play until the input ends or somebody quits."""
        match_id, revision = self._access.match.id, self._access.match.revision
        async with self._client:
            try:
                with suppress(EOFError):
                    while True:
                        async with self._live.watching(match_id, revision):
                            await self._play_match(first=match_id == self._access.match.id)
                        match_id, revision = self._live.match.rematch_id, 1
            except SeatLost:
                raise
            except TurnhallError as error:
                # The watch was refused, so the match or the seat is gone, and there is no way back.
                started = self._live.match.HasField("start_time")
                if self._access.quick and not started and error.reason == "TOKEN_INVALID":
                    raise SeatLost from None
                raise
            except BaseException:
                await self._leave()
                raise
            await self._leave()

    async def _play_match(self, *, first: bool) -> None:
        """Play one match, and return only for its rematch."""
        self._printer.reset()
        self._printer.heading()
        self._context.last_mover = None
        if first:
            self._printer.welcome()
        ratings_shown = False
        while True:
            self._changed.clear()
            await self._live.catch_up()
            if self._access.quick and self._live.viewers[0].seat is None:
                raise SeatLost
            await self._pass_the_keyboard()
            if self._live.over and self._live.match.settings.rated and not ratings_shown:
                ratings_shown = True
                await self._show_ratings()
            self._printer.chat()
            # Comings and goings would make a script's output differ from run to run.
            if self._keyboard.attended:
                self._printer.presence()
            if self._live.match.rematch_id:
                return
            self._advise()
            if (line := await self._read_line()) is not None:
                await self._run_line(line)

    async def _show_ratings(self) -> None:
        match, token = self._live.match, self._live.at_keyboard.token
        if match.outcome.reason == "aborted":
            return
        counted = await self._client.list_rating_changes(
            match.id, wait=_SECONDS_TO_COUNT, token=token
        )
        self._printer.ratings(counted.changes)
        if not counted.changes:
            self._screen.say("The server has not counted this match yet.", "dim")

    async def _pass_the_keyboard(self) -> None:
        """Turn to whoever must act next, and show them what has changed."""
        viewer = None
        while (chosen := self._hot_seat.choose()) is not viewer:
            viewer = chosen
            if viewer is not self._shown_to:
                self._context.draft = None
                if self._live.has_secrets:
                    await self._change_hands(viewer)
            self._shown_to = viewer
            self._printer.update(viewer)

    async def _change_hands(self, viewer: Viewer) -> None:
        if self._shown_to:
            self._printer.update(self._shown_to)
            await self._keyboard.pause("Press Enter to hide your view. ")
            self._screen.wipe()
        self._printer.reset()
        who = wording.name(viewer.match, viewer.match.seat)
        self._screen.say(f"Pass the keyboard to {who}.", "bold")
        await self._keyboard.pause(f"{who}, press Enter when only you can see. ")
        # A timer may have run out meanwhile.
        await self._live.catch_up()

    def _advise(self) -> None:
        context, viewer = self._context, self._live.at_keyboard
        names = [form.name for form in viewer.match.forms]
        moves = [move.notation for move in viewer.match.legal_moves]
        clashes = filter(None, map(interpreter.find_command, [*moves, *names]))
        context.move_words |= {command.word for command in clashes}
        if context.draft and context.draft.form.name not in names:
            self._screen.say(f"It is too late for {context.draft.form.name}.", "red")
            context.draft = None
        if not context.draft:
            self._printer.advice(viewer, context.move_words, secret=self._hot_seat.in_secret_turn)

    async def _read_line(self) -> str | None:
        """Return a line, or None if there is none to carry out, as when the match changes first."""
        self._report_outage()
        draft = self._context.draft
        prompt = self._field_prompt(draft) if draft else self._prompt()
        timer = self._live.match.timer_deadline.ToMilliseconds()
        if timer != self._typing_under.get(prompt.typist):
            self._begun_too_early = self._keyboard.half_typed(prompt.typist).strip()
        self._typing_under[prompt.typist] = timer
        typed = await self._keyboard.read(prompt, self._changed)
        if typed is None:
            return None
        begun, self._begun_too_early = self._begun_too_early, ""
        # A terminal in another encoding can deliver what no request could carry.
        line = typed.encode(errors="replace").decode()
        if not (line.strip() or draft):
            return None
        self._screen.verbatim(Text.assemble(plain(prompt.label, "bold"), plain(line)))
        command = interpreter.find_command(line.lstrip().removeprefix("/"))
        forced = line.lstrip().startswith("/")
        is_command = command and (forced or command.word not in self._context.move_words)
        if begun and line.lstrip().startswith(begun) and not is_command:
            # What was begun as a whisper in the night must not be sent as a speech by day.
            self._screen.say("The game moved on as you typed. Up and Enter send it anyway.", "red")
            return None
        return line

    async def _run_line(self, line: str) -> None:
        self._running_line = True
        try:
            await interpreter.run_line(self._context, line)
        except StaleRevision:
            self._screen.say("The position changed before your move arrived. Look again.", "red")
        except (TurnhallError, interpreter.CommandRefused) as refusal:
            self._printer.server_says(wording.sentence(str(refusal)), "red")
        finally:
            self._running_line = False

    def _prompt(self) -> Prompt:
        live = self._live
        viewer, match = live.at_keyboard, live.at_keyboard.match
        named = viewer.can_move or viewer.offer_to_answer or self._hot_seat.asked_for
        running = match.to_move or match.HasField("timer_deadline")
        return Prompt(
            label=f"{wording.name_and_seat(live.ruleset, match, match.seat)}> " if named else "> ",
            typist=viewer.token,
            moves=[
                *(f"{form.name} " for form in match.forms),
                *(move.notation for move in match.legal_moves),
            ],
            commands=list(interpreter.useful_commands(self._context)),
            next_words=lambda typed: forms.next_words(typed, match.forms),
            status=lambda: wording.clocks(match, live.server_time()) if running else "",
            due=self._is_due,
        )

    def _field_prompt(self, draft: forms.FormDraft) -> Prompt:
        viewer, asked = self._live.at_keyboard, draft.missing[0]
        return Prompt(
            label=f"{asked.name}> ",
            typist=viewer.token,
            next_words=lambda typed: forms.words_for(asked),
            status=lambda: wording.clocks(viewer.match, self._live.server_time()),
        )

    def _is_due(self, line: str | None) -> bool:
        """Whether a script's next line is meant for this moment, and not for a later turn."""
        viewer, match = self._live.at_keyboard, self._live.at_keyboard.match
        if viewer.to_move or viewer.offer_to_answer or (self._live.over and not match.offers):
            return True
        if any(match.players[seat].bot for seat in match.to_move):
            return False
        if self._hot_seat.asked_for or (line and interpreter.is_offered(match, line)):
            return True
        if line is None:
            return viewer.seat is not None or self._live.over
        quits = line.strip().casefold() == "quit" and "quit" not in self._context.move_words
        return quits or line.startswith("/")

    def _on_retry(self, error: TurnhallError) -> None:
        if error.reason != "BUSY" and self._outage_revision != self._live.match.revision:
            self._outage_revision = self._live.match.revision
            self._outage_unreported = True
            # While a prompt is up, it has to step aside before anything is printed.
            if self._running_line:
                self._report_outage()
            else:
                self._changed.set()

    def _report_outage(self) -> None:
        if self._outage_unreported:
            self._screen.say("The server is not answering. Play goes on as soon as it does.", "red")
        self._outage_unreported = False

    async def _leave(self) -> None:
        live, match_id = self._live, self._live.match.id
        if not match_id or live.over:
            return
        with suppress(TurnhallError, TimeoutError):
            async with asyncio.timeout(_SECONDS_TO_LEAVE):
                if not self._server.keeps_matches:
                    # Otherwise other terminals would wait for a server that never comes back.
                    await self._client.abort_match(match_id, token=self._access.host_token)
                elif self._access.guest and live.waiting:
                    await self._client.leave_match(match_id, token=live.at_keyboard.token)
                    self._screen.say("You have given up your seat.")
                    return
        self._printer.goodbye()
