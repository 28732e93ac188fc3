import pytest

from tests.support.service import GAMES, WITH_TABLE_GAMES, Service
from turnhall import Client


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, tmp_path):
    """An empty store of each kind."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return str(tmp_path / "turnhall.db")


@pytest.fixture
async def start_service():
    started = []

    async def start(store, **settings):
        started.append(await Service(str(store), **settings).start())
        return started[-1]

    yield start
    for each in started:
        await each.stop()


@pytest.fixture
async def service(start_service, store):
    """A service on each kind of store."""
    return await start_service(store)


@pytest.fixture
async def client(start_service, tmp_path):
    """A client of a service on SQLite, for what no store can affect."""
    return (await start_service(tmp_path / "turnhall.db")).client


@pytest.fixture
def process(start_server, store):
    """A server process on each kind of store."""
    return start_server("--plugin", GAMES, store=store)


@pytest.fixture
def hall(process):
    with Client(process.address) as connected:
        yield connected


@pytest.fixture
async def table(start_service, tmp_path):
    """A service on SQLite with the games that use turns, timers and forms."""
    return await start_service(tmp_path / "turnhall.db", **WITH_TABLE_GAMES)


@pytest.fixture
async def table_on_each_store(start_service, store):
    return await start_service(store, **WITH_TABLE_GAMES)
