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
EVERY_GAME = "every_game.sqlite"
"""Up to four moves of each game, and a game of chess that was lost on time against a lone king."""
LOST_ON_TIME = "f7e120001ecd67f9e9f6f2f0d3169dd3"


@pytest.fixture
def store(request, tmp_path):
    return shutil.copy(SAMPLES / getattr(request, "param", "store.sqlite"), f"{tmp_path}/store.db")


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
    assert "Black wins by 25 points to 7.5" in match.outcome.text


@pytest.mark.parametrize("store", [EVERY_GAME], indirect=True)
def test_the_first_version_of_every_game_keeps_its_words(store):
    result = CliRunner().invoke(main, ["verify", "--store", store])
    assert result.exit_code == 0
    assert result.stdout == "36 of 36 matches replay as they were played.\n"


@pytest.mark.parametrize("store", [EVERY_GAME], indirect=True)
async def test_a_loss_on_time_against_a_lone_king_stays_a_loss_in_its_record_too(client):
    match = (await client.get_match(LOST_ON_TIME)).match
    assert (match.ruleset_version, match.outcome.winners) == ("2.0.2", [1])
    assert match.outcome.text == "Ann ran out of time, so Bo wins."
    record = (await client.export_match(LOST_ON_TIME)).record
    assert (await client.import_match(record, ["Ann", "Bo"])).match.outcome == match.outcome

    newest = record.replace("version: 2.0.2\n", "")
    assert (await client.import_match(newest, ["Ann", "Bo"])).match.outcome.draw
