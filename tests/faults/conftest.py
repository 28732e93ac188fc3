import pytest

from tests.support.postgres import Cluster


@pytest.fixture(scope="session")
def cluster():
    """A cluster that these tests may break, so long as they start it again."""
    with Cluster() as own:
        yield own.create().start()
