import shutil
from pathlib import Path

import pytest

from tests.workbench.author import HEAP, Author


@pytest.fixture
def dev(tmp_path):
    """Open a workbench, by default on a copy of Heap. It must stop cleanly, and print no more."""
    opened = []

    def start(target=None, *flags, **variables):
        target = target or Path(shutil.copy(HEAP, tmp_path))
        opened.append(Author(target, *flags, folder=tmp_path, **variables))
        return opened[-1]

    yield start
    assert [author.stop() for author in opened] == [(0, "")] * len(opened)
