"""The loop of a terminal game: tell the news, ask for a line, act on it."""

import asyncio
from contextlib import suppress

from rich.text import Text

from turnhall import (
    AsyncClient,
    IllegalMove,
    StaleRevision,
    TurnhallError,
    UnreadableMove,
)
from turnhall.v1.ruleset_pb2 import Ruleset
from turnhall_service.cli.terminal import orders, wording
from turnhall_service.cli.terminal.directions import Directions
from turnhall_service.cli.terminal.keyboard import Keyboard, Prompt
from turnhall_service.cli.terminal.narrator import Narrator
from turnhall_service.cli.terminal.screen import Screen, plain
from turnhall_service.cli.terminal.seating import Place
from turnhall_service.cli.terminal.table import Chair, Table
from turnhall_service.cli.terminal.venue import Venue

_SECONDS_TO_LEAVE = 3
_ANSWERS = {"yes": "accept", "no": "decline"}


class Sitting:
    """One or more people at one keyboard, for a match and its rematches."""

    def __init__(self, venue: Venue, place: Place, screen: Screen, keyboard: Keyboard) -> None:
        game = place.match.ruleset
        unlisted = Ruleset(id=game, title=game, hidden_information=True)
        self.ruleset = next((each for each in venue.rulesets if each.id == game), unlisted)
        self.place = place
        self.screen = screen
        self.hall = AsyncClient(
            venue.address, credentials=venue.credentials, on_retry=self._interrupted
        )
        self._news = asyncio.Event()
        self.table: Table = Table(self.hall, place.tokens, self._news)
        self.narrator = Narrator(screen, self.ruleset, self.table)
        self.directions = Directions(screen, venue, place, self.table)
        self.chair: Chair = self.table.chairs[0]
        """Whoever holds the keyboard."""
        self.last_mover: Chair | None = None
        self.move_words: set[str] = set()
        """The moves seen so far that begin like a command."""
        self._keyboard = keyboard
        self._fleeting = venue.later_command() is None
        self._shown_to: Chair | None = None
        self._interrupted_at: int | None = None
        self._outage_untold = False
        self._obeying = False

    async def run(self) -> None:
        """Play until the input ends or somebody quits."""
        match_id, revision = self.place.match.id, self.place.match.revision
        async with self.hall:
            try:
                with suppress(EOFError):
                    while True:
                        async with self.table.following(match_id, revision):
                            await self._play(first=match_id == self.place.match.id)
                        match_id, revision = self.table.match.rematch_id, 1
            except TurnhallError:
                # The watch was refused, so the match or the seat is gone, and there is no way back.
                raise
            except BaseException:
                await self._leave()
                raise
            await self._leave()

    async def _play(self, *, first: bool) -> None:
        """Play one match, and return only for its rematch."""
        self.narrator.forget()
        self.narrator.heading()
        self.last_mover = None
        if first:
            self.directions.welcome(self.ruleset)
        while True:
            self._news.clear()
            await self.table.catch_up()
            await self._pass_the_keyboard()
            if self.table.match.rematch_id:
                return
            self.narrator.advise(self.chair)
            if line := await self._ask():
                await self._carry_out(line)

    async def _ask(self) -> str:
        """Return a line, or nothing if there is news first."""
        self._report_outage()
        prompt = self._prompt()
        typed = await self._keyboard.read(prompt, self._news) or ""
        # A terminal in another encoding can deliver what no request could carry.
        line = typed.encode(errors="replace").decode().strip()
        if line:
            self.screen.verbatim(Text.assemble(plain(prompt.label, "bold"), plain(line)))
        return line

    async def _carry_out(self, line: str) -> None:
        self._obeying = True
        try:
            await self._obey(line)
        except StaleRevision:
            self.screen.say("The position changed before your move arrived. Look again.", "red")
        except (TurnhallError, orders.Misuse) as refusal:
            self.screen.say(wording.sentence(str(refusal)), "red")
        finally:
            self._obeying = False

    async def _pass_the_keyboard(self) -> None:
        """Turn to whoever must act next, and tell them the news."""
        chairs = [self.chair, *self.table.chairs]
        wanted = [c for c in chairs if c.asked] + [c for c in chairs if c.to_move] + chairs
        self.chair = wanted[0]
        secretive = self.ruleset.hidden_information and len(self.table.chairs) > 1
        if secretive and self.chair is not self._shown_to:
            if self._shown_to:
                self.narrator.tell(self._shown_to)
                await self._keyboard.pause("Press Enter to hide your view. ")
                self.screen.wipe()
            self.narrator.forget()
            who = wording.name(self.chair.match, self.chair.match.seat)
            self.screen.say(f"Pass the keyboard to {who}.", "bold")
            await self._keyboard.pause(f"{who}, press Enter when only you can see. ")
        self._shown_to = self.chair
        self.narrator.tell(self.chair)

    def _prompt(self) -> Prompt:
        chair, match = self.chair, self.chair.match
        moves = [move.notation for move in match.legal_moves]
        self.move_words |= {order.word for move in moves if (order := orders.named_by(move))}
        acting = chair.to_move or chair.asked
        return Prompt(
            label=f"{wording.seated(self.ruleset, match, match.seat)}> " if acting else "> ",
            typist=chair.token,
            moves=moves,
            commands=[orders.spelt(self, order) for order in orders.available(self)],
            aside=lambda: wording.clocks(match, self.table.now()) if match.to_move else "",
            due=self._due,
        )

    def _due(self, line: str | None) -> bool:
        """Whether a script's next line is meant for this moment, and not for a later turn."""
        match = self.chair.match
        if self.chair.to_move or self.chair.asked or (self.table.over and not match.offers):
            return True
        if any(match.players[seat].bot for seat in match.to_move):
            return False
        if line is None:
            return self.chair.seat is not None or self.table.over
        return line.startswith("/") or (line.casefold() == "quit" and "quit" not in self.move_words)

    async def _obey(self, line: str) -> None:
        forced = line.startswith("/")
        moves = {move.notation for move in self.chair.match.legal_moves}
        if self.chair.asked and line not in moves:
            line = _ANSWERS.get(line.casefold(), line)
        order = orders.named_by(line.removeprefix("/"))
        if order is None or line in moves or (order.word in self.move_words and not forced):
            await self._move(line)
            return
        if self.chair.match.legal_moves_partial and not forced:
            # Only the game knows whether this word is among the moves that it did not list.
            with suppress(UnreadableMove, IllegalMove):
                await self._move(line)
                return
        await order.act(self, " ".join(line.split()[1:]))

    async def _move(self, text: str) -> None:
        chair, match = self.chair, self.chair.match
        if chair.seat is None:
            raise orders.Misuse('you are watching, and cannot move; "help" lists the commands')
        made = await self.hall.make_move(
            match.id,
            text,
            seen_revision=match.revision,
            token=chair.token,
        )
        self.last_mover = chair
        await self.table.after(made.match)

    def _interrupted(self, error: TurnhallError) -> None:
        if error.reason != "BUSY" and self._interrupted_at != self.table.match.revision:
            self._interrupted_at = self.table.match.revision
            self._outage_untold = True
            # While a prompt is up, it has to step aside before anything is printed.
            if self._obeying:
                self._report_outage()
            else:
                self._news.set()

    def _report_outage(self) -> None:
        if self._outage_untold:
            self.screen.say("The server is not answering. Play goes on as soon as it does.", "red")
        self._outage_untold = False

    async def _leave(self) -> None:
        if self._fleeting and self.table.match.id and not self.table.over:
            # Otherwise those at other terminals would wait for a server that never comes back.
            with suppress(TurnhallError, TimeoutError):
                async with asyncio.timeout(_SECONDS_TO_LEAVE):
                    await self.hall.abort_match(self.table.match.id, token=self.place.host_token)
        elif self.place.guest and self.table.waiting:
            with suppress(TurnhallError, TimeoutError):
                async with asyncio.timeout(_SECONDS_TO_LEAVE):
                    await self.hall.leave_match(self.table.match.id, token=self.chair.token)
                self.screen.say("You have given up your seat.")
                return
        if self.table.match.id and not self.table.over:
            self.directions.farewell()
