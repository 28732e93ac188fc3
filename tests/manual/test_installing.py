"""Turnhall installed outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import need
from tests.support.web import fetch

ROOT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")
PLAY_BOTH = """
import sys
from turnhall import Client, bot

with Client(sys.argv[1]) as hall:
    print(*[ruleset.id for ruleset in hall.list_rulesets().rulesets])
    for game, players in ("starslide", ["Ann", bot("best")]), ("planet-blue", ["Ann"]):
        made = hall.create_match(game, players)
        for update in hall.watch_match(made.match.id, token=made.tokens[0]):
            if moves := update.match.legal_moves:
                hall.make_move(made.match.id, moves[-1], token=made.tokens[0])
        print(update.match.outcome.reason)
"""


def run(*command, folder):
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("source", ["wheel", "git URL"])
def test_an_installed_copy_serves_whole_games_of_both(source, start_server, tmp_path):
    if source == "wheel":
        run(UV, "build", "--wheel", "--out-dir", tmp_path, ROOT, folder=tmp_path)
        [package] = tmp_path.glob("*.whl")
    else:
        need("git", "install the package git")
        package = f"git+{ROOT.as_uri()}"
    python, pins = tmp_path / "venv/bin/python", ROOT / "constraints.txt"
    run(UV, "venv", "--python", sys.executable, "venv", folder=tmp_path)
    run(UV, "pip", "install", "--python", python, "--constraint", pins, package, folder=tmp_path)

    server = start_server(program=[python.with_name("turnhall")])
    games, starslide, planet_blue = run(
        python, "-c", PLAY_BOTH, server.address, folder=tmp_path
    ).splitlines()
    assert games == "planet-blue starslide"
    assert starslide in ("stuck", "move_limit")
    assert planet_blue in ("won", "no_room", "drought", "era")
    assert b"<title>" in fetch(f"{server.http_url}/").body
    assert fetch(f"{server.http_url}/openapi.json").json["info"]["title"] == "Turnhall"
    assert not server.logged("bot failed")
