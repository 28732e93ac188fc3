import pytest
import structlog

from tests.store.samples import Wall
from tests.support.postgres import postgres  # noqa: F401
from turnhall_service.store.opening import open_store


@pytest.fixture
def file(tmp_path):
    return tmp_path / "turnhall.db"


@pytest.fixture(scope="session")
def reused_database(request):
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def url(request, reused_database):
    """An empty database. Emptying one is much cheaper than making one."""
    cluster = request.getfixturevalue("postgres")
    cluster.sql("DROP SCHEMA IF EXISTS turnhall CASCADE", reused_database)
    return reused_database


@pytest.fixture(params=["sqlite", "postgres"])
def place(request):
    return str(request.getfixturevalue("file" if request.param == "sqlite" else "url"))


@pytest.fixture
def wall():
    return Wall()


@pytest.fixture
async def opened(wall):
    """Open stores that go by the test's wall clock, and close them after it."""
    stores = []

    async def open_one(place, **settings):
        stores.append(await open_store(str(place), **{"wall": wall} | settings))
        return stores[-1]

    yield open_one
    for each in stores:
        await each.close()


@pytest.fixture
async def store(opened, place):
    return await opened(place)


@pytest.fixture
def logs():
    with structlog.testing.capture_logs() as lines:
        yield lines
