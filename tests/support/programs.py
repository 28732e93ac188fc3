"""Finds the system programs that some suites need."""

import shutil

import pytest


def need(program, how_to_get_it):
    """Return the program's path, or skip the test and say how to get it."""
    path = shutil.which(program)
    if path is None:
        pytest.skip(f"{program} is not installed: {how_to_get_it}")
    return path
