"""Says what the store must keep for a change to a match."""

import json
from collections.abc import Mapping, Sequence

from turnhall_service.core import clocks, log
from turnhall_service.core.log import Entry
from turnhall_service.core.match import Match, Status
from turnhall_service.core.summary import summarise
from turnhall_service.store.base import Write


def write_of(
    match: Match,
    entries: Sequence[Entry],
    request_key: str | None = None,
    sequel: Match | None = None,
) -> Write:
    """Describe the write of a match's latest entries. With the first goes the set-up."""
    setup, is_new = match.setup, entries[0].revision == 1
    players = [seat.player for seat in match.seats]
    reseated = is_new or isinstance(match.entry.act, log.Joined | log.Left)
    return Write(
        match_id=match.id,
        first=0 if is_new else entries[0].revision,
        documents=[log.encode(document) for document in ([setup, *entries] if is_new else entries)],
        summary=log.encode(summarise(match)),
        status=match.status,
        ruleset=setup.ruleset,
        update_time=match.entry.at.time,
        listed=setup.settings.listed,
        movers=[
            players[seat].external_id
            for seat in match.to_move
            if players[seat].external_id and not match.seats[seat].bot
        ],
        tags=tags([player.external_id for player in players], setup.labels) if reseated else None,
        pool=setup.pool if setup.pool and match.status is Status.WAITING else None,
        timeout_due_at=clocks.next_deadline(match),
        bot_due_at=match.entry.at.on_clocks if match.bots_to_move else None,
        request_key=request_key,
        sequel=write_of(sequel, [sequel.entry]) if sequel else None,
    )


def tags(external_ids: Sequence[str], labels: Mapping[str, str]) -> list[str]:
    """Spell players and labels so that none can pass for another. Tags are stored."""
    facts = [["player", external_id] for external_id in external_ids if external_id]
    facts += [["label", name, value] for name, value in sorted(labels.items())]
    return [json.dumps(fact) for fact in facts]
