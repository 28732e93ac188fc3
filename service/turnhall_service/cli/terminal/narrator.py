"""Tells whoever holds the keyboard what has changed since they last looked."""

from turnhall import Event, EventKind, Match
from turnhall.v1.ruleset_pb2 import Ruleset
from turnhall_service.cli.terminal import wording
from turnhall_service.cli.terminal.screen import Screen, coloured
from turnhall_service.cli.terminal.table import Chair, Table

_STYLES = {
    EventKind.EVENT_KIND_GAME: "",
    EventKind.EVENT_KIND_MOVED: "cyan",
}
# The heading and the outcome say these better.
_UNSAID = {EventKind.EVENT_KIND_CREATED, EventKind.EVENT_KIND_FINISHED}
_UNSAID_AT_FIRST = {*_UNSAID, EventKind.EVENT_KIND_JOINED, EventKind.EVENT_KIND_STARTED}


class Narrator:
    def __init__(self, screen: Screen, ruleset: Ruleset, table: Table) -> None:
        self._screen = screen
        self._ruleset = ruleset
        self._table = table
        self.forget()

    def forget(self) -> None:
        """The screen no longer shows the match."""
        self._told: tuple[Chair, int] | None = None
        self._drawn: str | None = None
        self._advised = ""
        self._concluded = False

    def heading(self) -> None:
        match = self._table.match
        seats = [wording.seated(self._ruleset, match, seat) for seat in range(len(match.players))]
        self._screen.gap()
        self._screen.say(f"{self._ruleset.title}: {', '.join(seats)}", "bold")
        defaults = {option.name: option.default_value for option in self._ruleset.options}
        chosen = [f"{k}={v}" for k, v in sorted(match.options.items()) if v != defaults.get(k)]
        if chosen:
            self._screen.say(f"Options: {' '.join(chosen)}")
        if match.chosen_deal and self._ruleset.hidden_information:
            self._screen.say("The deal was chosen by whoever created this match.")

    def tell(self, chair: Chair) -> None:
        """Print this chair's news: the events, the board if it differs, and what to do next."""
        match = chair.match
        if self._told == (chair, match.revision):
            return
        self._told = (chair, match.revision)
        for event in chair.unheard:
            self._event(event)
        # Where nothing is hidden, everyone at the keyboard has just read the same.
        for listener in [chair] if self._ruleset.hidden_information else self._table.chairs:
            listener.unheard.clear()
        if match.board != self._drawn and not self._table.waiting:
            self.board(match)
        if self._table.over and not self._concluded:
            self._concluded = True
            self._outcome(match)

    def advise(self, chair: Chair) -> None:
        """Say what the person at the keyboard can do, or is waiting for, if that has changed."""
        advice = self._advice(chair)
        if advice and advice != self._advised:
            self._screen.say(advice, "yellow" if chair.asked else "dim")
        self._advised = advice

    def board(self, match: Match) -> None:
        self._drawn, self._advised = match.board, ""
        self._screen.gap()
        self._screen.verbatim(coloured(match.board, self._ruleset.palette))
        self._screen.gap()

    def _event(self, event: Event) -> None:
        if event.text and event.kind not in (_UNSAID_AT_FIRST if event.revision == 1 else _UNSAID):
            self._screen.say(event.text, _STYLES.get(event.kind, "yellow"))

    def _outcome(self, match: Match) -> None:
        won = any(chair.seat in match.outcome.winners for chair in self._table.chairs)
        self._screen.say(f"Game over. {match.outcome.text}", "bold green" if won else "bold")
        if not set(match.outcome.scores) <= {0, 0.5, 1}:
            scores = enumerate(match.outcome.scores)
            listed = ", ".join(f"{wording.name(match, seat)} {score:g}" for seat, score in scores)
            self._screen.say(f"Score: {listed}")

    def _advice(self, chair: Chair) -> str:
        match = chair.match
        if offer := chair.asked:
            who, what = wording.name(match, offer.seat), wording.offered(offer.kind)
            return f'{who} asks for {what}: "accept" or "decline".'
        if chair.to_move:
            return wording.some_moves(match, self._screen.width)
        if self._table.waiting:
            missing = sum(player.open for player in match.players)
            return f"Waiting for {missing} more player{'s' * (missing != 1)}…"
        if match.to_move:
            return f"Waiting for {wording.names(match, match.to_move)}…"
        if match.offers:
            return f"Waiting for {wording.names(match, match.offers[0].waiting_for)} to answer…"
        return 'Type "rematch" to play again, or "quit".' if match.possible_offers else ""
