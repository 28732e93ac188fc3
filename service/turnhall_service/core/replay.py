"""Rebuilds a match from its log, and notices where the installed rules play it differently."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from turnhall_ruleset import BadOptions, IllegalMove, UnreadableMove
from turnhall_ruleset.hosting import (
    DICE_VERSION,
    Catalog,
    Game,
    RulesetFault,
    UnknownRuleset,
    quoted,
    resolve_options,
)
from turnhall_service.core import results
from turnhall_service.core.advance import advance, blank
from turnhall_service.core.log import Entry, Event, EventKind, Moved, Outcome, Setup, TookBack
from turnhall_service.core.match import Match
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


def opening(setup: Setup, catalog: Catalog) -> Match:
    """Return revision 0, with the game dealt."""
    if setup.dice_version != DICE_VERSION:
        raise Refusal(Reason.NEWER_FORMAT, "this match uses the dice of a later release")
    try:
        ruleset = catalog.find(setup.ruleset, setup.version)
    except UnknownRuleset:
        raise Refusal(
            Reason.RULESET_MISSING,
            f"this match needs version {setup.version} of {setup.ruleset}, which is not installed; "
            "its history can be read, and it goes on once the ruleset is back",
        ) from None
    with drift_at(setup, "the start"):
        options = resolve_options(ruleset.info, setup.options)
        return blank(setup, Game.start(ruleset, setup.seats, options, setup.seed))


def replay(match: Match, entries: Iterable[Entry]) -> Iterator[Match]:
    """Yield the revision that each entry makes. Only the game is played again, not the service."""
    for entry in entries:
        match = advance(match, entry, match.game and _replayed(match, match.game, entry))
        yield match


def rewound(match: Match, moves: int) -> Game:
    """Return the position before the latest few moves."""
    game = match.opening or match.position
    with drift_at(match.setup, "a takeback"):
        for move in match.moves[:-moves]:
            game = game.replay(move.seat, move.notation)
    return game


@contextmanager
def drift_at(setup: Setup, where: str) -> Iterator[None]:
    """Within this block the rules are asked only what they have allowed before."""
    try:
        yield
    except (BadOptions, IllegalMove, UnreadableMove, RulesetFault) as error:
        raise Drift(setup, f"{where} now fails: {error}") from error


def _replayed(match: Match, game: Game, entry: Entry) -> Game:
    act = entry.act
    if isinstance(act, TookBack):
        return rewound(match, act.moves)
    if isinstance(act, Moved):
        where = f"move {len(match.moves) + 1}, {quoted(act.notation)} (revision {entry.revision}),"
        with drift_at(match.setup, where):
            game = game.replay(act.seat, act.notation)
    elif any(event.kind is EventKind.STARTED for event in entry.events):
        where = "the start"
    else:
        return game
    if difference := _difference(match, game, entry):
        raise Drift(match.setup, f"{where} now gives {difference}")
    return game


def _difference(match: Match, game: Game, entry: Entry) -> str | None:
    stored = [event for event in entry.events if event.kind is EventKind.GAME]
    if list(map(_gist, stored)) != list(map(_gist, results.events_of(game))):
        return "other events"
    if _result(entry.outcome) != _result(results.outcome_of(game, match)):
        return "another outcome"
    return "the turn to another seat" if entry.to_move != game.to_move else None


def _gist(event: Event) -> object:
    """An event's wording may change where a detail says what happened."""
    return event.only, event.all_but, event.detail if event.detail_type else event.text


def _result(outcome: Outcome | None) -> object:
    return outcome and (outcome.reason, outcome.winners, outcome.scores, outcome.draw)
