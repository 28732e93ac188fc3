"""The daily deal, leaderboards, and ratings over time."""

import math
import re
from contextlib import aclosing, suppress
from datetime import date
from functools import partial

from turnhall.v1 import ranking_pb2 as pb
from turnhall_ruleset import Info
from turnhall_service.api import fields, updates
from turnhall_service.api.call import Call
from turnhall_service.api.handlers.user import user_message
from turnhall_service.api.players import ranked
from turnhall_service.core import log
from turnhall_service.core.access import role_of
from turnhall_service.core.creation import daily_plan
from turnhall_service.core.days import day_of
from turnhall_service.core.hashing import hashed
from turnhall_service.core.ratings import PROVISIONAL_GAMES, Result
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.users import User, id_key, id_of_key
from turnhall_service.fairness import in_slices
from turnhall_service.hall.watching import follow
from turnhall_service.jobs.counting import board_of
from turnhall_service.store.results import Standing
from turnhall_service.store.topics import results_topic

# The board's hash; how many came before, the place of the last of them, their id and their score.
_PAGE_TOKEN = re.compile(
    r"(\w+):(\d{1,9}):(\d{1,9}):([0-9a-f]{32}):(-?[\d.]+(?:e[-+]\d+)?)", re.ASCII
)


async def play_daily(call: Call, request: pb.PlayDailyRequest) -> pb.PlayDailyResponse:
    user, ruleset = call.user("the daily deal"), fields.ruleset(call, request.ruleset)
    _check_has_daily(ruleset.info)
    await ranked(call, user.player)
    secret = await call.directory.secret()
    plan = daily_plan(ruleset, user, day_of(call.clock.now().time), secret)
    snapshot = await call.lobby.play_daily(plan, user)
    return pb.PlayDailyResponse(
        match=call.update_message(snapshot, role_of(snapshot.match, user)).match
    )


def _check_has_daily(info: Info) -> None:
    if info.min_seats > 1:
        why = f"only a game for one seat has a daily deal, and {info.title} needs more"
        raise Refusal(Reason.BAD_PLAYERS, why)


async def list_rankings(call: Call, request: pb.ListRankingsRequest) -> pb.ListRankingsResponse:
    today, day = day_of(call.clock.now().time), ""
    games = [each.info.id for each in call.engine.rulesets]
    if not request.ruleset and (request.day or not request.user_id):
        raise fields.bad("the request needs a ruleset, unless it is for one user's ratings")
    if request.ruleset:
        info = fields.ruleset(call, request.ruleset).info
        if request.day:
            _check_has_daily(info)
        games, day = [info.id], _day(request.day or ("today" if info.max_seats == 1 else ""), today)
    boards = {board_of(game, day): game for game in games}
    if request.user_id:
        lines, token = await _lines_of(call, request.user_id, list(boards)), ""
    else:
        lines, token = await _page(
            call, next(iter(boards)), fields.page_size(request.page_size), request.page_token
        )

    answer = pb.ListRankingsResponse(next_page_token=token, day=day)
    async for place, standing, user in in_slices(lines):
        shown = answer.rankings.add(
            ruleset=boards[standing.board], place=place, games=standing.games
        )
        shown.user.CopyFrom(user_message(user, private=False))
        if day:
            shown.score, shown.match_id = standing.score, standing.match_id if day < today else ""
        else:
            shown.rating, shown.provisional = standing.score, standing.games < PROVISIONAL_GAMES
    return answer


def _day(given: str, today: str) -> str:
    if given in ("", "today"):
        return given and today
    with suppress(ValueError):
        return date.fromisoformat(given).isoformat()
    raise fields.bad(f'a day must be like "{today}", or "today"')


async def _lines_of(
    call: Call, user_id: str, boards: list[str]
) -> list[tuple[int, Standing, User]]:
    user = await call.directory.existing(user_id)
    found = await call.leaderboards.standings([(board, id_key(user_id)) for board in boards])
    return [
        (1 + await call.leaderboards.ahead_of(each.board, each.score), each, user)
        for each in sorted(found, key=lambda each: -each.score)
    ]


async def _page(
    call: Call, board: str, size: int, token: str
) -> tuple[list[tuple[int, Standing, User]], str]:
    """The token carries the count so far, so that a page costs the same however far down it is."""
    stamp, count, place, score, after = hashed(board)[:12], 0, 0, math.inf, None
    if token:
        with suppress(ValueError):
            if (parts := _PAGE_TOKEN.fullmatch(token)) and parts[1] == stamp:
                count, place, score = int(parts[2]), int(parts[3]), float(parts[5])
                after = score, id_key(parts[4])
        if after is None:
            raise fields.foreign_page_token()
    found, lines = await call.leaderboards.leaders(board, after, size + 1), []
    for standing, document in found[:size]:
        count += 1
        place, score = place if standing.score == score else count, standing.score
        lines.append((place, standing, log.decode(document, User)))
    more = len(found) > size
    return lines, f"{stamp}:{count}:{place}:{lines[-1][2].user_id}:{score!r}" if more else ""


async def list_rating_changes(
    call: Call, request: pb.ListRatingChangesRequest
) -> pb.ListRatingChangesResponse:
    if request.match_id:
        if request.ruleset or request.user_id or request.page_token:
            raise fields.bad("ask for a match's changes or for a user's history, and not both")
        found = await _made_by(call, request.match_id, fields.wait(request.wait))
        return pb.ListRatingChangesResponse(changes=[_change(each, True) for each in found])

    user_id = request.user_id or call.user("a history without a user_id").user_id
    board, size = (
        board_of(fields.ruleset(call, request.ruleset).info.id),
        fields.page_size(request.page_size),
    )
    await call.directory.existing(user_id)
    if not re.fullmatch("[0-9]{0,9}", request.page_token):
        raise fields.foreign_page_token()
    before = int(request.page_token or 10**9)
    found = await call.leaderboards.past_standings(board, id_key(user_id), before, size + 1)
    return pb.ListRatingChangesResponse(
        # Whoever knows a match's id may watch it.
        changes=[_change(each, call.speaks_for(user_id)) for each in found[:size]],
        next_page_token=str(found[size - 1].games) if len(found) > size else "",
    )


async def _made_by(call: Call, match_id: str, wait: float) -> list[Standing]:
    match = (await call.hall.history(match_id)).match
    call.hall.admit(match, call.caller)
    if not match.setup.settings.rated or (match.outcome and match.outcome.reason == "aborted"):
        return []
    counted, look = (
        call.topics[results_topic(match_id)],
        partial(call.leaderboards.standings_after, match_id),
    )
    async with aclosing(follow(call.hall, counted, look, first_wait=wait)) as pages:
        found = await anext(pages)
    seats = [id_key(seat.player.user_id) for seat in match.seats]
    return [each for key in seats for each in found if each.user_key == key]


def _change(standing: Standing, with_match_id: bool) -> pb.RatingChange:
    result = log.decode(standing.document, Result)
    return pb.RatingChange(
        user_id=id_of_key(standing.user_key),
        match_id=standing.match_id if with_match_id else "",
        time=updates.timestamp(result.time),
        rank=result.rank,
        rating_before=result.before.rating,
        rating=result.after.rating,
        games=standing.games,
        provisional=standing.games < PROVISIONAL_GAMES,
    )
