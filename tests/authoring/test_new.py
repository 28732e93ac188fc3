import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.tapping import check_playable, random_game, tapped
from turnhall_ruleset.hosting import Game, load_catalog, with_names
from turnhall_service.cli import main


@pytest.fixture
def new(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda name: CliRunner().invoke(main, ["new", "--", name])


@pytest.mark.parametrize(
    ("name", "module"),
    [
        ("my-game", "turnhall_my_game"),
        ("my_game2", "turnhall_my_game2"),
        ("json", "turnhall_json"),
        ("class", "turnhall_class"),
    ],
)
def test_the_package_offers_a_game_whose_id_is_the_name(new, name, module):
    assert new(name).exit_code == 0
    project = tomllib.loads(Path(name, "pyproject.toml").read_text())["project"]
    assert project["entry-points"] == {"turnhall": {name: module}}
    assert load_catalog([Path(name, module, "__init__.py")]).find(name).info.id == name


def test_the_game_calls_its_players_by_name(new):
    new("heap")
    rules = load_catalog([Path("heap/turnhall_heap/__init__.py")]).find("heap")
    end = Game.start(rules, 2, {"stones": 3}, "").play(0, "take 1").play(1, "take 2")
    told = f"{end.events[0].text} {end.outcome.text}"
    assert with_names(told, ["Ann", "Bo"].__getitem__) == "Bo takes 2. Bo wins."


def test_a_tap_on_a_stone_takes_it_and_those_after_it(new):
    new("heap")
    rules = load_catalog([Path("heap/turnhall_heap/__init__.py")]).find("heap")
    scene = Game.start(rules, 2, {"stones": 5}, "").scene(0)
    moves = [list(tapped(scene, stone.id)) for stone in scene.zones[0].items]
    assert moves == [[], [], ["take 3"], ["take 2"], ["take 1"]]
    for game in random_game(rules, 3, "a"):
        check_playable(game)


def test_the_package_asks_no_index_for_turnhall(new):
    new("quiet")
    project = tomllib.loads(Path("quiet/pyproject.toml").read_text())["project"]
    assert project["dependencies"] == []


def test_the_packages_own_tests_pass(new):
    new("my-game")
    command = [sys.executable, "-m", "pytest"]
    done = subprocess.run(command, cwd="my-game", capture_output=True, text=True, check=False)
    assert "3 passed" in done.stdout, done.stdout


@pytest.mark.parametrize(
    "name",
    ["", "MyGame", "2048", "my game", "../up", "a/b", "-x", "x-", "a--b", "é", "x" * 65, "a\n"],
)
def test_a_name_that_cannot_be_an_id_is_refused(new, tmp_path, name):
    result = new(name)
    assert result.exit_code == 2
    assert "cannot be a game's id" in result.stderr
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("starslide", "a game with the id starslide is installed"),
        ("planet_blue", "would be turnhall_planet_blue, and Python already has"),
        ("service", "would be turnhall_service, and Python already has"),
        ("taken", "would replace the package turnhall-taken"),
    ],
)
def test_a_name_that_is_taken_is_refused(new, tmp_path, monkeypatch, name, words):
    (tmp_path / "site" / "turnhall_taken-1.0.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend(tmp_path / "site")
    result = new(name)
    assert result.exit_code == 1
    assert words in result.stderr
    assert not Path(name).exists()


@pytest.mark.parametrize("existing", ["mine", "mine/notes.txt"])
def test_what_is_already_there_is_left_alone(new, tmp_path, existing):
    Path(existing).parent.mkdir(exist_ok=True)
    Path(existing).write_text("keep me")
    before = sorted(tmp_path.rglob("*"))
    assert "mine already exists" in new("mine").stderr
    assert sorted(tmp_path.rglob("*")) == before
    assert Path(existing).read_text() == "keep me"


def test_an_empty_folder_is_filled(new):
    Path("mine").mkdir()
    assert new("mine").exit_code == 0
    assert Path("mine/pyproject.toml").exists()


def test_a_folder_that_cannot_be_made_gets_a_sentence(new):
    Path("mine").symlink_to("nowhere/at/all")
    result = new("mine")
    assert result.exit_code == 1
    assert "cannot write the folder mine" in result.stderr
