import os

import pytest
import structlog

from tests.support.postgres import postgres  # noqa: F401 (a fixture)
from tests.support.server import Server

# Otherwise one in twenty of the children that pexpect forks beside a live channel aborts before it
# starts its program. gRPC reads this as it is imported.
os.environ["GRPC_ENABLE_FORK_SUPPORT"] = "0"


@pytest.fixture(autouse=True)
def log_settings_end_with_the_test(monkeypatch):
    """A command that runs in this process sets a level, which would hide later tests' lines."""
    configure, uncached = structlog.configure, {"cache_logger_on_first_use": False}
    monkeypatch.setattr(structlog, "configure", lambda **given: configure(**given | uncached))
    yield
    structlog.reset_defaults()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A server that tests share. Leave it running."""
    shared = Server(tmp_path_factory.mktemp("shared"))
    try:
        yield shared.start()
    finally:
        shared.kill()


@pytest.fixture
def start_server(tmp_path_factory):
    """Start a server of the test's own, with these flags."""
    started = []

    def start(*flags, **settings):
        started.append(Server(tmp_path_factory.mktemp("server"), *flags, **settings))
        return started[-1].start()

    yield start
    for each in started:
        each.kill()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so there a skip means that something is missing."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure in CI: {report.longrepr}"
    return report
