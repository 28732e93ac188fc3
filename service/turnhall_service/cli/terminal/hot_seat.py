"""Decides which of the people at one keyboard should have it."""

from turnhall_service.cli.terminal.live_match import LiveMatch, Viewer


class HotSeat:
    def __init__(self, live: LiveMatch, *, attended: bool) -> None:
        """`attended` says that people type the lines, who must not learn each other's secrets."""
        self._live = live
        self._attended = attended
        self._asked_in: object = None
        self._round_in: object = None
        self._yet_to_look: set[Viewer] = set()
        self._has_played: Viewer | None = None

    @property
    def asked_for(self) -> bool:
        """Whether whoever has the keyboard asked for it in this turn, and has not moved since."""
        return self._asked_in == self._turn()

    @property
    def in_secret_turn(self) -> bool:
        return self._live.has_secrets and self._live.match.secret_turn

    def after_holder(self) -> list[Viewer]:
        """The others, in the order in which the keyboard goes round."""
        viewers = self._live.viewers
        place = viewers.index(self._live.at_keyboard)
        return viewers[place + 1 :] + viewers[:place]

    def switch_to(self, viewer: Viewer) -> None:
        self._live.at_keyboard = viewer
        self._asked_in = self._turn()
        self._yet_to_look.add(viewer)

    def moved(self, *, waited_for: bool) -> None:
        self._asked_in = None
        self._has_played = self._live.at_keyboard if waited_for else None

    def choose(self) -> Viewer:
        """Give the keyboard to whoever should see the match next."""
        live = self._live
        if self._attended and self.in_secret_turn:
            viewer = self._next_in_round()
            self._yet_to_look.discard(viewer)
        else:
            viewer = min([live.at_keyboard, *live.viewers], key=self._urgency)
        if viewer is not live.at_keyboard:
            live.at_keyboard, self._asked_in, self._has_played = viewer, None, None
        return viewer

    def _urgency(self, viewer: Viewer) -> int:
        asked = self.asked_for and viewer is self._live.at_keyboard
        claims = [viewer.offer_to_answer is not None, asked, viewer.to_move, viewer.can_move, True]
        return claims.index(True)

    def _next_in_round(self) -> Viewer:
        """Everybody gets the keyboard, because calling only the movers would name them."""
        holder = self._live.at_keyboard
        others = [each for each in self.after_holder() if not each.forfeited]
        if self._round_in != self._timer():
            self._round_in, self._yet_to_look = self._timer(), {holder, *others}
        if holder in self._yet_to_look:
            self._has_played = None
            return holder
        # Those with optional moves left hand over as the rest do, or their typing would tell.
        if holder.to_move or (holder.can_move and holder is not self._has_played):
            return holder
        if self._yet_to_look.isdisjoint(others) and any(each.to_move for each in others):
            self._yet_to_look = set(others)
        return next((each for each in others if each in self._yet_to_look), holder)

    def _timer(self) -> object:
        return self._live.match.id, self._live.match.timer_deadline.ToMilliseconds()

    def _turn(self) -> object:
        return self._timer(), [each.to_move for each in self._live.viewers]
