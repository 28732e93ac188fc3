"""Matches that the first release stored, when outcomes did not say why. Never rewrite them."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.service import Service
from turnhall_service.cli import main

pytest.importorskip("pyspiel", reason="install the openspiel extra")

SAMPLES = Path(__file__).with_name("released")
MATCHES = json.loads((SAMPLES / "matches.json").read_text())


@pytest.fixture
def store(tmp_path):
    return shutil.copy(SAMPLES / "store.sqlite", f"{tmp_path}/store.db")


@pytest.fixture
async def client(store):
    service = await Service(store).start()
    yield service.client
    await service.stop()


def test_none_of_them_drifts(store):
    result = CliRunner().invoke(main, ["verify", "--store", store])
    assert (result.exit_code, result.stdout) == (0, "6 of 6 matches replay as they were played.\n")


async def test_each_opens_with_the_words_that_it_ended_with(client):
    for sample in MATCHES.values():
        match = (await client.get_match(sample["id"], token=sample["token"])).match
        assert (match.revision, match.outcome.text) == (sample["revision"], sample["outcome"])
        assert match.board


async def test_one_that_was_under_way_ends_with_the_count(client):
    sample = MATCHES["playing"]
    match = (await client.make_move(sample["id"], "pass", token=sample["token"])).match
    assert match.outcome.reason == "won"
    assert "wins by 25 points to 7.5" in match.outcome.text
