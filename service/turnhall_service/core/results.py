"""Puts a game's own events and outcome into their stored form."""

from turnhall_ruleset.hosting import Game, Told
from turnhall_service.core.log import Event, EventKind, Outcome
from turnhall_service.core.match import Match


def events_of(game: Game) -> tuple[Event, ...]:
    return tuple(map(_event, game.events))


def _event(told: Told) -> Event:
    return Event(
        EventKind.GAME,
        told.text,
        detail_type=told.detail.type_name if told.detail else "",
        detail=told.detail.value if told.detail else b"",
        only=None if told.to.inverted else told.to.seats,
        all_but=told.to.seats if told.to.inverted else (),
    )


def outcome_of(game: Game, match: Match) -> Outcome | None:
    """Return the game's outcome. A seat that has forfeited gains nothing by its stand-in's play."""
    ended = game.outcome
    if ended is None:
        return None
    gone = forfeited(match)
    struck = " and ".join(match.seats[seat].player.name for seat in ended.winners if seat in gone)
    lowest = min(0.0, *ended.scores)
    return Outcome(
        reason=ended.reason,
        text=f"{ended.text} {struck} forfeited earlier, and cannot win." if struck else ended.text,
        scores=tuple(lowest if seat in gone else score for seat, score in enumerate(ended.scores)),
        winners=tuple(seat for seat in ended.winners if seat not in gone),
        draw=ended.draw,
        forfeited=gone,
    )


def forfeited(match: Match) -> tuple[int, ...]:
    return tuple(number for number, seat in enumerate(match.seats) if seat.forfeited)
