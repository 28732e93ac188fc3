"""What the server knows of plugins that it never imports."""

import pytest

from tests.support.engine import engine_with
from tests.support.service import GAMES
from turnhall_ruleset.hosting import find_plugins, load_catalog
from turnhall_service.api.rulesets import ruleset_message
from turnhall_service.engine import template
from turnhall_service.engine.descriptions import describe
from turnhall_service.engine.engine import EngineSettings, open_engine


async def test_every_game_is_described_as_if_it_had_been_imported_here():
    async with engine_with(GAMES) as engine:
        described = [ruleset_message(each) for each in engine.rulesets]
    assert described == [ruleset_message(describe(each)) for each in load_catalog([GAMES])]


def test_only_starslide_and_planet_blue_are_built_in():
    built_in = [plugin.name.split()[0] for plugin in find_plugins([GAMES]) if plugin.built_in]
    assert built_in == ["planet-blue", "starslide"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("sum(range(10**13))", "took more than 2 seconds"),
        ("import os; os._exit(4)", "exit status 4"),
        ("1 / 0", "ZeroDivisionError"),
    ],
)
async def test_a_plugin_that_cannot_be_imported_is_left_out_with_its_place(
    tmp_path, monkeypatch, source, cause
):
    monkeypatch.setattr(template, "SECONDS_TO_IMPORT", 2)
    monkeypatch.setattr("turnhall_ruleset.hosting.catalog.entry_points", lambda group: [])
    (plugin := tmp_path / "bad.py").write_text(f"\n{source}\n")
    problems = []
    settings = EngineSettings(plugins=[plugin, GAMES])
    async with open_engine(settings, lambda *problem: problems.append(problem)) as engine:
        assert engine.rulesets.find("count").info.title == "Count"
    [(sentence, traceback)] = problems
    assert cause in sentence
    assert f'"{plugin}", line 2' in traceback
