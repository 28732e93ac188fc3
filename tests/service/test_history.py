"""History, and rules that change under a match."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.service import GAMES, play, refused

PLUGIN = """
from tests.support.games import Count, Info, hookimpl

class Changed(Count):
    info = Info(**{{**vars(Count.info), "version": "{version}"}})

    def amount(self, move, dice):
        return 20 if move == "add 2" else super().amount(move, dice)

@hookimpl
def turnhall_rulesets():
    return {rulesets}
"""


@pytest.fixture
def changed_rules(tmp_path):
    def write(version, rulesets):
        path = tmp_path / f"count_{version}.py"
        path.write_text(PLUGIN.format(version=version, rulesets=rulesets))
        return (path,)

    return write


async def verify(store, plugins):
    flags = [word for plugin in plugins for word in ("--plugin", plugin)]
    command = [sys.executable, "-m", "turnhall_service", "verify", "--store", store, *flags]
    return await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)


async def test_history_comes_in_pages_and_can_wait_for_the_next(service):
    client = service.client
    made = await client.create_match("count", ["Ann"])
    await play(client, made, *["add 1"] * 6)
    page = await client.list_updates(made.match.id, after_revision=1, page_size=4)
    assert [update.match.board for update in page.updates] == [f"total {n}" for n in (1, 2, 3, 4)]
    assert page.latest_revision == 7
    assert not (await client.list_updates(made.match.id, after_revision=7, wait=0.05)).updates

    waiting = asyncio.ensure_future(client.list_updates(made.match.id, after_revision=7, wait=60))
    await play(client, made, "add 1")
    assert [update.match.revision for update in (await waiting).updates] == [8]


async def test_a_page_of_large_views_stays_within_what_a_client_accepts(client):
    made = await client.create_match("bulky", ["Ann"], options={"padding": 500_000})
    await play(client, made, *["add 1"] * 10)
    assert len((await client.list_updates(made.match.id)).updates) == 3


async def test_a_match_keeps_its_version_and_new_ones_get_the_newest(service, changed_rules):
    old = await service.client.create_match("count", ["Ann"])
    client = await service.restart(plugins=changed_rules("10", "[Changed(), Count()]"))
    new = await client.create_match("count", ["Ann"])
    assert (await play(client, old, "add 2")).match.board == "total 2"
    assert (await play(client, new, "add 2")).match.board == "total 20"
    assert (old.match.ruleset_version, new.match.ruleset_version) == ("1", "10")


@pytest.mark.parametrize("reason", ["RULESET_MISSING", "RULESET_DRIFTED"])
async def test_a_match_without_its_rules_keeps_its_history_and_later_plays_on(
    service, changed_rules, reason
):
    made = await service.client.create_match("count", ["Ann"])
    await play(service.client, made, "add 1", "add 2")
    plugins = changed_rules("1", "[Changed()]") if reason == "RULESET_DRIFTED" else ()
    client = await service.restart(plugins=plugins)
    with refused(reason, "version 1 of count"):
        await client.get_match(made.match.id)
    with refused(reason):
        await client.make_move(made.match.id, "add 1", token=made.tokens[0])
    last = (await client.list_updates(made.match.id)).updates[-1]
    assert (last.events[-1].text, last.match.HasField("view")) == ("The total is 3.", False)

    client = await service.restart(plugins=(GAMES,))
    assert (await play(client, made, "add 1")).match.board == "total 4"


async def test_verify_names_each_match_and_move_that_would_differ(service, store, changed_rules):
    same, differs = [await service.client.create_match("count", ["Ann"]) for _ in range(2)]
    gone = await service.client.create_match("say", ["Ann"])
    await play(service.client, same, "add 1", "roll")
    await play(service.client, differs, "add 1", "add 2")

    clean = await verify(store, [GAMES])
    assert (clean.returncode, clean.stdout) == (0, "3 of 3 matches replay as they were played.\n")
    result = await verify(store, changed_rules("1", "[Changed()]"))
    missing, drifted, total = result.stdout.splitlines()
    assert missing.startswith(f"{gone.match.id}: this match needs version 1 of say")
    assert drifted.startswith(f'{differs.match.id}: in version 1 of count, move 2, "add 2"')
    assert (result.returncode, total[:6]) == (1, "1 of 3")


async def test_an_entry_of_an_unknown_kind_is_never_skipped(start_service, tmp_path):
    service = await start_service(tmp_path / "turnhall.db")
    made = await service.client.create_match("count", ["Ann"])
    await play(service.client, made, "add 1")
    with closing(sqlite3.connect(tmp_path / "turnhall.db")) as db, db:
        later = b'{"revision":2,"at":{"time":1},"act":{"kind":"teleported"}}'
        db.execute("UPDATE documents SET body = ? WHERE revision = 2", [later])
    client = await service.restart()
    for read in (client.get_match, client.list_updates):
        with refused("NEWER_FORMAT"):
            await read(made.match.id)
