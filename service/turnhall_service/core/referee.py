"""The referee: a match, a command and the time give the next revision, or a refusal."""

from typing import Protocol

from msgspec import Struct

from turnhall_ruleset.hosting import Game
from turnhall_service.core.access import Role
from turnhall_service.core.advance import advance
from turnhall_service.core.log import (
    Aborted,
    Act,
    Entry,
    Event,
    EventKind,
    Forfeited,
    Moment,
    Outcome,
    Receipt,
)
from turnhall_service.core.match import Match
from turnhall_service.core.refusal import Reason, Refusal

LONGEST_LOG = 50_000


class Ruling(Struct, frozen=True):
    """What a command comes to, if it is allowed."""

    act: Act
    events: tuple[Event, ...]
    game: Game | None = None
    """The position in which play starts or goes on, if that changes."""
    outcome: Outcome | None = None
    sequel: Match | None = None
    """A new match that must be stored together with this entry."""


class Command(Protocol):
    def rule(self, match: Match, role: Role, now: Moment) -> Ruling | None:
        """Return the ruling, or `None` if nothing needs to change; or raise `Refusal`."""


def enact(match: Match, ruling: Ruling, now: Moment, receipt: Receipt | None = None) -> Match:
    """Return the revision that a ruling makes. Its `entry` is the one to store."""
    if match.revision >= LONGEST_LOG and not isinstance(ruling.act, Forfeited | Aborted):
        raise Refusal(
            Reason.LIMIT_REACHED,
            f"a match has at most {LONGEST_LOG} revisions; it can only be resigned or aborted now",
        )
    events, to_move = ruling.events, match.to_move
    if ruling.game:
        # Built now, so that a view that fails stops the commit instead of every later read.
        ruling.game.show_everyone()
        to_move = ruling.game.to_move
    if ruling.outcome:
        events, to_move = (*events, Event(EventKind.FINISHED, ruling.outcome.text)), ()
    entry = Entry(match.revision + 1, now, ruling.act, events, to_move, ruling.outcome, receipt)
    return advance(match, entry, ruling.game or match.game)
