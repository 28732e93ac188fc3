"""Prints a match: what has changed since one last looked, and how to join, watch or resume it."""

from collections.abc import Collection, Iterable

from turnhall import Event, EventKind, Match
from turnhall.v1.ranking_pb2 import RatingChange
from turnhall_service.cli.terminal import forms, pages, wording
from turnhall_service.cli.terminal.joining import TOKEN_VARIABLE, MatchAccess
from turnhall_service.cli.terminal.live_match import LiveMatch, Viewer
from turnhall_service.cli.terminal.screen import Screen, coloured, plain
from turnhall_service.cli.terminal.server import ServerInfo
from turnhall_service.cli.terminal.users import CREDENTIAL_VARIABLE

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
        self._last_seats: list[str] = []
        self._last_present: set[str] | None = None
        self.reset()

    def reset(self) -> None:
        """The screen no longer shows the match."""
        self._last_update: tuple[Viewer, int] | None = None
        self._last_board: str | None = None
        self._last_advice: list[str] = []
        self._outcome_shown = False
        self._last_timer = 0
        self._last_lapse = 0
        self._explained_forms: set[str] = set()

    def heading(self) -> None:
        match = self._live.match
        seats = self._last_seats = self._seats()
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
        # A rated match has no host, so whoever made its table invites the others.
        made_rated = live.match.settings.rated and not (self._access.guest or live.reserved_seats)
        if live.waiting and (self._access.host_token or made_rated):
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
            if event.kind == EventKind.EVENT_KIND_STARTED and self._heading_is_outdated():
                self.heading()
        # Where nothing is hidden, everyone at the keyboard has just read the same.
        for reader in [viewer] if self._ruleset.hidden_information else self._live.viewers:
            reader.unshown_events.clear()
        if match.board != self._last_board and not self._live.waiting:
            self.board(match)
        if self._live.over and not self._outcome_shown:
            self._outcome_shown = True
            self._outcome(match)

    def ratings(self, changes: Iterable[RatingChange]) -> None:
        match = self._live.match
        seats = {player.user_id: seat for seat, player in enumerate(match.players)}
        for change in changes:
            if change.user_id in seats:
                self._screen.say(wording.rating_change(match, seats[change.user_id], change))

    def chat(self) -> None:
        for message in self._live.unshown_messages:
            self._screen.say(wording.chat_line(message), "magenta")
        self._live.unshown_messages.clear()

    def presence(self) -> None:
        """Say who has come or gone. People are known by name, since seats close up at the start."""
        live, before = self._live, self._last_present
        if live.present is None:
            return
        others = {seat: wording.name(live.match, seat) for seat in live.seats_elsewhere}
        now = self._last_present = {who for seat, who in others.items() if seat in live.present}
        for who in dict.fromkeys(others.values()):
            if before is None or (who in now) != (who in before):
                absent = "is not here" if before is None else "has gone"
                self._screen.say(f"{who} {'is here' if who in now else absent}.", "dim")

    def advice(self, viewer: Viewer, move_words: Collection[str], *, secret: bool) -> None:
        """Say what the person at the keyboard can do, or is waiting for, if that has changed."""
        match = viewer.match
        if (deadline := match.timer_deadline.ToMilliseconds()) not in (0, self._last_timer):
            self._screen.say(wording.timer(match, self._live.server_time()), "dim")
        self._last_timer = deadline
        if (lapse := match.lapse_time.ToMilliseconds()) not in (0, self._last_lapse):
            self._screen.say(wording.lapse(match, self._live.server_time()), "dim")
        self._last_lapse = lapse
        advice = self._advice_for(viewer, move_words)
        advice.insert(0, self._how_to_switch(viewer, _typed("switch", move_words), secret))
        if advice != self._last_advice:
            for line in filter(None, advice):
                self._screen.say(line, "yellow" if viewer.offer_to_answer else "dim")
        self._last_advice = advice
        for form in match.forms:
            if form.name not in self._explained_forms:
                self._explained_forms.add(form.name)
                pages.show_form(self._screen, form)

    def question(self, draft: forms.FormDraft) -> None:
        asked = draft.missing[0]
        self._screen.say(f"{asked.name}: {forms.about(asked)}", "dim")

    def server_says(self, text: str, style: str) -> None:
        """Print a sentence in which the server may have named players."""
        self._screen.say(wording.with_names_isolated(text, self._live.names), style)

    def board(self, match: Match) -> None:
        self._last_board, self._last_advice = match.board, []
        self._screen.gap()
        self._screen.verbatim(coloured(match.board, self._ruleset.palette))
        self._screen.gap()

    def how_to_join(self) -> None:
        match, codes = self._live.match, self._access.invite_codes
        seats = [seat for seat, player in enumerate(match.players) if player.open]
        where = " from this machine, while you stay" if self._server.embedded else ""
        if seats and (codes or not match.settings.invite_only):
            choices = "".join(f", -o {each.name}=…" for each in self._ruleset.seat_options)
            self._screen.say(f"To join{where} (add --name NAME{choices}):")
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
        by_credential = self._access.credential in tokens
        needs = f", on any machine that has your {CREDENTIAL_VARIABLE}" if by_credential else ""
        self._screen.say(f"To come back{needs}:")
        self._copyable(self._server.later_play_command("--resume", self._live.match.id))
        if by_credential:
            return True
        self._screen.say(f"It asks for this secret token, unless {TOKEN_VARIABLE} holds it:")
        self._copyable(",".join(tokens))
        return True

    def goodbye(self) -> None:
        self._screen.gap()
        if not self._server.keeps_matches:
            self._screen.say("The match ends here. With --store FILE it could be resumed.", "dim")
        elif self.how_to_resume() and self._live.match.HasField("clock"):
            self._screen.say("The clock runs while you are away.", "yellow")

    def _seats(self) -> list[str]:
        ruleset, match = self._ruleset, self._live.match
        return [
            wording.name_and_seat(ruleset, match, seat) + wording.seat_choices(ruleset, match, seat)
            for seat in range(len(match.players))
        ]

    def _heading_is_outdated(self) -> bool:
        """Events name those who join, but not what they chose, nor how seats have closed up."""
        seats = self._seats()
        chosen = bool(self._ruleset.seat_options) and seats != self._last_seats
        return chosen or len(seats) != len(self._last_seats)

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
        # Between two players, the outcome's sentence has said it all.
        places = wording.groups(match, match.outcome.ranks)
        if len(match.players) > 2 and len(places) > 1:
            listed = "; ".join(f"{place}. {who}" for place, who in places.items())
            self._screen.say(f"Places: {listed}")
        teams = wording.groups(match, match.outcome.teams).values()
        if teams and set(teams) != set(places.values()):
            self._screen.say(f"Teams: {'; '.join(teams)}")

    def _advice_for(self, viewer: Viewer, move_words: Collection[str]) -> list[str]:
        match = viewer.match
        if offer := viewer.offer_to_answer:
            who, what = wording.name(match, offer.seat), wording.offer_name(offer.kind)
            answers = " or ".join(f'"{_typed(word, move_words)}"' for word in ("accept", "decline"))
            return [f"{who} asks for {what}: {answers}."]
        if viewer.to_move:
            return [wording.some_moves(match, self._screen.width)]
        if viewer.can_move:
            optional = wording.some_moves(match, self._screen.width, "Meanwhile you may")
            return [self._waiting_for(match), optional]
        return [self._waiting_for(match)]

    def _waiting_for(self, match: Match) -> str:
        if reserved := self._live.reserved_seats:
            return f"Waiting for {wording.names(match, reserved)} to accept the challenge…"
        if self._live.waiting:
            missing = sum(player.open for player in match.players)
            waiting = f"Waiting for {missing} more player{'s' * (missing != 1)}…"
            early = self._live.can_start and self._access.host_token
            return f'{waiting} Or type "start" to begin now.' if early else waiting
        if match.to_move:
            return f"Waiting for {wording.names(match, match.to_move)}…"
        if match.offers:
            return f"Waiting for {wording.names(match, match.offers[0].waiting_for)} to answer…"
        if match.HasField("timer_deadline"):
            return "Waiting for the game to go on…"
        return 'Type "rematch" to play again, or "quit".' if match.possible_offers else ""

    def _how_to_switch(self, viewer: Viewer, command: str, secret: bool) -> str:
        if secret:
            return f'"{command}" passes the keyboard on.' if viewer.can_move else ""
        match = viewer.match
        others = [each for each in self._live.viewers if each is not viewer]
        # Whether such a seat has a move just now is for its owner alone to know.
        seats = [each.match.seat for each in others if each.seat in match.may_move]
        who = wording.names(match, seats)
        example = f"{command} {who if len(seats) == 1 else 'NAME'}"
        return f'{who} may move out of turn, after "{example}".' if seats else ""


def _typed(command: str, move_words: Collection[str]) -> str:
    return f"/{command}" if command in move_words else command
