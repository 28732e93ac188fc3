import asyncio
import threading

import pytest

from tests.client.scripted import Blocking, Scripted
from turnhall import Client


@pytest.fixture
def fake():
    server = Scripted()
    yield server
    server.stop()


@pytest.fixture(params=["blocking", "asyncio"])
def connect(request):
    """Makes clients. A test that uses it runs once for each kind."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    made = []

    def connect(address, **settings):
        blocking = request.param == "blocking"
        made.append(
            Client(address, **settings) if blocking else Blocking(loop, address, **settings)
        )
        return made[-1]

    yield connect
    for client in made:
        client.close()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


@pytest.fixture
def hall(fake, connect):
    return connect(fake.address)
