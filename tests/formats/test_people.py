"""Stores with users, chat, ratings, a daily deal and an outbox. Never rewrite them."""

import json
import shutil
from pathlib import Path

import pytest

from tests.store.samples import until
from tests.support.receiver import Receiver
from tests.support.service import Service, refused
from tests.support.sign_in import StandInSignIn

SAMPLES = Path(__file__).with_name("people")
KNOWN = json.loads((SAMPLES / "people.json").read_text())


@pytest.fixture(params=["sqlite 2", "postgres 3"])
def store(request, tmp_path):
    if request.param == "sqlite 2":
        return shutil.copy(SAMPLES / "store.sqlite", f"{tmp_path}/store.db")
    cluster = request.getfixturevalue("postgres")
    url, dump = cluster.new_database(), (SAMPLES / "store.postgres.sql").read_text()
    cluster.run("psql", "-Xq", "--set=ON_ERROR_STOP=1", url, feed=dump)
    return url


async def test_users_and_all_that_is_theirs_open_whole(store):
    with StandInSignIn() as sign_in, Receiver() as receiver:
        service = await Service(store, **sign_in.settings(), **receiver.settings()).start()
        try:
            ann, bo, cy = [
                await service.connect(user_credential=each)
                for each in (KNOWN["key"], sign_in.token("bo@app"), sign_in.token("cy@app"))
            ]
            assert (await bo.get_user()).user.id == KNOWN["bo"]
            with refused("BANNED"):
                await cy.get_user()
            own = {KNOWN[name] for name in ("rated", "challenge", "forgotten", "daily")}
            assert {each.id for each in (await ann.list_changes()).changes} == own
            assert (await ann.list_messages(KNOWN["rated"])).messages[0].text == "Well played."
            assert (await ann.get_match(KNOWN["forgotten"])).match.players[
                0
            ].name == "Former player"
            best = (await ann.list_rankings("count")).rankings[0]
            assert (best.user.id, round(best.rating)) == (KNOWN["ann"], 1605)

            await bo.join_match(KNOWN["challenge"])
            await service.client.make_move(KNOWN["challenge"], "add 1", token=KNOWN["token"])
            assert (await ann.play_daily("count")).match.id == KNOWN["daily"]
            his = (await bo.play_daily("count")).match.id
            assert (await bo.make_move(his, "roll")).match.board == KNOWN["first_roll"]
            await service.wait(4)
            await until(lambda: f"msg_{KNOWN['rated']}_4_0" in receiver.accepted)
        finally:
            await service.stop()
