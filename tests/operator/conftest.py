import pytest
from click.testing import CliRunner

from tests.support.server import Server
from tests.support.service import KEY
from turnhall import Client
from turnhall_service.cli import main


@pytest.fixture(scope="session")
def closed_server(tmp_path_factory):
    """A shared server with an operator key, and so with a closed lobby."""
    shared = Server(tmp_path_factory.mktemp("closed"), "--operator-key", KEY)
    try:
        yield shared.start()
    finally:
        shared.kill()


@pytest.fixture
def hall(closed_server):
    with Client(closed_server.address, operator_key=KEY) as client:
        yield client


@pytest.fixture
def run(closed_server):
    """Runs a command in this process, by default with the server and its key in the environment."""

    def run(*arguments, lines=(), status=0, **variables):
        usual = {"TURNHALL_SERVER": closed_server.address, "TURNHALL_OPERATOR_KEY": KEY}
        unset = dict.fromkeys(["TURNHALL_CREDENTIAL", "TURNHALL_TOKEN", "TURNHALL_TLS"])
        typed = "".join(f"{line}\n" for line in lines)
        environment = usual | unset | variables
        result = CliRunner().invoke(main, arguments, typed, environment, catch_exceptions=False)
        assert result.exit_code == status, result.output
        assert KEY not in result.output
        return result

    return run
