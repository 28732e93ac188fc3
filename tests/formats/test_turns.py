"""A store and records with turns, timers, forms, seat options and an early start.

Never rewrite them, nor change how the games in `table_games.py` play them.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.service import WITH_TABLE_GAMES, Service, reaches, texts
from turnhall import unpack

SAMPLES = Path(__file__).with_name("turns")
MATCHES = json.loads((SAMPLES / "matches.json").read_text(encoding="utf-8"))


@pytest.fixture
async def service(tmp_path):
    store = shutil.copy(SAMPLES / "store.sqlite", f"{tmp_path}/store.db")
    started = await Service(store, **WITH_TABLE_GAMES).start()
    yield started
    await started.stop()


async def test_each_stored_match_and_its_record_open_whole(service):
    for name, sample in MATCHES.items():
        updates = (await service.client.list_updates(sample["id"], token=sample["token"])).updates
        assert [update.match.seat for update in updates] == sample["seats"]
        assert [text for update in updates for text in texts(update)] == sample["events"]
        copy = await service.client.import_match((SAMPLES / f"{name}.txt").read_bytes())
        own = await service.client.get_match(copy.match.id, token=copy.tokens[sample["seats"][-1]])
        for match in (updates[-1].match, own.match):
            assert (unpack(match.view), match.outcome.ranks) == (sample["view"], sample["ranks"])


async def test_a_stored_timer_runs_out(service):
    await service.wait(41)
    match = await reaches(service.client, MATCHES["vigil"]["id"], lambda match: match.to_move)
    assert unpack(match.view)["phase"] == "day"
