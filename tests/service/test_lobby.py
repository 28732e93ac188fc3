"""Listings, quick matches, invites, and what the host may do."""

import asyncio
import secrets
from collections import Counter

from tests.support.service import play, reaches, refused
from turnhall import MatchStatus, Settings, per_move

LISTED = Settings(listed=True)


async def test_listing_pages_through_only_the_listed_matches_newest_first(service):
    ids = []
    for _ in range(5):
        ids += [
            (await service.client.create_match("count", ["Ann", None], settings=LISTED)).match.id
        ]
        await service.client.create_match("count", ["Unlisted", None])
    first = await service.client.list_matches(page_size=3)
    client = await service.restart()
    await client.create_match("count", ["Latecomer"], settings=LISTED)
    second = await client.list_matches(page_size=3, page_token=first.next_page_token)
    assert [match.id for match in [*first.matches, *second.matches]] == ids[::-1]
    assert not second.next_page_token

    await client.join_match(ids[0], "Bo")
    assert len((await client.list_matches(status="waiting", ruleset="Count")).matches) == 4
    assert not (await client.list_matches(ruleset="starslide")).matches
    for token in (first.next_page_token, "nonsense"):
        with refused("BAD_PAGE_TOKEN"):
            await client.list_matches(status="waiting", page_token=token)


async def test_a_crowd_that_asks_at_once_fills_whole_tables(service):
    ask = service.client.quick_match
    seats = await asyncio.gather(*(ask("club", "count", f"P{n}", seats=3) for n in range(21)))
    assert list(Counter(seat.match.id for seat in seats).values()) == [3] * 7
    assert len({(seat.match.id, seat.seat) for seat in seats if seat.token}) == 21


async def test_a_quick_match_waits_through_a_restart_and_is_safe_to_repeat(service):
    ids = {name: secrets.token_hex(16) for name in ("Ann", "Bo")}

    async def ask(name):
        return await service.client.quick_match("club", "starslide", name, request_id=ids[name])

    ann = await ask("Ann")
    await service.restart()
    bo = await ask("Bo")
    assert (bo.match.id, bo.match.status) == (ann.match.id, MatchStatus.MATCH_STATUS_PLAYING)
    await service.restart()
    assert (await ask("Ann"), await ask("Bo")) == (ann, bo)


async def test_a_quick_match_joins_only_a_table_that_fits(client):
    first = await client.quick_match("club", "starslide", "Ann", external_id="u1")
    for more in [{"seats": 3}, {"options": {"move_limit": 9}}, {"clock": per_move(9)}]:
        assert (await client.quick_match("club", "starslide", "Bo", **more)).seat == 0
    assert (await client.quick_match("pub", "starslide", "Bo")).seat == 0
    with refused("ALREADY_SEATED"):
        await client.quick_match("club", "starslide", "Ann again", external_id="u1")
    with refused("BAD_OPTION", "cannot choose the deal"):
        await client.quick_match("club", "planet-blue", "Bo", options={"deck": "GB" * 18})
    same = await client.quick_match("club", "starslide", "Bo", options={"MOVE_LIMIT": "200"})
    assert same.match.id == first.match.id


async def test_an_invite_code_opens_its_own_seat_only(service):
    settings = Settings(invite_only=True)
    made = await service.client.create_match("count", [None] * 3, settings=settings)
    client, codes = await service.restart(), made.invite_codes
    for more in [{}, {"invite_code": "guess"}, {"invite_code": codes[1], "seat": 2}]:
        with refused("INVITE_REQUIRED"):
            await client.join_match(made.match.id, "Eve", **more)
    assert (await client.join_match(made.match.id, "Bo", invite_code=codes[1])).seat == 1
    with refused("SEAT_TAKEN"):
        await client.join_match(made.match.id, "Eve", invite_code=codes[1])
    assert (await client.join_match(made.match.id, "Ann", token=made.host_token)).seat == 0


