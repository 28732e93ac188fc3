"""Finding a game, and a seat in it."""

import asyncio
import dataclasses

from msgspec.structs import replace

from turnhall.v1 import lobby_pb2 as pb
from turnhall_service.api import fields, updates
from turnhall_service.api.call import Call
from turnhall_service.api.players import caller_as_player, host_of, players_of, ranked, with_terms
from turnhall_service.api.rulesets import ruleset_message
from turnhall_service.api.summaries import in_listing
from turnhall_service.api.tokens import new_match, taken_seat
from turnhall_service.core import log
from turnhall_service.core.access import TokenDeriver, identify
from turnhall_service.core.commands.seating import Join, Leave
from turnhall_service.core.creation import Plan, options_of
from turnhall_service.core.hashing import hashed
from turnhall_service.core.log import Joined, Player, Settings
from turnhall_service.core.match import Status
from turnhall_service.core.names import LONGEST_ID, LONGEST_NAME
from turnhall_service.core.recording import LONGEST_SEED
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.fairness import in_slices
from turnhall_service.hall.hall import Answer
from turnhall_service.hall.summary import LONGEST_ABSENCE, Summary, tags
from turnhall_service.store.base import Query


async def list_rulesets(call: Call, request: pb.ListRulesetsRequest) -> pb.ListRulesetsResponse:
    rulesets = list(call.engine.rulesets)
    answer = pb.ListRulesetsResponse(rulesets=map(ruleset_message, rulesets))
    if request.with_scene:
        scenes = await asyncio.gather(*map(call.scenes.opening, rulesets))
        for shown, scene in zip(answer.rulesets, scenes, strict=True):
            if scene:
                shown.scene.ParseFromString(scene)
    return answer


async def create_match(call: Call, request: pb.CreateMatchRequest) -> pb.CreateMatchResponse:
    once = fields.store_wide_request_of(call, request)

    async def attempt() -> Answer:
        ruleset = fields.ruleset(call, request.ruleset)
        fields.check_seat_count(ruleset, len(request.players))
        plan = Plan(
            ruleset=ruleset,
            players=await players_of(call, request.players, ruleset, request.settings.rated),
            host=host_of(call),
            options=request.options,
            chosen_seed=fields.text(request.seed, "a seed", LONGEST_SEED),
            clock=fields.clock(request.clock),
            settings=fields.settings(request.settings),
            labels=fields.labels(request.labels),
        )
        return await call.lobby.create(await with_terms(call, plan), once)

    answer = await call.lobby.once(once, attempt)
    match, tokens, host_token = new_match(call, answer, once)
    setup = answer.snapshot.match.setup
    invite_code = TokenDeriver(once.id, setup.salt).invite_code
    invite_codes = map(invite_code, range(len(setup.invite_hashes)))
    return pb.CreateMatchResponse(
        match=match, tokens=tokens, host_token=host_token, invite_codes=invite_codes
    )


async def join_match(call: Call, request: pb.JoinMatchRequest) -> pb.JoinMatchResponse:
    once = fields.secret_request_of(request)
    player = Player()
    if call.caller.user or not request.validate_only:
        player = caller_as_player(call, request.name, request.external_id, request.options)
        if (await call.hall.room(request.match_id).history()).match.setup.settings.rated:
            player = await ranked(call, player)
    join = Join(
        player=player,
        request_id=once.id,
        seat=request.seat if request.HasField("seat") else None,
        invite_code=request.invite_code,
    )
    if request.validate_only:
        present = (await call.hall.history(request.match_id)).match
        seat = join.seat_for(present, identify(present, call.caller))
        return pb.JoinMatchResponse(seat=seat, ruleset=present.setup.ruleset)
    answer = await call.hall.submit(request.match_id, call.caller, join, once)
    seat = _seat_taken(answer)
    match, token = taken_seat(call, answer, once, seat)
    return pb.JoinMatchResponse(match=match, seat=seat, token=token)


