import sys

import pytest

from tests.support.server import Server
from tests.terminal.running import TOYS, Terminal
from turnhall import Client


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A shared server that also hosts the awkward games."""
    shared = Server(tmp_path_factory.mktemp("toys"), "--plugin", TOYS)
    try:
        yield shared.start()
    finally:
        shared.kill()


@pytest.fixture(autouse=True)
def keep_bytecode(tmp_path_factory, monkeypatch):
    """Where bytecode is turned off, compiling would be most of the cost of each command."""
    if sys.dont_write_bytecode:
        monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))


@pytest.fixture
def terminal():
    """Starts `turnhall` commands at pseudo-terminals."""
    started = []

    def start(*arguments, **variables):
        started.append(Terminal(*arguments, **variables))
        return started[-1]

    yield start
    for each in started:
        each.child.close(force=True)


@pytest.fixture
def play(server):
    """The start of a command line that plays on the shared server."""
    return "play", "--server", server.address


@pytest.fixture
def hall(server):
    with Client(server.address) as client:
        yield client
