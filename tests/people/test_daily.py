import asyncio
from datetime import UTC, datetime

from tests.support.service import comes_true, over, reaches, refused

TODAY, TOMORROW = "2027-01-15", "2027-01-16"
"""The tests' clock starts at 08:00 on the first."""


async def roll(user, match_id, times):
    return [(await user.make_move(match_id, "roll")).match.board for _ in range(times)]


async def next_day(site, after=0):
    """Stay away until a moment after midnight, so that the time is an outage."""
    midnight = datetime.fromisoformat(TOMORROW).replace(tzinfo=UTC).timestamp()
    for each in site.services:
        each.time = round((midnight + after) * 1000)
    await site.restart()


async def test_everybody_gets_one_try_at_one_deal_which_is_secret_until_its_day_is_over(site):
    ann, bo = await site.guests("Ann", "Bo")
    phone = await site.as_user(ann.key, 1)
    hers, again, his = [
        each.match
        for each in await asyncio.gather(*(each.play_daily("count") for each in (ann, phone, bo)))
    ]
    assert hers == again
    assert (hers.day, hers.seat, hers.chosen_deal, hers.id != his.id) == (TODAY, 0, False, True)
    todays = await roll(ann, hers.id, 8)
    assert await roll(bo, his.id, 8) == todays
    assert (await ann.play_daily("count")).match.revision == 9
    for reason, call in [
        ("HINTS_FORBIDDEN", ann.suggest_move(hers.id)),
        ("OFFER_NOT_POSSIBLE", ann.make_offer(hers.id, "takeback")),
        ("HOST_REQUIRED", ann.delete_match(hers.id)),
    ]:
        with refused(reason):
            await call
    await ann.resign(hers.id)
    for reason, call in [
        ("OFFER_NOT_POSSIBLE", ann.make_offer(hers.id, "rematch")),
        ("NO_SPECTATORS", bo.get_match(hers.id)),
        ("NO_SPECTATORS", site.anybody.list_updates(hers.id)),
        ("NO_SPECTATORS", anext(site.anybody.watch_match(hers.id))),
        ("MATCH_NOT_OVER", ann.export_match(hers.id)),
        ("MATCH_NOT_OVER", site.operator.export_match(hers.id)),
    ]:
        with refused(reason):
            await call

    await next_day(site)
    with refused("MATCH_OVER"):
        await bo.make_move(his.id, "roll")
    assert "seed: " in (await site.anybody.export_match(hers.id)).record
    assert await roll(ann, (await ann.play_daily("count")).match.id, 8) != todays


async def test_a_try_ends_with_its_day_with_nobody_there(site):
    [ann] = await site.guests("Ann")
    await next_day(site, after=-3)
    match = (await ann.play_daily("count")).match
    assert match.lapse_time.ToDatetime() == datetime.fromisoformat(TOMORROW)
    await site.wait(3)
    assert (await reaches(site.anybody, match.id, over)).outcome.reason == "timeout"


async def test_the_leaderboard_goes_by_score_and_leads_to_the_games_once_the_day_is_over(site):
    ann, bo = await site.guests("Ann", "Bo")
    hers, his = [(await each.play_daily("count")).match for each in (ann, bo)]
    await ann.resign(hers.id)
    while not over(his):
        his = (await bo.make_move(his.id, "roll")).match

    async def lines(day):
        rankings = (await site.anybody.list_rankings("count", day=day)).rankings
        return [(each.user.name, each.score, each.match_id) for each in rankings]

    async def both_listed():
        return await lines("today") == [("Bo", 1, ""), ("Ann", 0, "")]

    await comes_true(both_listed)
    await next_day(site)
    assert await lines(TODAY) == [("Bo", 1, his.id), ("Ann", 0, hers.id)]
    assert await lines("today") == await lines("") == []
    assert (await ann.list_rankings("planet-blue")).day == TOMORROW
    with refused("BAD_FIELD", "a day must be like"):
        await lines("2027-02-30")


async def test_a_try_outlives_its_match_and_its_user(start_site, store, sign_in):
    site = await start_site(store, **sign_in.settings(open_lobby=False))
    ann, bo = [await site.as_user(sign_in.token(each, iat=None)) for each in ("ann", "bo")]
    await site.operator.delete_match((await ann.play_daily("count")).match.id)
    await bo.play_daily("count")
    await bo.forget_user()
    with refused("CREDENTIAL_INVALID", "forgotten"):
        await bo.get_user()
    for user in (ann, await site.as_user(sign_in.token("bo"))):
        with refused("DAILY_PLAYED"):
            await user.play_daily("count")
    with refused("BAD_PLAYERS", "only a game for one seat"):
        await ann.play_daily("starslide")
    with refused("BAD_PLAYERS", "only a game for one seat"):
        await ann.list_rankings("starslide", day="today")
    with refused("BAD_FIELD", "needs a ruleset"):
        await ann.list_rankings()


async def test_two_services_do_not_share_a_deal(start_site, tmp_path):
    deals = []
    for name in "ab":
        [ann] = await (await start_site(tmp_path / name)).guests("Ann")
        deals.append(await roll(ann, (await ann.play_daily("count")).match.id, 12))
    assert deals[0] != deals[1]
