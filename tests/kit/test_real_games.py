from pathlib import Path

import pytest

from turnhall_ruleset.hosting import load_catalog
from turnhall_ruleset.testing import check

GOOFSPIEL = Path(__file__).parents[2] / "examples" / "goofspiel"


@pytest.mark.parametrize("game", ["starslide", "planet-blue", "goofspiel"])
def test_every_version_of_our_own_games_passes_the_whole_kit(game, monkeypatch):
    monkeypatch.syspath_prepend(GOOFSPIEL)
    catalog = load_catalog([GOOFSPIEL / "turnhall_goofspiel" / "__init__.py"])
    for ruleset in catalog.versions(game):
        report = check(ruleset, games=1, seed="suite")
        assert report.leaks_checked
        assert report.unchecked == ()