async def test_a_match_without_spectators_refuses_every_look(client):
    made = await client.create_match("count", ["Ann"], settings=Settings(no_spectators=True))
    await client.resign(made.match.id, token=made.tokens[0])
    for look in (client.get_match, client.list_updates, client.export_match):
        with refused("NO_SPECTATORS"):
            await look(made.match.id)
        await look(made.match.id, token=made.host_token)
    with refused("NO_SPECTATORS"):
        await anext(client.watch_match(made.match.id))


async def test_leaving_frees_the_seat_and_revokes_the_token(service):
    made = await service.client.create_match("count", ["Ann", None])
    match_id, ann = made.match.id, made.tokens[0]
    left = await service.client.leave_match(match_id, token=ann, request_id="1")
    client = await service.restart()
    assert await client.leave_match(match_id, token=ann, request_id="1") == left
    with refused("TOKEN_INVALID"):
        await client.get_match(match_id, token=ann)
    assert (await client.join_match(match_id, "Bo")).seat == 0
    cy = await client.join_match(match_id, "Cy")
    with refused("ALREADY_STARTED"):
        await client.leave_match(match_id, token=cy.token)


async def test_replacing_a_token_ends_the_old_ones_stream(service):
    made = await service.client.create_match("count", ["Ann"])
    stream = service.client.watch_match(made.match.id, token=made.tokens[0])
    await anext(stream)
    new = await service.client.replace_token(made.match.id, 0, token=made.host_token)
    with refused("TOKEN_INVALID"):
        await anext(stream)
    await (await service.restart()).make_move(made.match.id, "add 1", token=new.token)


async def test_the_host_fills_a_seat_with_a_bot_and_aborts(service):
    made = await service.client.create_match("count", ["Ann", None])
    match_id, host = made.match.id, made.host_token
    with refused("SEAT_HAS_NO_TOKEN", "open"):
        await service.client.replace_token(match_id, 1, token=host)
    await service.client.seat_bot(match_id, "Random", token=host)
    client = await service.restart()
    await play(client, made, "add 1")
    await reaches(client, match_id, lambda match: match.revision == 4)
    outcome = (await client.abort_match(match_id, token=host)).match.outcome
    assert (outcome.reason, list(outcome.winners), outcome.draw) == ("aborted", [], False)


async def test_deleting_a_match_ends_its_streams_and_its_listing(service):
    made = await service.client.create_match("count", ["Ann"], settings=LISTED)
    stream = service.client.watch_match(made.match.id)
    await anext(stream)
    await service.client.delete_match(made.match.id, token=made.host_token)
    with refused("MATCH_NOT_FOUND"):
        await anext(stream)
    client = await service.restart()
    with refused("MATCH_NOT_FOUND"):
        await client.get_match(made.match.id)
    assert not (await client.list_matches()).matches


async def test_only_the_host_manages_a_match(client):
    made = await client.create_match("count", ["Ann", None])
    for reason, token in [("TOKEN_MISSING", ""), ("HOST_REQUIRED", made.tokens[0])]:
        for call in (client.seat_bot, client.abort_match, client.delete_match):
            with refused(reason):
                await call(made.match.id, token=token)
        with refused(reason):
            await client.replace_token(made.match.id, 0, token=token)


async def test_a_join_that_only_validates_is_refused_like_a_real_one_and_seats_nobody(client):
    settings = Settings(invite_only=True, no_spectators=True)
    made = await client.create_match("count", ["Ann", None, None], settings=settings)

    def check(code):
        return client.join_match(made.match.id, "", invite_code=code, validate_only=True)

    answer = await check(made.invite_codes[2])
    assert (answer.seat, answer.token, answer.HasField("match")) == (2, "", False)
    assert answer.ruleset == "count"
    with refused("SEAT_TAKEN"):
        await check(made.invite_codes[0])
    with refused("INVITE_REQUIRED"):
        await check("a guess")
    assert (await client.get_match(made.match.id, token=made.host_token)).match.revision == 1
