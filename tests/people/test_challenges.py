import asyncio
from datetime import timedelta

import pytest

from tests.support.service import next_of, over, reaches, refused, texts
from turnhall import EventKind, MatchStatus, OfferKind, Player, Settings, per_move


def seconds(count):
    return timedelta(seconds=count)


async def test_no_clock_runs_until_everybody_has_accepted(site):
    ann, bo, cy, di = await site.guests("Ann", "Bo", "Cy", "Di")
    private = Settings(no_spectators=True, invite_only=True)
    made = await ann.create_match(
        "count", [ann.user, bo.user, cy.user], clock=per_move(5), settings=private
    )
    match_id = made.match.id
    assert (made.host_token, made.tokens[1:]) == ("", ["", ""])
    assert [(each.name, each.reserved, each.open) for each in made.match.players[:2]] == [
        ("Ann", False, False),
        ("Bo", True, False),
    ]
    with refused("OTHER_USER"):
        await di.join_match(match_id, invite_code=made.invite_codes[1])
    with refused("NO_SPECTATORS"):
        await di.get_match(match_id)
    with refused("HOST_REQUIRED"):
        await ann.seat_bot(match_id, seat=1)
    assert not (await bo.get_match(match_id)).match.HasField("seat")

    await cy.join_match(match_id)
    await site.wait(20)
    await site.restart()
    started = (await bo.join_match(match_id)).match
    assert (started.status, started.seat) == (MatchStatus.MATCH_STATUS_PLAYING, 1)
    assert started.players[0].deadline.ToMilliseconds() == site.services[0].time + 5000
    assert not started.HasField("lapse_time")


async def test_a_challenge_is_declined_withdrawn_or_expires(site):
    ann, bo = await site.guests("Ann", "Bo")
    declined, withdrawn, lasting = [
        (await ann.create_match("count", [ann.user, bo.user])).match for _ in range(3)
    ]
    brief = await ann.create_match(
        "count", [ann.user, bo.user], settings=Settings(answer_within=seconds(8))
    )
    assert lasting.lapse_time.ToDatetime() - lasting.create_time.ToDatetime() == timedelta(days=7)
    await site.restart()

    answer = await bo.leave_match(declined.id, request_id="no")
    assert (answer.events[0].kind, answer.events[0].seat) == (EventKind.EVENT_KIND_DECLINED, 1)
    assert await bo.leave_match(declined.id, request_id="no") == answer
    await ann.leave_match(withdrawn.id)
    await site.wait(8)
    await reaches(bo, brief.match.id, over)
    assert [
        (each.outcome.reason, each.outcome.text)
        for each in (await bo.list_matches(mine=True)).matches
    ] == [
        ("aborted", "The challenge expired."),
        ("", ""),
        ("aborted", "Ann withdrew from the challenge."),
        ("aborted", "Bo declined the challenge."),
    ]
    with refused("MATCH_OVER", "expired"):
        await bo.join_match(brief.match.id)


async def test_a_stranger_may_come_and_go_from_a_challenges_open_seat(small_site):
    ann, bo, cy = await small_site.guests("Ann", "Bo", "Cy")
    made = await ann.create_match("count", [ann.user, bo.user, None])
    assert (await cy.join_match(made.match.id)).seat == 2
    assert (await cy.leave_match(made.match.id)).match.status == MatchStatus.MATCH_STATUS_WAITING


async def test_the_operator_answers_for_an_apps_user(small_site):
    operator, players = small_site.operator, [Player(external_id=each) for each in "ab"]
    accepted, declined = [(await operator.create_match("count", players)).match for _ in range(2)]
    assert (await operator.join_match(accepted.id, "Bo", external_id="b")).seat == 1
    assert (await operator.leave_match(declined.id, as_seat=1)).match.outcome.reason == "aborted"


async def test_a_block_stops_challenges_until_it_is_lifted(site):
    ann, bo = await site.guests("Ann", "Bo")
    await bo.block_user(ann.user.id)
    await site.restart()
    with refused("BLOCKED"):
        await ann.create_match("count", [ann.user, bo.user])
    await bo.unblock_user(ann.user.id)
    await ann.create_match("count", [ann.user, bo.user])


