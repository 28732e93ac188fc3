import asyncio
import itertools
import random

import pytest

from tests.support.service import KEY, comes_true, refused
from turnhall import Player, Settings, bot
from turnhall_service.api.admission import Policy
from turnhall_service.core.log import Outcome
from turnhall_service.core.ratings import Skill, skills_after
from turnhall_service.jobs import counting

RATED = Settings(rated=True)


async def beats(winner, loser, game="count"):
    """Play a rated challenge, and return its id."""
    match_id = (await winner.create_match(game, [winner.user, loser.user], settings=RATED)).match.id
    await loser.join_match(match_id)
    await loser.resign(match_id)
    return match_id


async def changes_of(client, match_id):
    return (await client.list_rating_changes(match_id, wait=60)).changes


async def board(client, **query):
    rankings = (await client.list_rankings("count", **query)).rankings
    return [(each.place, each.user.name, each.games) for each in rankings]


async def test_a_rated_quick_match_has_its_terms_and_each_player_sees_the_change(site):
    ann, bo, cy = await site.guests("Ann", "Bo", "Cy")
    first = await ann.quick_match("club", "count", seats=2, settings=RATED)
    assert (await cy.quick_match("club", "count", seats=2)).seat == 0
    match = (await bo.quick_match("club", "count", seats=2, settings=RATED)).match
    assert match.id == first.match.id
    assert (match.settings.no_hints, match.settings.no_takebacks) == (True, True)
    assert match.clock.per_move.seconds == 3 * 86_400
    awaited = asyncio.create_task(changes_of(bo, match.id))
    await ann.resign(match.id)
    lost, won = await awaited
    assert (lost.user_id, lost.rank, won.user_id, won.rank) == (ann.user.id, 2, bo.user.id, 1)
    assert lost.rating < lost.rating_before == 1500 == won.rating_before < won.rating

    await site.restart()
    best, last = (await site.anybody.list_rankings("count")).rankings
    assert (best.user.name, best.rating, best.games, best.provisional) == (
        "Bo",
        won.rating,
        1,
        True,
    )
    assert list((await cy.list_rankings(user_id=ann.user.id)).rankings) == [last]
    assert not (await cy.list_rankings("count", user_id=cy.user.id)).rankings


async def test_each_match_counts_once_however_many_end_together_and_an_aborted_one_never(site):
    ann, bo = await site.guests("Ann", "Bo")
    aborted = (await ann.create_match("count", [ann.user, bo.user], settings=RATED)).match.id
    await bo.join_match(aborted)
    await site.operator.abort_match(aborted)
    await ann.resign((await ann.create_match("count", [ann.user, "Unrated"])).match.id)

    async def play_and_delete(winner, loser):
        await site.operator.delete_match(await beats(winner, loser))

    await asyncio.gather(*(play_and_delete(*pair) for pair in [(ann, bo), (bo, ann)] * 6))

    async def all_counted():
        await site.wait(3)
        return not await site.services[0].server.store.postings_with(b"summary")

    await comes_true(all_counted)
    assert [each.games for each in (await ann.list_rankings("count")).rankings] == [12, 12]
    assert not await changes_of(ann, aborted)

    first = await ann.list_rating_changes(ruleset="count", page_size=7)
    rest = await ann.list_rating_changes(ruleset="count", page_token=first.next_page_token)
    history = [*first.changes, *rest.changes]
    assert [(each.games, each.provisional) for each in history] == [
        (n, n < 10) for n in range(12, 0, -1)
    ]
    assert all(new.rating_before == old.rating for new, old in itertools.pairwise(history))
    assert len({each.match_id for each in history}) == 12
    seen_by_bo = (await bo.list_rating_changes(ruleset="count", user_id=ann.user.id)).changes
    assert {each.match_id for each in seen_by_bo} == {""}


async def test_a_result_outlasts_a_server_that_dies_before_or_after_counting_it(site, monkeypatch):
    ann, bo = await site.guests("Ann", "Bo")
    taken = asyncio.Queue()
    with monkeypatch.context() as dying:
        dying.setattr(counting, "count_results", lambda _, postings: taken.put(postings))
        await site.restart()
        match_id = await beats(ann, bo)
        postings = await taken.get()
    await site.restart()
    await site.wait(3)
    await changes_of(ann, match_id)
    await counting.count_results(site.services[0].server.store, postings)
    assert await board(ann) == [(1, "Ann", 1), (2, "Bo", 1)]


async def test_a_leaderboard_is_paged_ties_share_a_place_and_a_forgotten_user_leaves_it(site):
    users = await site.guests(*"ABCDEF")
    for winner, loser in zip(users[:3], users[3:], strict=True):
        await changes_of(winner, await beats(winner, loser))
    lines, token = [], ""
    for _ in range(3):
        page = await site.anybody.list_rankings("count", page_size=2, page_token=token)
        lines, token = [*lines, *page.rankings], page.next_page_token
        if token:
            with refused("BAD_PAGE_TOKEN"):
                await site.anybody.list_rankings("market", page_token=token)
    assert ([each.place for each in lines], token) == ([1, 1, 1, 4, 4, 4], "")
    assert await board(site.anybody, user_id=users[4].user.id) == [(4, "E", 1)]

    running = (
        await users[0].create_match("count", [users[0].user, users[3].user], settings=RATED)
    ).match.id
    await users[3].join_match(running)
    await users[0].forget_user()
    [gained] = await changes_of(users[3], running)
    assert gained.rating > gained.rating_before
    assert sorted(name for _, name, _ in await board(site.anybody)) == list("BCDEF")
    assert not await site.services[0].server.store.past_standings(
        "count", f"id:{users[0].user.id}", 9, 9
    )


