"""What is stored beside a match's log, so that listings and jobs need not replay it."""

import json
from collections.abc import Mapping, Sequence

from turnhall_service.core import log
from turnhall_service.core.log import Clock, Outcome, Player, Settings, Stored
from turnhall_service.core.match import Match, Offer, Status
from turnhall_service.core.users import Person

LONGEST_ABSENCE = 10_000
"""The milliseconds for which a seat that is held `while_present` outlasts its player."""
VACATED = '["vacated"]'
"""The tag of a match that somebody left before each person's matches were noted."""


class SeatSummary(Stored, frozen=True):
    name: str = ""
    bot: str = ""
    external_id: str = ""
    forfeited: bool = False
    hinted: bool = False
    time_left: int = 0
    deadline: int | None = None
    options: tuple[tuple[str, str], ...] = ()
    """Those of its seat options that are no secret."""
    user_id: str = ""
    reserved: bool = False
    named_by: int | None = None


class Summary(Stored, frozen=True, kw_only=True):
    id: str
    revision: int
    status: Status
    ruleset: str
    seats: tuple[SeatSummary, ...]
    options: dict[str, str]
    to_move: tuple[int, ...]
    secretly_to_move: tuple[int, ...] = ()
    """Kept apart, since an older server shows `to_move` to anybody."""
    timer_deadline: int | None = None
    to_move_since: tuple[int, ...] = ()
    offers: tuple[Offer, ...] = ()
    rematch_id: str = ""
    day: str = ""
    lapse_at: int | None = None
    host: Player | None = None
    outcome: Outcome | None = None
    clock: Clock | None = None
    settings: Settings
    labels: dict[str, str]
    chosen_deal: bool = False
    create_time: int
    update_time: int


def tags(people: Sequence[Person], labels: Mapping[str, str]) -> list[str]:
    """Spell players and labels so that none can pass for another. Tags are stored."""
    facts = [
        ["player", each.external_id] if each.external_id else ["user", each.user_id]
        for each in people
        if each.external_id or each.user_id
    ]
    facts += [["label", name, value] for name, value in sorted(labels.items())]
    return [json.dumps(fact) for fact in facts]


def summarise(match: Match) -> Summary:
    setup = match.setup
    return Summary(
        id=setup.id,
        revision=match.revision,
        status=match.status,
        ruleset=setup.ruleset,
        seats=seat_summaries(match),
        options=setup.public_options,
        to_move=() if match.turn.secret else match.to_move,
        secretly_to_move=match.to_move if match.turn.secret else (),
        timer_deadline=match.timer_deadline,
        to_move_since=tuple([match.seats[seat].waited_since for seat in match.to_move]),
        offers=match.offers,
        rematch_id=match.rematch_id,
        day=setup.day,
        lapse_at=match.lapse_at,
        host=setup.host,
        outcome=match.outcome,
        clock=setup.clock,
        settings=setup.settings,
        labels=setup.labels,
        chosen_deal=setup.chosen_deal,
        create_time=match.create_time,
        update_time=match.entry.at.time,
    )


def seat_summaries(match: Match) -> tuple[SeatSummary, ...]:
    return tuple(
        [
            SeatSummary(
                seat.player.name,
                seat.bot,
                seat.player.external_id,
                seat.forfeited,
                seat.hinted,
                seat.time_left,
                seat.deadline,
                _public_options(seat.player, match.setup) if seat.player.options else (),
                seat.player.user_id,
                seat.player.reserved,
                seat.player.named_by,
            )
            for seat in match.seats
        ]
    )


def _public_options(player: log.Player, setup: log.Setup) -> tuple[tuple[str, str], ...]:
    return tuple(each for each in player.options.items() if each[0] not in setup.secret_options)
