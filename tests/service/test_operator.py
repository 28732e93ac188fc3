"""An app with its own accounts."""

import asyncio

import pytest

from tests.support.service import KEY, refused
from turnhall import Player, Settings, per_move, unpack
from turnhall_service.api.admission import Policy

NEXT_KEY = "the-key-that-replaces-it"
USERS = [Player(name="Ann", external_id="u1"), Player(name="Bo", external_id="u2")]


@pytest.fixture
async def service(start_service, store):
    return await start_service(store, policy=Policy((KEY, NEXT_KEY)))


@pytest.fixture
async def app(service):
    return await service.connect(operator_key=KEY)


async def test_a_key_closes_the_lobby_unless_it_is_opened(service, app):
    made = await app.create_match("count", ["Ann", None])
    public = service.client
    for call in (
        lambda: public.create_match("count", ["Eve"]),
        lambda: public.quick_match("club", "count", "Eve"),
        lambda: public.import_match("ruleset: sealed"),
        lambda: public.join_match(made.match.id, "Eve", external_id="u1"),
        public.list_matches,
        public.list_changes,
    ):
        with refused("OPERATOR_KEY_MISSING"):
            await call()
    await public.join_match(made.match.id, "Bo")

    public = await service.restart(policy=Policy((NEXT_KEY,), open_lobby=True))
    await public.create_match("count", ["Eve"])
    with refused("OPERATOR_KEY_MISSING"):
        await public.list_matches(player="u1")
    with refused("OPERATOR_KEY_INVALID"):
        await (await service.connect(operator_key=KEY)).get_match(made.match.id)


async def test_the_key_acts_as_a_seat_or_else_as_the_host(service, app):
    made = await app.create_match("sealed", USERS)
    match_id = made.match.id
    rotated = await service.connect(operator_key=NEXT_KEY)
    as_bo = await rotated.get_match(match_id, as_seat=1)
    assert as_bo == await service.client.get_match(match_id, token=made.tokens[1])
    assert "word" not in unpack((await app.get_match(match_id)).match.view)

    for seat in (0, 1):
        await app.make_move(match_id, "low", as_seat=seat, request_id="same")
    with refused("SEAT_REQUIRED"):
        await app.make_move(match_id, "low")
    with refused("BAD_FIELD", "no seat 2"):
        await app.get_match(match_id, as_seat=2)
    with refused("OPERATOR_KEY_MISSING"):
        await service.client.get_match(match_id, as_seat=0)
    assert (await app.abort_match(match_id)).match.revision == 4


async def test_ids_and_labels_are_hidden_from_spectators(service, app):
    listed = Settings(listed=True)
    made = await app.create_match("count", USERS, labels={"room": "7"}, settings=listed)
    public = await service.restart(policy=Policy((KEY,), open_lobby=True))
    app = await service.connect(operator_key=KEY)

    def private(match):
        return [player.external_id for player in match.players], dict(match.labels)

    async def seen(client, **caller):
        return private((await client.get_match(made.match.id, **caller)).match)

    assert await seen(public) == await seen(public, token=made.host_token) == (["", ""], {})
    assert private((await public.list_matches()).matches[0]) == (["", ""], {})
    assert await seen(public, token=made.tokens[1]) == (["", "u2"], {"room": "7"})
    assert await seen(app) == (["u1", "u2"], {"room": "7"})


async def test_a_seats_history_hides_the_id_of_whoever_had_it_before(app):
    made = await app.create_match("count", [USERS[0], None])
    await app.leave_match(made.match.id, as_seat=0)
    await app.join_match(made.match.id, "Bo", external_id="u2")
    updates = (await app.list_updates(made.match.id, as_seat=0)).updates
    assert [update.match.players[0].external_id for update in updates] == ["", "", "u2"]
    assert not (await app.list_matches(player="u1")).matches


async def test_the_operator_lists_by_player_turn_label_and_status(service, app):
    first = (await app.create_match("count", USERS, labels={"room": "7", "day": "1"})).match.id
    second = (await app.create_match("count", USERS[::-1], labels={"room": "7"})).match.id
    third = (await app.create_match("count", [USERS[0], None])).match.id
    await service.restart()
    app = await service.connect(operator_key=KEY)

    async def found(**filters):
        return [match.id for match in (await app.list_matches(**filters)).matches]

    assert await found(player="u1") == [third, second, first]
    assert await found(player="u1", status="waiting") == [third]
    assert await found(labels={"room": "7"}) == [second, first]
    assert await found(labels={"room": "7", "day": "1"}) == [first]
    assert await found(player_to_move="u1") == [first]
    await app.make_move(second, "add 1", as_seat=0)
    assert await found(player_to_move="u1") == [second, first]
    assert await found(player_to_move="u2") == await found(player="u") == []


async def test_the_feed_resumes_from_a_cursor_without_missing_a_match(service, app):
    async def follow(cursor, until):
        newest = {}
        async with asyncio.timeout(60):
            while not until(newest):
                page = await app.list_changes(cursor, page_size=2, wait=5)
                cursor = page.cursor
                newest |= {change.id: change for change in page.changes}
        return newest, cursor

    clock = per_move(3600)
    ids = [(await app.create_match("count", USERS, clock=clock)).match.id for _ in range(5)]
    _, cursor = await follow("", lambda newest: len(newest) == 5)
    await app.make_move(ids[0], "add 1", as_seat=0)
    await app.resign(ids[1], as_seat=0)
    await app.delete_match(ids[2])
    await service.restart()
    app = await service.connect(operator_key=KEY)

    newest, cursor = await follow(cursor, lambda newest: len(newest) == 3)
    moved, resigned, deleted = (newest[match_id] for match_id in ids[:3])
    assert (moved.revision, list(moved.to_move), moved.players[1].external_id) == (2, [1], "u2")
    assert moved.HasField("deadline")
    assert (resigned.outcome.reason, deleted.deleted) == ("resigned", True)

    waiting = asyncio.ensure_future(anext(app.watch_changes(cursor)))
    await app.make_move(ids[3], "add 1", as_seat=0)
    assert [change.id for change in (await waiting).changes] == [ids[3]]
    with refused("BAD_PAGE_TOKEN"):
        await app.list_changes("of another store")
