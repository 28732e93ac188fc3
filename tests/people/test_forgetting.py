import asyncio
import shutil
from contextlib import suppress
from pathlib import Path

import asyncpg
import pytest

from tests.support.service import KEY, comes_true, next_of, refused, texts
from turnhall import EventKind, Player, Settings, TurnhallError, form
from turnhall_service.people.forgetting import Forgetter
from turnhall_service.store.base import StoreUnavailable
from turnhall_service.store.migration import migrate

SAMPLES = Path(__file__).parents[1] / "formats"


async def all_that_is_stored(site):
    if "://" not in site.store:
        file = Path(site.store)
        # Through another process, since to close the file here would drop the server's locks.
        cat = await asyncio.create_subprocess_exec("cat", file, f"{file}-wal", stdout=-1)
        return (await cat.communicate())[0]
    db = await asyncpg.connect(site.store)
    tables = await db.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'turnhall'")
    rows = [await db.fetch(f"SELECT * FROM turnhall.{name}") for (name,) in tables]
    await db.close()
    return repr([tuple(row) for table in rows for row in table]).encode()


async def leaves_the_store(site, *traces):
    async def gone():
        stored = await all_that_is_stored(site)
        return not any(trace.encode() in stored for trace in traces)

    await comes_true(gone)


async def every_answer(site, *match_ids):
    answers = [await site.operator.list_matches(), await site.operator.list_changes()]
    for replica in (0, 1):
        hall = await site.client(replica, operator_key=KEY)
        for each in match_ids:
            answers += [
                await hall.list_updates(each, with_scene=True),
                await hall.list_messages(each),
            ]
    return str(answers)


async def test_a_forgotten_user_is_in_no_answer_and_no_store_and_rivals_keep_their_matches(site):
    zed, bo, cy = await site.guests("Zebedee", "Bo", "Cy")
    traces = zed.user.name, zed.user.id, "my address", "psst"
    running = await zed.create_match("market", [zed.user, None, None])
    for user in (bo, cy):
        await user.join_match(running.match.id)
    await zed.make_move(running.match.id, form("say", text="typed"))
    await zed.say(running.match.id, "my address")
    await bo.say(running.match.id, "hello")
    duel = (await zed.quick_match("club", "count", seats=2)).match.id
    await bo.quick_match("club", "count", seats=2)
    await zed.make_move(duel, "add 1")
    await zed.make_offer(duel, "draw")
    challenge = (await bo.create_match("count", [bo.user, zed.user])).match.id
    left = (
        await bo.create_match("count", [bo.user, None, None], settings=Settings(listed=True))
    ).match.id
    await zed.join_match(left)
    await zed.leave_match(left)
    watched = (await cy.create_match("count", [cy.user, "Di"])).match.id
    await zed.say(watched, "psst")
    await cy.block_user(zed.user.id)
    match_ids = running.match.id, duel, challenge, left, watched
    before, stored = await every_answer(site, *match_ids), await all_that_is_stored(site)
    assert all(each in before and each.encode() in stored for each in traces)
    await anext(stream := bo.watch_match(running.match.id))

    with refused("OTHER_USER"):
        await bo.forget_user(zed.user.id)
    await zed.forget_user()
    after = await every_answer(site, *match_ids)
    assert [each for each in traces if each in after] == []
    assert all(each in after for each in ("Former player: typed", "Bo took seat", "hello"))
    await leaves_the_store(site, *traces)
    told = await next_of(stream, lambda each: each.events[0].kind == EventKind.EVENT_KIND_FORGOTTEN)
    assert "Zebedee" not in str(told)
    await stream.aclose()
    [_, only_spoken_at] = (await cy.list_updates(watched)).updates
    assert only_spoken_at.events[0].kind == EventKind.EVENT_KIND_FORGOTTEN
    with refused("CREDENTIAL_INVALID"):
        await zed.get_user()
    with refused("TOKEN_INVALID"):
        await site.anybody.get_match(running.match.id, token=running.tokens[0])
    with refused("OFFER_NOT_POSSIBLE"):
        await bo.make_offer(duel, "rematch")

    await site.restart()
    assert (await bo.get_match(duel)).match.outcome.text == "Former player resigned, so Bo wins."
    assert (await bo.get_match(challenge)).match.outcome.reason == "aborted"
    playing = (await bo.get_match(running.match.id)).match
    # Anybody may heckle, so this does not wait for the bot that has the forgotten seat.
    assert texts(await bo.make_move(playing.id, form("say", text="on")))[-1] == "Bo: on"
    assert (await bo.say(playing.id, "again")).message.number == 3


