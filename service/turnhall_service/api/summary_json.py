"""The operator's `MatchSummary` as protobuf's JSON would have it, for a webhook's body.

To go through the message takes 115 µs, a tenth of a move, and this takes a sixth of that.
A test holds the two to the same result, field by field.
"""

import time
from functools import lru_cache
from typing import Any

from google.protobuf.json_format import MessageToDict
from msgspec.structs import asdict

from turnhall_service.api.summaries import deadline_of
from turnhall_service.api.updates import settings_message
from turnhall_service.core.log import Clock, Outcome, Settings
from turnhall_service.core.match import Offer
from turnhall_service.core.results import ranks_of
from turnhall_service.hall.summary import SeatSummary, Summary


def summary_json(stored: Summary, downtime: int) -> dict[str, Any]:
    deadline = deadline_of(stored, downtime)
    shown = _without_defaults(
        id=stored.id,
        revision=stored.revision,
        status=f"MATCH_STATUS_{stored.status.upper()}",
        ruleset=stored.ruleset,
        players=[_player(seat, stored.clock, downtime) for seat in stored.seats],
        options=stored.options,
        toMove=stored.to_move or stored.secretly_to_move,
        toMoveSince=stored.to_move_since,
        deadline=deadline and _timestamp(deadline),
        outcome=stored.outcome and _outcome(stored.outcome),
        clock=stored.clock and _clock(stored.clock),
        labels=stored.labels,
        createTime=_timestamp(stored.create_time),
        updateTime=_timestamp(stored.update_time),
        chosenDeal=stored.chosen_deal,
        offers=stored.offers and [_offer(offer) for offer in stored.offers],
        rematchId=stored.rematch_id,
        day=stored.day,
    )
    shown["settings"] = _settings(stored.settings)
    return shown


def _player(seat: SeatSummary, clock: Clock | None, downtime: int) -> dict[str, Any]:
    return _without_defaults(
        name=seat.name,
        bot=seat.bot,
        externalId=seat.external_id,
        userId=seat.user_id,
        open=not (seat.name or seat.bot or seat.reserved),
        reserved=seat.reserved,
        forfeited=seat.forfeited,
        hinted=seat.hinted,
        timeLeft=clock and _duration(seat.time_left),
        deadline=seat.deadline and _timestamp(seat.deadline + downtime),
        options=dict(seat.options),
    )


def _outcome(outcome: Outcome) -> dict[str, Any]:
    return _without_defaults(**asdict(outcome) | {"ranks": ranks_of(outcome)})


def _offer(offer: Offer) -> dict[str, Any]:
    return _without_defaults(
        kind=f"OFFER_KIND_{offer.kind.name}",
        seat=offer.seat,
        revision=offer.revision,
        waitingFor=offer.waiting_for,
    )


def _clock(clock: Clock) -> dict[str, Any]:
    if clock.per_move:
        return {"perMove": _duration(clock.initial)}
    return {"bank": {"initial": _duration(clock.initial), "increment": _duration(clock.increment)}}


@lru_cache(256)
def _settings(settings: Settings) -> dict[str, Any]:
    return MessageToDict(settings_message(settings))


def _without_defaults(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _timestamp(milliseconds: int) -> str:
    return f"{_second(milliseconds // 1000)}{_fraction(milliseconds)}Z"


@lru_cache(1024)
def _second(since_1970: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(since_1970))


def _duration(milliseconds: int) -> str:
    return f"{milliseconds // 1000}{_fraction(milliseconds)}s"


def _fraction(milliseconds: int) -> str:
    return f".{milliseconds % 1000:03}" if milliseconds % 1000 else ""