async def quick_match(call: Call, request: pb.QuickMatchRequest) -> pb.QuickMatchResponse:
    once = fields.store_wide_request_of(call, request)

    async def attempt() -> Answer:
        ruleset, clock = fields.ruleset(call, request.ruleset), fields.clock(request.clock)
        seats = request.seats or ruleset.info.min_seats
        fields.check_seat_count(ruleset, seats)
        player = caller_as_player(call, request.name, request.external_id, request.seat_options)
        plan = Plan(
            ruleset=ruleset,
            players=[replace(player, while_present=request.while_present)]
            + [Player()] * (seats - 1),
            options=request.options,
            clock=clock,
            settings=replace(fields.settings(request.settings), no_hints=True),
            labels=fields.labels(request.labels),
        )
        plan = await with_terms(call, plan)
        return await call.lobby.quick_match(
            dataclasses.replace(plan, pool=_pool(request.pool, plan)), once
        )

    answer = await call.lobby.once(once, attempt)
    seat = _seat_taken(answer)
    match, token = taken_seat(call, answer, once, seat)
    return pb.QuickMatchResponse(match=match, seat=seat, token=token)


async def leave_match(call: Call, request: pb.LeaveMatchRequest) -> bytes:
    leave = Leave(request.seat if request.HasField("seat") else None)
    return await call.submit(request.match_id, leave, fields.request_of(request))


async def list_matches(call: Call, request: pb.ListMatchesRequest) -> pb.ListMatchesResponse:
    query, size = _query(call, request), fields.page_size(request.page_size)
    # The token carries a hash of its query, so that one from another query can be told.
    stamp = hashed(repr(query))[:12]
    before, _, stamped = request.page_token.partition(".")
    if request.page_token and not (stamped == stamp and before.isdecimal() and len(before) <= 18):
        raise fields.foreign_page_token()
    rows = await call.listings.search(query, int(before) if before else None, size + 1)
    found = [
        log.decode(row.summary, Summary) async for row in in_slices(rows[:size]) if row.summary
    ]
    now = call.clock.now()
    deserted = await _deserted(call, found, now.time) if query.listed_only else set()
    offered = (each for each in found if each.id not in deserted)
    return pb.ListMatchesResponse(
        matches=[in_listing(each, call.caller, now.downtime) async for each in in_slices(offered)],
        next_page_token=f"{rows[size - 1].number}.{stamp}" if len(rows) > size else "",
    )


async def _deserted(call: Call, tables: list[Summary], now: int) -> set[str]:
    """Only tables with users count: a program that knows of none may wait without watching."""
    return await call.presence.deserted(
        [
            table.id
            for table in tables
            if table.status is Status.WAITING
            and table.update_time + LONGEST_ABSENCE <= now
            and any(seat.user_id and not seat.reserved for seat in table.seats)
        ]
    )


def _seat_taken(answer: Answer) -> int:
    """Whoever opens a pool's table sits in seat 0."""
    act = answer.snapshot.match.entry.act
    return act.seat if isinstance(act, Joined) else 0


def _pool(given: str, plan: Plan) -> str:
    """Hash all that must be equal for two callers to share a table."""
    info = plan.ruleset.info
    if plan.settings.listed or plan.settings.invite_only:
        raise fields.bad("a quick match is found by its pool, and cannot be listed or invite-only")
    options = options_of(plan)
    for option in info.options:
        if option.secret and options[option.name] != option.default:
            why = f"a quick match cannot choose the deal, so leave out the option {option.name}"
            raise Refusal(Reason.BAD_OPTION, why)
    name = fields.text(given, "a pool's name", LONGEST_NAME, needed=True)
    terms: list[object] = [name, info.id, info.version, len(plan.players), options, plan.clock]
    # Left out where they are as they always were, so that tables which wait keep their hash.
    if plan.labels or plan.settings != Settings(no_hints=True):
        terms += [plan.settings, plan.labels]
    return hashed(log.encode(terms).decode())


def _query(call: Call, request: pb.ListMatchesRequest) -> Query:
    if request.player or request.player_to_move or request.labels:
        call.policy.check_operator(call.caller, "listing by player or label")
    statuses = {number: status for status, number in updates.STATUSES.items()}
    if request.status and request.status not in statuses:
        raise fields.bad(f"{request.status} is not a status")
    ids = [request.player_to_move, request.player]
    people = [Player(external_id=fields.text(each, "an external id", LONGEST_ID)) for each in ids]
    if request.mine:
        people.insert(0, call.user("listing one's own matches").player)
    return Query(
        listed_only=not (call.caller.operator or request.mine),
        ruleset=fields.text(request.ruleset, "a ruleset's id", LONGEST_ID).strip().casefold(),
        status=str(statuses.get(request.status, "")),
        tags=tags(people, fields.labels(request.labels)),
        mover=request.player_to_move,
    )
