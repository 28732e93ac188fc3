"""Puts finished matches on the leaderboards. A posting goes in the commit that counts it."""

from contextlib import suppress

from turnhall_service.core import log
from turnhall_service.core.ratings import Result, Skill, skills_after
from turnhall_service.core.results import ranks_of
from turnhall_service.core.users import id_key
from turnhall_service.hall.outbox import Notice
from turnhall_service.hall.summary import Summary
from turnhall_service.store.base import Conflict
from turnhall_service.store.results import Leaderboards, Posting, Standing

LEASE = 3000
_ATTEMPTS = 3


def board_of(ruleset: str, day: str = "") -> str:
    return f"{ruleset} {day}" if day else ruleset


async def count_results(boards: Leaderboards, postings: list[Posting]) -> None:
    """It conflicts if another replica has counted one of these, or another match of a player."""
    matches = [log.decode(each.document, Notice).summary for each in postings]
    wanted = {place for match in matches for place in _places(match) if place}
    for _ in range(_ATTEMPTS):
        latest = {(each.board, each.user_key): each for each in await boards.standings([*wanted])}
        new = []
        for match in matches:
            for standing in _standings_after(match, latest):
                latest[standing.board, standing.user_key] = standing
                new.append(standing)
        with suppress(Conflict):
            await boards.count(postings, new)
            return


def _places(match: Summary) -> list[tuple[str, str] | None]:
    """Return each seat's board and key. One who has been forgotten counts as a newcomer."""
    board = board_of(match.ruleset, match.day)
    return [(board, id_key(seat.user_id)) if seat.user_id else None for seat in match.seats]


def _standings_after(match: Summary, latest: dict[tuple[str, str], Standing]) -> list[Standing]:
    assert match.outcome is not None
    places, ranks = _places(match), ranks_of(match.outcome)
    earlier = [latest.get(place) if place else None for place in places]
    before = [log.decode(each.document, Result).after if each else Skill() for each in earlier]
    after = skills_after(match.outcome, before)
    return [
        Standing(
            *place,
            games=last.games + 1 if last else 1,
            score=match.outcome.scores[seat] if match.day else after[seat].rating,
            match_id=match.id,
            document=log.encode(Result(match.update_time, ranks[seat], before[seat], after[seat])),
        )
        for seat, (place, last) in enumerate(zip(places, earlier, strict=True))
        if place
    ]
