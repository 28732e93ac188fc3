import pytest

from tests.deploy.container import Container


@pytest.fixture
def start_container(tmp_path_factory):
    """Start the image's command, with these variables added to the image's own."""
    started = []

    def start(env):
        started.append(Container(tmp_path_factory.mktemp("container"), env))
        return started[-1].start()

    yield start
    for each in started:
        each.kill()
