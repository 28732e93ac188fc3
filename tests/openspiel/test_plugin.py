import re
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest

from tests.openspiel.tables import RULESETS
from turnhall import Client, IllegalMove, UnreadableMove, bot
from turnhall_openspiel import plugin
from turnhall_openspiel.entry import NEWEST_VERSION, RELEASE

ROOT = Path(__file__).parents[2]


def test_without_the_extra_it_offers_nothing_and_says_nothing(monkeypatch, capfd):
    def missing(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "version", missing)
    assert plugin.turnhall_rulesets() == []
    assert capfd.readouterr() == ("", "")


def test_another_release_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(metadata, "version", lambda name: "1.6.0")
    with pytest.raises(ImportError, match=rf"needs open_spiel {RELEASE}.* not 1\.6\.0"):
        plugin.turnhall_rulesets()


def test_the_games_are_listed_without_importing_openspiel():
    program = (
        "import sys; from turnhall_ruleset.hosting import load_catalog; "
        "print(load_catalog().find('openspiel-go').info.version, 'pyspiel' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == (f"{NEWEST_VERSION} False\n", "")


def test_the_extra_pins_the_release_that_the_versions_follow():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["optional-dependencies"]["openspiel"] == [f"open_spiel=={RELEASE}"]


def test_the_manual_lists_exactly_the_games_on_offer():
    page = (ROOT / "docs" / "games" / "openspiel.md").read_text()
    listed = set(re.findall(r"`(openspiel-[a-z0-9-]+)`", page))
    assert listed == {ruleset.info.id for ruleset in RULESETS.values()}


def test_a_server_hosts_a_poker_game_against_a_bot(server):
    with Client(server.address) as client:
        created = client.create_match("openspiel-leduc-poker", ["Player", bot("search-easy")])
        match_id, token = created.match.id, created.tokens[0]
        for update in client.watch_match(match_id, token=token):
            assert "Your card" in update.match.board
            if update.match.legal_moves:
                client.make_move(match_id, "call", token=token)
        assert "Your card" not in client.get_match(match_id).match.board
    assert sum(update.match.outcome.scores) == 0
    assert update.match.outcome.reason in ("won", "drawn")


def test_a_caller_can_tell_an_unreadable_an_ambiguous_and_an_illegal_move_apart(server):
    with Client(server.address) as client:
        made = client.import_match(b"ruleset: openspiel-chess\nd4\nd5\nNf3\nNf6")
        for typed, error, words in [
            ("♠d2", UnreadableMove, "no move of Chess"),
            ("Nd2", UnreadableMove, "ambiguous: it could be Nbd2 or Nfd2"),
            ("Nd3", IllegalMove, "none of your legal moves"),
        ]:
            with pytest.raises(error, match=words):
                client.make_move(made.match.id, typed, token=made.tokens[1])
