"""What is stored beside a match's log, so that listings and workers need not replay it."""

from turnhall_service.core.log import Clock, Outcome, Settings, Stored
from turnhall_service.core.match import Match, Status


class SeatSummary(Stored, frozen=True):
    name: str = ""
    bot: str = ""
    external_id: str = ""
    forfeited: bool = False
    hinted: bool = False
    time_left: int = 0
    deadline: int | None = None


class Summary(Stored, frozen=True, kw_only=True):
    id: str
    revision: int
    status: Status
    ruleset: str
    seats: tuple[SeatSummary, ...]
    options: dict[str, str]
    to_move: tuple[int, ...]
    outcome: Outcome | None = None
    clock: Clock | None = None
    settings: Settings
    labels: dict[str, str]
    chosen_deal: bool = False
    create_time: int
    update_time: int


def summarise(match: Match) -> Summary:
    setup = match.setup
    return Summary(
        id=setup.id,
        revision=match.revision,
        status=match.status,
        ruleset=setup.ruleset,
        seats=seat_summaries(match),
        options=setup.public_options,
        to_move=match.to_move,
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
            )
            for seat in match.seats
        ]
    )