async def test_a_challenge_that_cannot_be_is_refused(small_site):
    ann, bo = await small_site.guests("Ann", "Bo")
    for reason, saying, players in [
        ("BAD_PLAYERS", "only one seat", [ann.user, ann.user]),
        ("BAD_PLAYERS", "only one seat", [ann.user, bo.user, bo.user]),
        ("BAD_PLAYERS", "must play", ["Somebody", bo.user]),
        ("BAD_PLAYERS", "JWT", [ann.user, Player(external_id="bo")]),
        ("BAD_PLAYERS", "bot", [ann.user, Player(user_id=bo.user.id, bot="random")]),
        ("USER_NOT_FOUND", "", [ann.user, Player(user_id="nobody")]),
    ]:
        with refused(reason, saying):
            await ann.create_match("count", players)


async def test_a_users_feed_has_their_own_matches_and_resumes(site):
    ann, bo, cy = await site.guests("Ann", "Bo", "Cy")
    others = await cy.create_match("count", [cy.user, "Di"])
    feed = bo.watch_changes()
    made = await ann.create_match("count", [ann.user, bo.user], labels={"room": "1"})
    first = await next_of(feed)
    assert [(each.id, each.seat, dict(each.labels)) for each in first.changes] == [
        (made.match.id, 1, {"room": "1"})
    ]
    await feed.aclose()
    await site.restart()

    left, deleted = [(await ann.create_match("count", [None] * 3)).match.id for _ in range(2)]
    for match_id in (made.match.id, left, deleted):
        await bo.join_match(match_id)
    await ann.make_move(made.match.id, "add 1")
    await bo.leave_match(left)
    await ann.delete_match(deleted)
    page = await bo.list_changes(first.cursor)
    assert [(each.id, each.deleted, each.to_move) for each in page.changes] == [
        (made.match.id, False, [1]),
        (left, True, []),
        (deleted, True, []),
    ]
    await cy.make_move(others.match.id, "add 1")
    await cy.join_match(left)
    assert not (await bo.list_changes(page.cursor, wait=0.05)).changes
    assert [each.id for each in (await bo.list_matches(mine=True)).matches] == [made.match.id]
    with refused("CREDENTIAL_MISSING"):
        await site.anybody.list_matches(mine=True)


async def test_a_users_feed_is_not_read_when_others_move(small_site, monkeypatch):
    ann, bo = await small_site.guests("Ann", "Bo")
    made = await ann.create_match("count", [ann.user, ann.user.name])
    store, reads = small_site.services[0].server.store, []
    changes = store.changes
    monkeypatch.setattr(store, "changes", lambda *asked: reads.append(asked) or changes(*asked))
    waiting = asyncio.create_task(bo.list_changes(wait=60))
    for seat in (0, 1, 0, 1):
        await small_site.operator.make_move(made.match.id, "add 1", as_seat=seat)
    await ann.create_match("count", [ann.user, bo.user])
    assert (len((await waiting).changes), len(reads)) == (1, 2)


async def test_in_a_secret_turn_a_feed_names_no_mover_but_its_own_user(small_site):
    users = await small_site.guests("Ann", "Bo", "Cy")
    made = await small_site.operator.create_match(
        "vigil", [Player(name="x", user_id=each.user.id) for each in users]
    )
    [real] = (await small_site.operator.list_matches()).matches
    assert made.match.secret_turn
    assert len(real.to_move) == 1
    for seat, user in enumerate(users):
        [own] = (await user.list_changes()).changes
        assert own.to_move == [each for each in real.to_move if each == seat]