async def test_what_cannot_be_rated_is_refused_with_the_reason(small_site):
    (ann, bo), anybody = await small_site.guests("Ann", "Bo"), small_site.anybody
    pair = [ann.user, bo.user]
    for reason, saying, game, players, more in [
        ("BAD_PLAYERS", "a bot", "count", [ann.user, bot()], {}),
        ("BAD_PLAYERS", "anonymous", "count", [ann.user, "Bo"], {}),
        ("BAD_PLAYERS", "only one seat", "count", [ann.user, ann.user], {}),
        ("BAD_PLAYERS", "two seats", "count", [ann.user], {}),
        ("BAD_FIELD", "chosen deal", "count", pair, {"seed": "x"}),
        ("BAD_OPTION", "chosen deal", "vigil", pair, {"options": {"spy": 1}}),
        ("BAD_OPTION", "default options", "count", pair, {"options": {"goal": 5}}),
    ]:
        with refused(reason, saying):
            await ann.create_match(game, players, settings=RATED, **more)
    with refused("BAD_FIELD", "cannot be rated"):
        await ann.import_match("ruleset: count\nseats: 2\n", settings=RATED)
    made = await ann.create_match("count", [ann.user, None], settings=RATED, options={"goal": 100})
    assert made.host_token == ""
    for call in (
        anybody.join_match(made.match.id, "Cy"),
        anybody.quick_match("club", "count", "Cy", seats=2, settings=RATED),
        small_site.operator.seat_bot(made.match.id),
    ):
        with refused("BAD_PLAYERS", "among users"):
            await call
    with refused("HOST_REQUIRED"):
        await ann.abort_match(made.match.id)
    with refused("TOO_FEW_PLAYERS"):
        await small_site.operator.start_match(made.match.id)


async def test_the_operator_can_keep_guests_out_and_vouch_for_an_apps_users(
    start_site, sign_in, tmp_path
):
    policy = Policy((KEY,), open_lobby=True, rankings_need_sign_in=True)
    site = await start_site(tmp_path / "turnhall.db", **sign_in.settings() | {"policy": policy})
    [guest], ann = await site.guests("Guest"), await site.as_user(sign_in.token("ann", "Ann"))
    table = (await ann.create_match("count", [ann.user, None], settings=RATED)).match.id
    for call in (
        guest.join_match(table),
        guest.play_daily("count"),
        ann.create_match("count", [ann.user, guest.user], settings=RATED),
    ):
        with refused("SIGN_IN_REQUIRED"):
            await call
    with refused("BAD_PLAYERS", "only one seat"):
        await site.operator.create_match(
            "count", [Player(name="B", external_id="bo")] * 2, settings=RATED
        )
    await site.operator.join_match(table, "Bo", external_id="bo")
    await ann.resign(table)
    won = (await changes_of(ann, table))[1]
    assert won.user_id == (await site.as_user(sign_in.token("bo"))).user.id
    assert "external_id" not in str(await ann.list_rankings("count"))


def outcome(ranks, **more):
    return Outcome(reason="", text="", scores=(0,) * len(ranks), ranks=tuple(ranks), **more)


def moves_by(ranks, **more):
    return [
        round(each.rating - 1500)
        for each in skills_after(outcome(ranks, **more), [Skill()] * len(ranks))
    ]


def test_ties_teams_and_forfeits_are_rated_by_rank():
    assert moves_by([1, 1]) == [0, 0]
    first, second, level, last = moves_by([1, 2, 2, 3])
    assert first > second == level > last
    won, lost, partner, other = moves_by([1, 2, 1, 2], teams=(0, 1, 0, 1))
    assert won == partner > 0 > lost == other
    stayed, _, quitter, _ = moves_by([1, 2, 3, 2], teams=(0, 1, 0, 1))
    assert stayed > 0 > quitter
    assert moves_by([1, 1], teams=(0, 0)) == [0, 0]


@pytest.mark.parametrize("seats", [2, 4])
def test_a_league_of_players_of_known_strength_comes_out_in_their_order(seats):
    """Each plays at their strength, give or take more than the gap to the next."""
    chance, skills = random.Random(seats), [Skill()] * 8
    for _ in range(2400 // seats):
        table = chance.sample(range(8), seats)
        played = [strength + chance.gauss(0, 1.5) for strength in table]
        ranks = [1 + sum(other > own for other in played) for own in played]
        for player, after in zip(
            table, skills_after(outcome(ranks), [skills[n] for n in table]), strict=True
        ):
            skills[player] = after
    assert sorted(range(8), key=lambda player: skills[player].rating) == list(range(8))