@pytest.mark.parametrize(
    ("name", "rival", "text"),
    [
        ("Al", "Al Jr", "Former player resigned, so Al Jr wins."),
        ("s", "Bo", "Former player resigned, so Bo wins."),
        ("(.*", "Bo", "Former player resigned, so Bo wins."),
        ("שרה", "Bo", "Former player resigned, so Bo wins."),
    ],
)
async def test_only_the_name_goes_from_a_sentence(small_site, name, rival, text):
    [user] = await small_site.guests(name)
    made = await user.create_match("count", [user.user, rival])
    await user.forget_user()
    updates = (await small_site.anybody.list_updates(made.match.id)).updates
    assert updates[-1].match.outcome.text == updates[1].events[-1].text == text
    assert [each.text for each in updates[0].events[1:3]] == [
        "Former player took seat 0.",
        f"{rival} took seat 1.",
    ]


async def test_a_restart_finishes_a_forgetting_that_was_cut_short(site, monkeypatch):
    zed, bo = await site.guests("Zebedee", "Bo")
    made = await zed.create_match("count", [zed.user, "Cy"])

    async def fail(*_):
        raise StoreUnavailable

    with monkeypatch.context() as broken:
        broken.setattr(Forgetter, "_quit", fail)
        with refused("STORE_UNAVAILABLE"):
            await site.operator.forget_user(zed.user.id)
        with refused("USER_NOT_FOUND"):
            await bo.create_match("count", [bo.user, zed.user])
        await site.restart()
    await leaves_the_store(site, "Zebedee", zed.user.id)
    assert (await bo.get_match(made.match.id)).match.outcome.winners == [1]


async def test_nobody_takes_a_seat_or_speaks_while_they_are_being_forgotten(site):
    zed, bo = await site.guests("Zebedee", "Bo")
    match_id = (await bo.create_match("count", ["A", "B"])).match.id
    phone = await site.as_user(zed.key, 1)

    async def keep_on(act):
        with suppress(TurnhallError):
            while await act():
                started.set()

    started = asyncio.Event()
    acts = [
        lambda: phone.create_match("count", [zed.user, None]),
        lambda: phone.say(match_id, "hi"),
    ]
    busy = asyncio.gather(*map(keep_on, acts * 4))
    await started.wait()
    await zed.forget_user()
    await busy
    await leaves_the_store(site, "Zebedee", zed.user.id)


async def test_an_old_jwt_does_not_bring_its_user_back(start_site, store, sign_in):
    site = await start_site(store, **sign_in.settings())
    zed = await site.as_user(sign_in.token("zed@app", "Zebedee"), 1)
    await zed.create_match("count", [zed.user, "Bo"])
    await anext(feed := zed.watch_changes())
    await site.operator.forget_user(external_id="zed@app")
    with refused("CREDENTIAL_INVALID", "forgotten"):
        await next_of(feed, lambda _: False)
    with refused("CREDENTIAL_INVALID", "forgotten"):
        await zed.get_user()
    await leaves_the_store(site, "Zebedee", "zed@app", zed.user.id)
    anew = await site.as_user(sign_in.token("zed@app", "Z"))
    assert anew.user.id != zed.user.id
    assert not (await anew.list_changes()).changes


async def test_a_deleted_match_leaves_the_store_with_its_chat(site):
    made = await site.operator.create_match(
        "count", [Player(name="Zebedee", external_id="zed@app"), "Bo"]
    )
    await site.operator.say(made.match.id, "my address", as_seat=0)
    await site.operator.delete_match(made.match.id)
    await leaves_the_store(site, "Zebedee", "zed@app", "my address")


async def test_a_match_of_the_first_format_is_forgotten_by_external_id(start_site, store, tmp_path):
    """The first release wrote this store. Zebedee plays one match, and has left another."""
    file = shutil.copy(SAMPLES / "1" / "external_ids.sqlite", tmp_path / "turnhall.db")
    if store != file:
        await asyncio.to_thread(migrate, str(file), store, lambda done, total: None)
    site = await start_site(store)
    match_ids = [each.id for each in (await site.operator.list_matches()).matches]
    assert (await every_answer(site, *match_ids)).count("Zebedee took seat") == 2 * 2
    await site.operator.forget_user(external_id="zed@app")
    after = await every_answer(site, *match_ids)
    assert ("Zebedee" in after, "zed@app" in after, "bo@app" in after) == (False, False, True)
    await leaves_the_store(site, "Zebedee", "zed@app")
