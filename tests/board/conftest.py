# ruff: noqa: F401 (pytest finds the web page's fixtures by their being imported)

from pathlib import Path

import pytest

from tests.support import scene_games, tabletop
from tests.support.server import Server
from tests.web.conftest import browser, client, openspiel, played, playwright, visit

PLUGINS = tabletop.PLUGIN, scene_games.__file__, Path(__file__).with_name("own_board_game.py")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    plugins = [part for plugin in PLUGINS for part in ("--plugin", plugin)]
    shared = Server(tmp_path_factory.mktemp("boards"), *plugins, "--allow-origin", "*")
    try:
        yield shared.start()
    finally:
        shared.kill()
