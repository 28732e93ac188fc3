"""Prints a match: what has changed since one last looked, and how to join, watch or resume it."""

from turnhall import Event, EventKind, Match
from turnhall_service.cli.terminal import wording
from turnhall_service.cli.terminal.joining import TOKEN_VARIABLE, MatchAccess
from turnhall_service.cli.terminal.live_match import LiveMatch, Viewer
from turnhall_service.cli.terminal.screen import Screen, coloured, plain
from turnhall_service.cli.terminal.server import ServerInfo

_STYLES = {
    EventKind.EVENT_KIND_GAME: "",
    EventKind.EVENT_KIND_MOVED: "cyan",
}
# The heading and the outcome say these better.
_SKIPPED = {EventKind.EVENT_KIND_CREATED, EventKind.EVENT_KIND_FINISHED}
_SKIPPED_AT_FIRST = {*_SKIPPED, EventKind.EVENT_KIND_JOINED, EventKind.EVENT_KIND_STARTED}


class MatchPrinter:
    def __init__(
        self, screen: Screen, server: ServerInfo, access: MatchAccess, live: LiveMatch
    ) -> None:
        self._screen = screen
        self._server = server
        self._access = access
        self._live = live
        self._ruleset = live.ruleset
        self.reset()

    def reset(self) -> None:
        """The screen no longer shows the match."""
        self._last_update: tuple[Viewer, int] | None = None
        self._last_board: str | None = None
        self._last_advice = ""
        self._outcome_shown = False

    def heading(self) -> None:
        match = self._live.match
        seats = [
            wording.name_and_seat(self._ruleset, match, seat) for seat in range(len(match.players))
        ]
        self._screen.gap()
        self._screen.say(f"{self._ruleset.title}: {', '.join(seats)}", "bold")
        defaults = {option.name: option.default_value for option in self._ruleset.options}
        chosen = [f"{k}={v}" for k, v in sorted(match.options.items()) if v != defaults.get(k)]
        if chosen:
            self._screen.say(f"Options: {' '.join(chosen)}")
        if match.chosen_deal and self._ruleset.hidden_information:
            self._screen.say("The deal was chosen by whoever created this match.")

    def welcome(self) -> None:
        live, ruleset = self._live, self._ruleset
        if live.viewers[0].seat is None:
            self._screen.say('You are watching. "help" lists the commands.', "dim")
        else:
            self._screen.say('Type a move (Tab completes it), "rules" or "help".', "dim")
        everyone_here = len(live.viewers) == len(live.match.players) > 1
        if everyone_here and ruleset.bots and ruleset.min_seats == 2 and self._server.embedded:
            self._screen.say(f'To play the computer instead, put "bot" after {ruleset.id}.', "dim")
        if live.waiting and self._access.host_token:
            self._screen.gap()
            self.how_to_join()
            self._screen.gap()

    def update(self, viewer: Viewer) -> None:
        """Print what is new to this viewer: the events, a changed board, and any outcome."""
        match = viewer.match
        if self._last_update == (viewer, match.revision):
            return
        self._last_update = (viewer, match.revision)
        for event in viewer.unshown_events:
            self._event(event)
        # Where nothing is hidden, everyone at the keyboard has just read the same.
        for reader in [viewer] if self._ruleset.hidden_information else self._live.viewers:
            reader.unshown_events.clear()
        if match.board != self._last_board and not self._live.waiting:
            self.board(match)
        if self._live.over and not self._outcome_shown:
            self._outcome_shown = True
            self._outcome(match)

    def advice(self, viewer: Viewer) -> None:
        """Say what the person at the keyboard can do, or is waiting for, if that has changed."""
        advice = self._advice_for(viewer)
        if advice and advice != self._last_advice:
            self._screen.say(advice, "yellow" if viewer.offer_to_answer else "dim")
        self._last_advice = advice

    def server_says(self, text: str, style: str) -> None:
        """Print a sentence in which the server may have named players."""
        self._screen.say(wording.with_names_isolated(text, self._live.names), style)

    def board(self, match: Match) -> None:
        self._last_board, self._last_advice = match.board, ""
        self._screen.gap()
        self._screen.verbatim(coloured(match.board, self._ruleset.palette))
        self._screen.gap()

    def how_to_join(self) -> None:
        match, codes = self._live.match, self._access.invite_codes
        seats = [seat for seat, player in enumerate(match.players) if player.open]
        where = " from this machine, while you stay" if self._server.embedded else ""
        if seats and (codes or not match.settings.invite_only):
            self._screen.say(f"To join{where} (add --name NAME):")
            for extra in [("--invite", codes[seat]) for seat in seats] if codes else [()]:
                self._copyable(self._server.play_command("--join", match.id, *extra))
        if match.settings.no_spectators:
            self._screen.say("This match has no spectators.")
        else:
            self._screen.say(f"To watch{where}:")
            self._copyable(self._server.play_command("--watch", match.id))

    def how_to_resume(self) -> bool:
        """Say how to take these seats again, and return whether that is possible."""
        tokens = [viewer.token for viewer in self._live.viewers if viewer.seat is not None]
        if not self._server.keeps_matches or not tokens:
            return False
        self._screen.say("To come back:")
        self._copyable(self._server.later_play_command("--resume", self._live.match.id))
        self._screen.say(f"It asks for this secret token, unless {TOKEN_VARIABLE} holds it:")
        self._copyable(",".join(tokens))
        return True

    def goodbye(self) -> None:
        self._screen.gap()
        if not self._server.keeps_matches:
            self._screen.say("The match ends here. With --store FILE it could be resumed.", "dim")
        elif self.how_to_resume() and self._live.match.HasField("clock"):
            self._screen.say("The clock runs while you are away.", "yellow")

    def _copyable(self, text: str) -> None:
        self._screen.verbatim(plain(f"  {text}", "cyan"))

    def _event(self, event: Event) -> None:
        skipped = _SKIPPED_AT_FIRST if event.revision == 1 else _SKIPPED
        if event.text and event.kind not in skipped:
            self.server_says(event.text, _STYLES.get(event.kind, "yellow"))

    def _outcome(self, match: Match) -> None:
        won = any(viewer.seat in match.outcome.winners for viewer in self._live.viewers)
        self.server_says(f"Game over. {match.outcome.text}", "bold green" if won else "bold")
        if not set(match.outcome.scores) <= {0, 0.5, 1}:
            scores = enumerate(match.outcome.scores)
            listed = ", ".join(f"{wording.name(match, seat)} {score:g}" for seat, score in scores)
            self._screen.say(f"Score: {listed}")

    def _advice_for(self, viewer: Viewer) -> str:
        match = viewer.match
        if offer := viewer.offer_to_answer:
            who, what = wording.name(match, offer.seat), wording.offer_name(offer.kind)
            return f'{who} asks for {what}: "accept" or "decline".'
        if viewer.to_move:
            return wording.some_moves(match, self._screen.width)
        if self._live.waiting:
            missing = sum(player.open for player in match.players)
            return f"Waiting for {missing} more player{'s' * (missing != 1)}…"
        if match.to_move:
            return f"Waiting for {wording.names(match, match.to_move)}…"
        if match.offers:
            return f"Waiting for {wording.names(match, match.offers[0].waiting_for)} to answer…"
        return 'Type "rematch" to play again, or "quit".' if match.possible_offers else ""
