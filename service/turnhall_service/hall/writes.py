"""Describes to the store all that follows from a revision, to be committed with its entry."""

from dataclasses import dataclass

from turnhall_service.core import log
from turnhall_service.core.days import DAY
from turnhall_service.core.match import Match, Status
from turnhall_service.core.table import blank
from turnhall_service.core.users import id_key, person_key
from turnhall_service.fairness import Account
from turnhall_service.hall.history import History
from turnhall_service.hall.outbox import postings
from turnhall_service.hall.summary import LONGEST_ABSENCE, summarise, tags
from turnhall_service.store.base import Write


@dataclass(frozen=True, slots=True)
class Writes:
    webhooks: bool
    """Whether anybody is to be told."""

    def first(self, history: History, payer: Account | None) -> Write:
        """Describe the write of a new match, with all that it has so far."""
        match, documents = history.match, list(history.documents)
        return self._write(blank(match.setup, None), match, documents, payer, True, None)

    def next(
        self,
        before: Match,
        match: Match,
        document: bytes,
        payer: Account | None,
        findable: bool = False,
        rematch: History | None = None,
    ) -> Write:
        """Describe the write of one more entry. If `findable`, its request id alone leads to it."""
        sequel = self.first(rematch, payer) if rematch else None
        return self._write(before, match, [document], payer, findable, sequel)

    def _write(
        self,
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
        reseated = first == 0 or isinstance(
            entry.act, log.Joined | log.Left | log.Started | log.Forgot
        )
        people = [*players, setup.host] if setup.host else players
        # Whoever has just left is told so in their feed.
        told = [*people, *(seat.player for seat in before.seats)] if reseated else people
        joiners = [entry.act.player] if isinstance(entry.act, log.Joined) else []
        newcomers = people if first == 0 else joiners
        summary = log.encode(summarise(match))
        return Write(
            match_id=match.id,
            first=first,
            documents=documents,
            summary=summary,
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
            outbox=postings(before, match, summary, self.webhooks),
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
    return match.entry.at.on_clocks - (2 if awaited else 1) * DAY + round(ahead * 1000)
