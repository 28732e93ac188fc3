"""Tells people how to get to a match: to join it, to watch it, or to come back."""

from turnhall.v1.ruleset_pb2 import Ruleset
from turnhall_service.cli.terminal.screen import Screen, plain
from turnhall_service.cli.terminal.seating import TOKEN_VARIABLE, Place
from turnhall_service.cli.terminal.table import Table
from turnhall_service.cli.terminal.venue import Venue


class Directions:
    def __init__(self, screen: Screen, venue: Venue, place: Place, table: Table) -> None:
        self._screen = screen
        self._venue = venue
        self._place = place
        self._table = table

    def welcome(self, ruleset: Ruleset) -> None:
        if self._table.chairs[0].seat is None:
            self._screen.say('You are watching. "help" lists the commands.', "dim")
        else:
            self._screen.say('Type a move (Tab completes it), "rules" or "help".', "dim")
        everyone_here = len(self._table.chairs) == len(self._table.match.players) > 1
        if everyone_here and ruleset.bots and ruleset.min_seats == 2 and self._venue.embedded:
            self._screen.say(f'To play the computer instead, put "bot" after {ruleset.id}.', "dim")
        if self._table.waiting and self._place.host_token:
            self._screen.gap()
            self.invite()
            self._screen.gap()

    def invite(self) -> None:
        match, codes = self._table.match, self._place.invite_codes
        seats = [seat for seat, player in enumerate(match.players) if player.open]
        where = " from this machine, while you stay" if self._venue.embedded else ""
        if seats and (codes or not match.settings.invite_only):
            self._screen.say(f"To join{where} (add --name NAME):")
            for extra in [("--invite", codes[seat]) for seat in seats] if codes else [()]:
                self._copyable(self._venue.command("--join", match.id, *extra))
        if match.settings.no_spectators:
            self._screen.say("This match has no spectators.")
        else:
            self._screen.say(f"To watch{where}:")
            self._copyable(self._venue.command("--watch", match.id))

    def way_back(self) -> bool:
        """Say how to take these seats again, if the match will still be there."""
        command = self._venue.later_command("--resume", self._table.match.id)
        tokens = [chair.token for chair in self._table.chairs if chair.seat is not None]
        if not command or not tokens:
            return False
        self._screen.say("To come back:")
        self._copyable(command)
        self._screen.say(f"It asks for this secret token, unless {TOKEN_VARIABLE} holds it:")
        self._copyable(",".join(tokens))
        return True

    def farewell(self) -> None:
        self._screen.gap()
        if self._venue.later_command() is None:
            self._screen.say("The match ends here. With --store FILE it could be resumed.", "dim")
        elif self.way_back() and self._table.match.HasField("clock"):
            self._screen.say("The clock runs while you are away.", "yellow")

    def _copyable(self, text: str) -> None:
        self._screen.verbatim(plain(f"  {text}", "cyan"))
