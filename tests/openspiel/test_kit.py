import pytest

from tests.openspiel.tables import RULESETS
from turnhall_ruleset.testing import NotChecked, check

WITHOUT_REDEAL = ["phantom_ttt", "dark_hex"]


@pytest.mark.parametrize("name", sorted(RULESETS.keys() - {"go", *WITHOUT_REDEAL}))
def test_the_game_passes_the_kit_at_the_ends_of_every_range(name):
    report = check(RULESETS[name], games=1)
    assert (report.leaks_checked, report.refused, report.unchecked) == (True, (), ())


# One option at a time, since a full-sized game for each komi would be slow.
@pytest.mark.parametrize("fixed", [{"board_size": 5}, {"komi": "7.5"}], ids=str)
def test_go_passes_the_kit_at_the_ends_of_every_range(fixed):
    report = check(RULESETS["go"], games=1, options=fixed)
    assert (report.refused, report.unchecked) == ((), ())


@pytest.mark.parametrize("name", WITHOUT_REDEAL)
def test_a_game_without_redeal_passes_and_the_kit_says_what_it_could_not_check(name):
    with pytest.warns(NotChecked, match="Not checked for leaks"):
        report = check(RULESETS[name], games=1)
    assert (report.leaks_checked, report.refused) == (False, ())
