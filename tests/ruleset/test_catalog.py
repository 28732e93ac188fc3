from dataclasses import replace

import pytest

from tests.kit.games import Nim
from turnhall_ruleset.hosting import Catalog, UnknownRuleset, load_catalog

HEAD = """
from dataclasses import replace
from tests.kit.games import Nim
from turnhall_ruleset import hookimpl
"""


def hook(body, name="turnhall_rulesets"):
    return f"{HEAD}\n@hookimpl\ndef {name}():\n    {body}\n"


def nim(**changes):
    game = Nim()
    game.info = replace(Nim.info, **changes)
    return game


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import no_such_module", "ModuleNotFoundError"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("", "no function turnhall_rulesets() marked with @hookimpl"),
        ("def turnhall_rulesets(): return []", "marked with @hookimpl"),
        (hook("return []", name="turnhall_ruleset"), "unknown hook 'turnhall_ruleset'"),
        (hook("raise OSError('no luck')"), "OSError: no luck"),
        (hook("return Nim()"), "not iterable"),
        (hook("Nim()"), "returned None"),
        (hook("return [Nim]"), "not an instance of a Ruleset"),
        (hook("return [replace(Nim.info, id='Bad')]"), "must start with a to z"),
    ],
)
def test_a_broken_plugin_is_named_and_the_others_load(tmp_path, source, words):
    (tmp_path / "broken.py").write_text(source)
    (tmp_path / "sound.py").write_text(hook("return [Nim()]"))
    catalog = load_catalog([tmp_path / "broken.py", tmp_path / "sound.py"])
    [problem] = catalog.problems
    assert "broken.py" in problem
    assert words in problem
    assert {"nim", "starslide", "planet-blue"} <= {ruleset.info.id for ruleset in catalog}


def test_a_file_that_is_not_python_is_named(tmp_path):
    (tmp_path / "game.txt").touch()
    [problem] = load_catalog([tmp_path / "game.txt"]).problems
    assert "game.txt failed to load: ImportError: it is not a Python file" in problem


def test_an_installed_plugin_cannot_displace_a_built_in_game(tmp_path, monkeypatch):
    body = "game = Nim(); game.info = replace(game.info, id='starslide', version='99'); yield game"
    (tmp_path / "aaa_usurper.py").write_text(hook(body))
    package = tmp_path / "aaa-1.0.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: aaa\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text("[turnhall]\naaa = aaa_usurper\n")
    monkeypatch.syspath_prepend(tmp_path)
    catalog = load_catalog()
    [problem] = catalog.problems
    assert problem.startswith("the plugin aaa (aaa_usurper) repeats the id starslide")
    assert catalog.find("starslide").info.title == "StarSlide"


def test_a_repeated_version_is_left_out():
    first = nim()
    catalog = Catalog([first, nim()])
    assert catalog.versions("nim") == [first]
    assert "repeats version 1 of nim" in catalog.problems[0]


def test_the_newest_version_is_the_highest_by_number():
    catalog = Catalog([nim(version=version) for version in ("2", "10", "2.0.1")])
    assert [each.info.version for each in catalog.versions("nim")] == ["2", "2.0.1", "10"]
    assert [each.info.version for each in catalog] == ["10"]
    assert catalog.find(" NIM ", "2").info.version == "2"


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        (["go"], 'there is no ruleset "go"; the rulesets are nim'),
        (["nim", "2"], 'version "2" of nim is not installed, only 1'),
    ],
)
def test_a_missing_game_or_version_is_told_what_there_is(wanted, words):
    with pytest.raises(UnknownRuleset, match=words):
        Catalog([nim()]).find(*wanted)
