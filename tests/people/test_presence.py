import asyncio

from tests.support.service import comes_true, next_of, reaches, refused
from turnhall import Settings


async def sees(stream, seats):
    await next_of(stream, lambda each: each.HasField("presence") and each.presence.seats == seats)


async def are_there(client, match_id, seats):
    async def agrees():
        return (await client.get_match(match_id, with_presence=True)).presence.seats == seats

    await comes_true(agrees)


async def test_players_see_who_has_a_stream_or_a_long_poll_and_it_makes_no_revision(site):
    ann, bo, cy = await site.guests("Ann", "Bo", "Cy")
    match_id = (await ann.create_match("count", [ann.user, bo.user])).match.id
    hers, his, spectators = (
        ann.watch_match(match_id, with_presence=True),
        bo.watch_match(match_id),
        cy.watch_match(match_id),
    )
    await anext(his), await anext(spectators)
    await sees(hers, [0])
    await bo.join_match(match_id)
    await next_of(his)
    await sees(hers, [0, 1])
    await his.aclose()
    await sees(hers, [0])

    poll = asyncio.create_task(bo.list_updates(match_id, after_revision=2, wait=60))
    await sees(hers, [0, 1])
    await ann.make_move(match_id, "add 1")
    assert (await poll).latest_revision == 3
    await are_there(ann, match_id, [0, 1])
    await site.wait(2)
    await are_there(ann, match_id, [0])

    await site.restart()
    resuming = asyncio.create_task(next_of(hers, lambda each: each.match.revision == 4))
    await are_there(bo, match_id, [0])
    await bo.make_move(match_id, "add 1")
    await resuming
    await hers.aclose(), await spectators.aclose()


async def test_those_at_a_replica_that_falls_silent_are_gone(start_site, postgres, monkeypatch):
    site = await start_site(postgres.new_database())
    ann, bo = await site.guests("Ann", "Bo")
    match_id = (await bo.create_match("count", [bo.user, "Cy"])).match.id
    await anext(stream := bo.watch_match(match_id))
    await are_there(ann, match_id, [0])
    with monkeypatch.context() as frozen:
        frozen.setattr(site.services[1].server.store, "report", lambda _: asyncio.sleep(0, True))
        await site.wait(6)
        await are_there(ann, match_id, [])
    await are_there(ann, match_id, [0])
    await stream.aclose()


async def test_nobody_is_paired_with_an_absent_player_or_with_themself(site):
    ann, bo, cy = await site.guests("Ann", "Bo", "Cy")
    gone = await ann.quick_match("club", "count", seats=2, while_present=True)
    with refused("ALREADY_SEATED"):
        await (await site.as_user(ann.key, 1)).quick_match(
            "club", "count", seats=2, while_present=True
        )
    await anext(stream := ann.watch_match(gone.match.id))
    await are_there(bo, gone.match.id, [0])
    await stream.aclose()
    await are_there(bo, gone.match.id, [])

    waiting = await bo.quick_match("club", "count", seats=2, while_present=True)
    assert [each.name for each in waiting.match.players] == ["Bo", ""]
    await anext(stream := bo.watch_match(waiting.match.id))
    await are_there(cy, waiting.match.id, [0])
    await site.wait(40)
    assert [
        each.name for each in (await cy.quick_match("club", "count", seats=2)).match.players
    ] == [
        "Bo",
        "Cy",
    ]
    await stream.aclose()


async def test_a_seat_is_given_up_after_ten_seconds_of_absence_only_if_that_was_asked(site):
    hall = site.anybody
    kept = await hall.quick_match("post", "count", "Bo", seats=2)
    held = await hall.quick_match("club", "count", "Ann", seats=2, while_present=True)
    await site.restart()
    await site.wait(9)
    await site.services[0].server.lobby.unseat_absent(
        (await site.services[0].server.hall.history(held.match.id)).match, 10_000
    )
    assert (await hall.get_match(held.match.id)).match.players[0].name == "Ann"
    await site.wait(1)
    await reaches(hall, held.match.id, lambda match: match.players[0].open)
    with refused("TOKEN_INVALID"):
        await hall.get_match(held.match.id, token=held.token)
    assert (await hall.quick_match("post", "count", "Cy", seats=2)).match.id == kept.match.id


async def test_a_listed_table_is_not_offered_while_its_users_are_away(site):
    ann, bo = await site.guests("Ann", "Bo")
    listed = Settings(listed=True)
    hers = (await ann.create_match("count", [ann.user, None], settings=listed)).match.id
    programs = (await site.anybody.create_match("count", ["Cy", None], settings=listed)).match.id

    async def offered():
        return [each.id for each in (await bo.list_matches()).matches]

    assert await offered() == [programs, hers]
    await site.wait(10)
    assert await offered() == [programs]
    assert len((await ann.list_matches(mine=True)).matches) == 1
    await anext(stream := ann.watch_match(hers))
    await are_there(bo, hers, [0])
    assert await offered() == [programs, hers]
    await stream.aclose()
