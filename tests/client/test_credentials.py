"""What only the Python clients have. tests/clients/test_users.py holds all three to the rest."""

import asyncio

import pytest

from tests.client.scripted import Refuse
from turnhall import AsyncClient, Client, User
from turnhall.v1.user_pb2 import GetUserResponse

EXPIRED = Refuse("UNAUTHENTICATED", "CREDENTIAL_EXPIRED")


def test_tasks_share_what_an_async_function_gives_and_renew_it(fake):
    credentials = iter("abc")

    async def fresh():
        await asyncio.sleep(0)
        return next(credentials)

    async def call():
        async with AsyncClient(fake.address, user_credential=fresh) as hall:
            await asyncio.gather(hall.get_user(), hall.get_user())
            fake.script = [EXPIRED, GetUserResponse()]
            await hall.get_user()

    asyncio.run(call())
    assert [heard.headers["authorization"][-1] for heard in fake.heard] == list("aaab")


def test_a_function_that_returns_no_text_is_named(fake, connect):
    with pytest.raises(TypeError, match="must return text, not NoneType"):
        connect(fake.address, user_credential=lambda: None).get_user()


def test_a_credential_of_the_wrong_kind_is_named(fake):
    async def fresh():
        return "jwt"

    with pytest.raises(TypeError, match="not bytes"):
        Client(user_credential=b"key")
    hall = Client(fake.address, user_credential=fresh)
    with hall, pytest.raises(TypeError, match="use AsyncClient"):
        hall.get_user()


def test_a_user_is_a_player_by_their_id_alone(fake, hall):
    hall.create_match("game", [User(id="u1", name="Ann", external_id="ann")])
    [player] = fake.heard[0].request.players
    assert (player.user_id, player.name, player.external_id) == ("u1", "", "")
