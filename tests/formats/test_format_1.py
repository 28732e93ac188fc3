"""Stores, tokens and records of format 1, which hold every kind of entry. Never rewrite them."""

import base64
import json
import shutil
from pathlib import Path

import pytest

from tests.support.service import Service
from turnhall import per_move, unpack

SAMPLES = Path(__file__).with_name("1")
MATCHES = json.loads((SAMPLES / "matches.json").read_text())


@pytest.fixture(params=["sqlite", "postgres 1", "postgres 2"])
def store(request, tmp_path):
    """The same matches in each kind of store. PostgreSQL's samples are the output of `pg_dump`."""
    if request.param == "sqlite":
        return shutil.copy(SAMPLES / "store.sqlite", f"{tmp_path}/store.db")
    cluster = request.getfixturevalue("postgres")
    folder = SAMPLES.with_name(request.param.removeprefix("postgres "))
    url, dump = cluster.new_database(), (folder / "store.postgres.sql").read_text()
    cluster.run("psql", "-Xq", "--set=ON_ERROR_STOP=1", url, feed=dump)
    return url


@pytest.fixture
async def client(store):
    service = await Service(store).start()
    yield service.client
    await service.stop()


def ends_as_it_did(match, sample):
    """A later release may add fields to a view, so only those that were there are compared."""
    view = unpack(match.view)
    then = type(view).FromString(base64.b64decode(sample["view"]))
    assert [getattr(view, field.name) for field, _ in then.ListFields()] == [
        value for _, value in then.ListFields()
    ]
    assert (match.outcome.reason, list(match.outcome.scores)) == (
        sample["reason"],
        sample["scores"],
    )


@pytest.mark.parametrize("name", MATCHES)
async def test_a_stored_match_opens_whole_with_its_token(client, name):
    sample = MATCHES[name]
    page = await client.list_updates(sample["id"], token=sample["token"], page_size=200)
    assert len(page.updates) == sample["revision"]
    assert sum(len(update.events) for update in page.updates) == sample["events"]
    ends_as_it_did((await client.get_match(sample["id"], token=sample["token"])).match, sample)


@pytest.mark.parametrize("name", ["won", "shuffled", "drawn"])
async def test_a_record_gives_the_same_game(client, name):
    made = await client.import_match((SAMPLES / f"{name}.txt").read_bytes())
    ends_as_it_did(made.match, MATCHES[name])


async def test_stored_requests_still_act_once_and_play_goes_on(client):
    sample = MATCHES["playing"]
    made = await client.create_match(
        "starslide", ["Ann", "Bo"], clock=per_move(60), request_id="the-id-of-the-create"
    )
    assert (made.match.id, made.tokens[1]) == (sample["id"], sample["token"])
    assert made.host_token == sample["host_token"]
    repeat = await client.make_move(
        sample["id"], "place 1-4", token=made.tokens[0], request_id="the-id-of-the-move"
    )
    assert repeat.match.revision == 2
    assert (
        await client.make_move(sample["id"], "place 2-5", token=sample["token"])
    ).match.revision == 3


async def test_listings_and_pools_are_still_there(client):
    assert MATCHES["drawn"]["id"] in [match.id for match in (await client.list_matches()).matches]
    table = (await client.quick_match("club", "starslide", "Bo")).match
    assert [player.name for player in table.players] == ["Di", "Bo"]
