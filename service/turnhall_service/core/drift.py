"""Notices where the installed rules play a match differently from its log."""

from turnhall_ruleset.hosting import quoted
from turnhall_service.core.log import Event, EventKind, Moved, Outcome, Setup
from turnhall_service.core.match import Match
from turnhall_service.core.position import Position
from turnhall_service.core.referee import outcome_of
from turnhall_service.core.refusal import Reason, Refusal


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
    return isinstance(entry.act, Moved) or any(e.kind is EventKind.STARTED for e in entry.events)


def name_of_step(match: Match) -> str:
    if not isinstance(act := match.entry.act, Moved):
        return "the start"
    return f"move {match.moves.count}, {quoted(act.notation)} (revision {match.revision}),"


def check_step(match: Match, position: Position) -> None:
    """Raise `Drift` unless the position that the rules give now agrees with a revision's entry."""
    entry = match.entry
    stored = [event for event in entry.events if event.kind is EventKind.GAME]
    if list(map(_gist, stored)) != list(map(_gist, position.events)):
        difference = "other events"
    elif _result(entry.outcome) != _result(outcome_of(position, match)):
        difference = "another outcome"
    elif entry.to_move != position.to_move:
        difference = "the turn to another seat"
    else:
        return
    raise Drift(match.setup, f"{name_of_step(match)} now gives {difference}")


def _gist(event: Event) -> object:
    """An event's wording may change where a detail says what happened."""
    return event.only, event.all_but, event.detail if event.detail_type else event.text


def _result(outcome: Outcome | None) -> object:
    """Who wins after a forfeit was the service's decision, so the log's word stands."""
    if outcome is None:
        return None
    return outcome.reason, outcome.scores, outcome.forfeited or (outcome.winners, outcome.draw)
