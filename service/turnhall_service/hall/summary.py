"""What is stored beside a match's log, so that listings and jobs need not replay it."""

import json
from collections.abc import Mapping, Sequence

from turnhall_service.core import log
from turnhall_service.core.log import Clock, Outcome, Player, Settings, Stored
from turnhall_service.core.match import Match, Status
from turnhall_service.core.users import Person, id_key, person_key
from turnhall_service.fairness import Account
from turnhall_service.hall.history import History
from turnhall_service.store.base import Write

LONGEST_ABSENCE = 10_000
"""The milliseconds for which a seat that is held `while_present` outlasts its player."""
VACATED = '["vacated"]'
"""The tag of a match that somebody left before each person's matches were noted."""
_DAY = 86_400_000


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
    lapse_at: int | None = None
    host: Player | None = None
    outcome: Outcome | None = None
    clock: Clock | None = None
    settings: Settings
    labels: dict[str, str]
    chosen_deal: bool = False
    create_time: int
    update_time: int


def first_write(history: History, payer: Account | None) -> Write:
    """Describe the write of a new match, with all that it has so far."""
    match = history.match
    return _write(match, match, list(history.documents), payer, findable=True, sequel=None)


def next_write(
    before: Match,
    match: Match,
    document: bytes,
    payer: Account | None,
    findable: bool = False,
    rematch: History | None = None,
) -> Write:
    """Describe the write of one more entry. If `findable`, its request id alone leads to it."""
    sequel = first_write(rematch, payer) if rematch else None
    return _write(before, match, [document], payer, findable, sequel)


def _write(
    before: Match,
    match: Match,
    documents: list[bytes],
    payer: Account | None,
    findable: bool,
    sequel: Write | None,
) -> Write:
    setup, entry = match.setup, match.entry
    first = match.revision + 1 - len(documents)
    players = [seat.player for seat in match.seats]
    reseated = first == 0 or isinstance(entry.act, log.Joined | log.Left | log.Started | log.Forgot)
    people = [*players, setup.host] if setup.host else players
    # Whoever has just left is told so in their feed.
    told = [*people, *(seat.player for seat in before.seats)] if reseated else people
    newcomers = (
        people if first == 0 else [entry.act.player] if isinstance(entry.act, log.Joined) else []
    )
    return Write(
        match_id=match.id,
        first=first,
        documents=documents,
        summary=log.encode(summarise(match)),
        status=match.status,
        ruleset=setup.ruleset,
        update_time=entry.at.time,
        listed=setup.settings.listed,
        movers=[
            players[seat].external_id
            for seat in match.to_move
            if players[seat].external_id and not match.seats[seat].bot_in_charge
        ],
        tags=tags(people, setup.labels) if reseated else None,
        pool=setup.pool if setup.pool and match.status is Status.WAITING else None,
        timeout_due_at=_timeout_due_at(match),
        bot_due_at=_bot_due_at(match, payer) if match.bots_to_move else None,
        downtime=entry.at.downtime,
        request_key=entry.receipt.key if entry.receipt and findable else None,
        sequel=sequel,
        readers=[person_key(each) for each in told if each.user_id or each.external_id],
        needed_keys=[id_key(each.user_id) for each in newcomers if each.user_id],
    )


def _timeout_due_at(match: Match) -> int | None:
    """A table with a seat that is held `while_present` stays due, and so is looked at often."""
    if match.start_time is None and match.outcome is None:
        held = [seat.taken_time for seat in match.seats if seat.player.while_present]
        if held:
            return min(held) + LONGEST_ABSENCE
    return match.due_at


def _bot_due_at(match: Match, payer: Account | None) -> int:
    """Bots' turns are claimed oldest first, so a time in the past is a place in their queue.

    A table at which a person waits comes first. Then each caller's turns stand back by as long as
    that caller's bots have thought lately, which is never as much as a day.
    """
    bot = match.seats[match.bots_to_move[0]].bot_in_charge
    seconds = match.description.bot_seconds.get(bot, 0) if match.description else 0
    ahead = payer.pay_for_bot(seconds) if payer else 0
    awaited = any(not seat.bot_in_charge for seat in match.seats)
    return match.entry.at.on_clocks - (2 if awaited else 1) * _DAY + round(ahead * 1000)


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
            )
            for seat in match.seats
        ]
    )


def _public_options(player: log.Player, setup: log.Setup) -> tuple[tuple[str, str], ...]:
    return tuple(each for each in player.options.items() if each[0] not in setup.secret_options)
