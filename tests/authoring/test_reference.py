"""Holds the reference to the code."""

import dataclasses
import inspect
import re
from pathlib import Path

import pytest

import turnhall_ruleset
from turnhall_ruleset import Dice, Info, Ruleset, testing
from turnhall_ruleset.testing._results import CHECKS
from turnhall_service.cli.commands.check import command

FOLDER = Path(__file__).parents[2] / "docs/rulesets"
PAGE = "".join(
    (FOLDER / f"{name}.md").read_text("utf-8") for name in ("reference", "turns", "scenes", "kit")
)
CODE = " ".join(re.findall(r"```.*?```|`[^`]+`", PAGE, re.DOTALL))


def test_every_public_name_is_in_the_reference():
    names = [*turnhall_ruleset.__all__, *testing.__all__]
    names += [field.name for kind in (Info, testing.Report) for field in dataclasses.fields(kind)]
    names += inspect.signature(testing.check).parameters
    names += [flag for option in command.params for flag in option.opts if flag.startswith("--")]
    assert [name for name in names if not re.search(rf"(?<!\w){name}\b", CODE)] == []


@pytest.mark.parametrize("kind", [Ruleset, Dice])
def test_every_method_stands_there_with_its_arguments(kind):
    for name, method in inspect.getmembers(kind, inspect.isfunction):
        if not name.startswith("_"):
            arguments = list(inspect.signature(method).parameters)[1:]
            assert f"`{name}({', '.join(arguments)})`" in PAGE


def test_every_check_that_can_fail_is_explained():
    source = "".join(file.read_text() for file in Path(testing.__file__).parent.glob("*.py"))
    checks = set(re.findall(r'(?:Flaw|CheckFailed)\(\s*"(\w+)"', source))
    assert len(checks) > 10
    assert checks <= set(CHECKS)
    assert [name for name in CHECKS if not re.search(rf"^\| [^|]*`{name}`", PAGE, re.M)] == []
