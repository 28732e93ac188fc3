"""What a revision leaves in the outbox, for ratings and webhooks to read when they can."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from turnhall_service.core import log
from turnhall_service.core.forgetting import FORMER_PLAYER, text_without
from turnhall_service.core.log import Player, Stored
from turnhall_service.core.match import Match, display_name
from turnhall_service.core.users import Person, same_person
from turnhall_service.hall.summary import Summary
from turnhall_service.store.results import Posting, Queue

_FINISHED = "match.finished"


class Notice(Stored, frozen=True):
    """It holds all that its reader needs, since the match may be deleted first."""

    type: str
    seat: int | None
    summary: Summary


def postings(before: Match, after: Match, summary: bytes, webhooks: bool) -> list[Posting]:
    posted = []
    if webhooks:
        posted += [(Queue.WEBHOOKS, *happening) for happening in _happenings(before, after)]
    outcome, setup = after.entry.outcome, after.setup
    if (
        outcome
        and (setup.settings.rated or setup.day)
        and not isinstance(after.entry.act, log.Aborted)
    ):
        posted.append((Queue.RESULTS, _FINISHED, None))
    return [
        Posting(
            id=f"{setup.id}_{after.revision}_{number}",
            queue=queue.value,
            match_id=setup.id,
            due_at=after.entry.at.on_clocks,
            document=log.encode({"type": kind, "seat": seat, "summary": msgspec.Raw(summary)}),
        )
        for number, (queue, kind, seat) in enumerate(posted)
    ]


def _happenings(before: Match, after: Match) -> Iterator[tuple[str, int | None]]:
    if not before.revision and any(seat.player.reserved for seat in after.seats):
        challengers = (number for number, seat in enumerate(after.seats) if seat.player.person)
        yield "challenge.made", next(challengers, None)
    if before.start_time is None and after.start_time is not None:
        yield "match.started", None
    for seat in after.to_move:
        if after.seats[seat].waited_since > before.revision:
            yield "turn.started", seat
    if isinstance(act := after.entry.act, log.Offered):
        yield "offer.made", act.seat
    if after.entry.outcome:
        yield _FINISHED, None


def mention_of(person: Person) -> bytes:
    """Return bytes that are in each notice which names this person."""
    return log.encode(person.external_id or person.user_id)


def notice_without(document: bytes, person: Person) -> bytes:
    """The others at the table keep their result, and the app still hears of it."""
    notice = log.decode(document, Notice)
    summary = notice.summary
    if summary.host and same_person(summary.host, person):
        summary = replace(summary, host=None)
    if gone := {number for number, seat in enumerate(summary.seats) if same_person(seat, person)}:
        names = [display_name(Player(s.name, s.bot), n) for n, s in enumerate(summary.seats)]
        if outcome := summary.outcome:
            outcome = replace(outcome, text=text_without(outcome.text, names, gone))
        seats = tuple(
            replace(seat, name=FORMER_PLAYER, user_id="", external_id="")
            if number in gone
            else seat
            for number, seat in enumerate(summary.seats)
        )
        summary = replace(summary, seats=seats, outcome=outcome)
    return document if summary is notice.summary else log.encode(replace(notice, summary=summary))