@pytest.mark.parametrize("clock", [None, per_move(6)])
async def test_a_match_is_aborted_if_somebody_never_makes_a_first_move(site, clock):
    settings = Settings(first_move_within=seconds(12))
    made, played = [
        await site.operator.create_match("count", ["Ann", "Bo"], clock=each, settings=settings)
        for each in (clock, None)
    ]
    await site.wait(4)
    moved = await site.operator.make_move(made.match.id, "add 1", as_seat=0)
    assert moved.match.lapse_time.ToMilliseconds() == site.services[0].time + 12_000
    for seat in (0, 1):
        await site.operator.make_move(played.match.id, "add 1", as_seat=seat)
    await site.restart()
    await site.wait(12)
    outcome = (await reaches(site.anybody, made.match.id, over)).outcome
    assert (outcome.reason, outcome.winners, outcome.forfeited) == ("aborted", [], [])
    assert outcome.text == "Bo made no first move, so the match was aborted."
    assert not over((await site.operator.make_move(played.match.id, "add 1", as_seat=0)).match)


async def test_a_rematch_offer_is_withdrawn_or_lapses(site):
    hall = site.operator
    made = await hall.create_match(
        "count", ["Ann", "Bo"], settings=Settings(answer_within=seconds(8))
    )
    match_id = made.match.id
    await hall.resign(match_id, as_seat=0)
    [offer] = (await hall.make_offer(match_id, "rematch", as_seat=0)).match.offers
    with refused("OFFER_NOT_YOURS"):
        await hall.withdraw_offer(match_id, offer.revision, as_seat=1)
    withdrawn = await hall.withdraw_offer(match_id, offer.revision, as_seat=0)
    assert texts(withdrawn) == ["Ann withdrew the proposal of a rematch."]
    assert not withdrawn.match.HasField("lapse_time")
    await site.wait(4)
    offered = (await hall.make_offer(match_id, "rematch", as_seat=1)).match
    assert offered.lapse_time.ToMilliseconds() == site.services[0].time + 8000
    await site.restart()
    await site.wait(8)
    await reaches(hall, match_id, lambda match: not match.offers)
    with refused("STALE_OFFER"):
        await hall.answer_offer(match_id, offered.revision, accept=True, as_seat=0)


async def test_a_rematch_is_in_each_users_feed_and_keeps_their_tokens(site):
    ann, bo = await site.guests("Ann", "Bo")
    made = await ann.create_match("count", [ann.user, bo.user])
    await bo.join_match(made.match.id)
    await bo.resign(made.match.id)
    await ann.make_offer(made.match.id, "rematch")
    rematch_id = (await bo.make_offer(made.match.id, "rematch")).match.rematch_id
    assert {each.id for each in (await ann.list_changes()).changes} == {made.match.id, rematch_id}
    assert (await bo.get_match(rematch_id, token=made.tokens[0])).match.seat == 1


async def test_a_quick_match_takes_settings_and_labels_and_pairs_only_those_who_agree(small_site):
    hall, settings = small_site.anybody, Settings(no_takebacks=True, no_rematch=True, no_chat=True)
    terms = {"settings": settings, "labels": {"app": "club"}}
    asked = [terms, {}, terms | {"labels": {}}, terms]
    first, plain, unlabelled, second = [
        await hall.quick_match("a", "count", "Ann", seats=2, **each) for each in asked
    ]
    assert [each.seat for each in (first, plain, unlabelled, second)] == [0, 0, 0, 1]
    assert (dict(second.match.labels), second.match.settings.no_hints) == ({"app": "club"}, True)
    match_id, token = first.match.id, first.token
    assert (await hall.make_move(match_id, "add 1", token=token)).match.possible_offers == [
        OfferKind.OFFER_KIND_DRAW
    ]
    with refused("OFFER_NOT_POSSIBLE", "without takebacks"):
        await hall.make_offer(match_id, "takeback", token=token)
    with refused("CHAT_FORBIDDEN"):
        await hall.say(match_id, "hello", token=token)
    assert not (await hall.resign(match_id, token=token)).match.possible_offers
    with refused("OFFER_NOT_POSSIBLE", "without a rematch"):
        await hall.make_offer(match_id, "rematch", token=token)
    with refused("BAD_FIELD", "cannot be listed"):
        await hall.quick_match("a", "count", "Ann", seats=2, settings=Settings(listed=True))
    with refused("BAD_FIELD", "first_move_within must be more than zero"):
        await hall.quick_match(
            "a", "count", "Ann", settings=Settings(first_move_within=seconds(-1))
        )
