"""Notices where the installed rules play a match differently from its log."""

from turnhall_ruleset.hosting import quoted
from turnhall_service.core.log import Event, EventKind, Forfeited, Outcome, Setup, as_turn
from turnhall_service.core.match import Match
from turnhall_service.core.position import Position, step_of
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.results import outcome_of


class Drift(Refusal):
    """The rules have changed under a match. `detail` may show secrets, so callers never get it."""

    def __init__(self, setup: Setup, detail: str) -> None:
        super().__init__(
            Reason.RULESET_DRIFTED,
            f"version {setup.version} of {setup.ruleset}, as installed, no longer plays this match "
            "as it was played; its history can be read, and it goes on once the old rules are back",
        )
        self.detail = detail


def is_step(match: Match) -> bool:
    """Whether the rules had a say in this revision. The service's own acts are not judged again."""
    entry = match.entry
    return bool(step_of(entry.act)) or any(e.kind is EventKind.STARTED for e in entry.events)


def name_of_step(match: Match) -> str:
    if (act := step_of(match.entry.act)) is None:
        return "the start"
    return f"move {match.moves.count}, {quoted(act.notation)} (revision {match.revision}),"


def check_step(match: Match, position: Position) -> None:
    """Raise `Drift` unless the position that the rules give now agrees with a revision's entry."""
    entry = match.entry
    stored = [event for event in entry.events if event.kind is EventKind.GAME]
    leaving = entry.act.seats if isinstance(entry.act, Forfeited) else ()
    if list(map(_gist, stored)) != list(map(_gist, position.events)):
        difference = "other events"
    elif _result(entry.outcome) != _result(outcome_of(position.outcome, match, leaving)):
        difference = "another outcome"
    elif entry.to_move != position.to_move:
        same_seats = entry.turn.waited_for == as_turn(position.to_move).waited_for
        difference = "another kind of turn" if same_seats else "the turn to another seat"
    else:
        return
    raise Drift(match.setup, f"{name_of_step(match)} now gives {difference}")


def _gist(event: Event) -> object:
    """An event's wording may change where a detail says what happened."""
    content = event.detail if event.detail_type else event.wording or event.text
    return event.only, event.all_but, content


def _result(outcome: Outcome | None) -> object:
    """Who wins after a forfeit was the service's decision, so the log's word stands."""
    if outcome is None:
        return None
    return outcome.reason, outcome.scores, outcome.forfeited or (outcome.winners, outcome.draw)
