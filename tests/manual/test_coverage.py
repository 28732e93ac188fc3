"""Holds the manual to the contract and the code."""

import re
from pathlib import Path

import pytest
from prometheus_client.metrics import MetricWrapperBase

from turnhall.v1 import error_pb2
from turnhall_service import metrics
from turnhall_service.api.dispatch import METHODS
from turnhall_service.api.errors import STATUS_CODES
from turnhall_service.cli import main
from turnhall_service.cli.commands import serve
from turnhall_service.core.refusal import Reason

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text()


def test_every_call_is_in_the_manual():
    assert [method.name for method in METHODS if f"`{method.name}`" not in page("api.md")] == []


def test_the_code_the_contract_and_the_manual_give_each_reason_one_status():
    in_code = {reason.name: STATUS_CODES[reason] for reason in Reason}
    proto = (ROOT / "proto/turnhall/v1/error.proto").read_text()
    described = re.findall(r"// ([A-Z_]+): .*?ERROR_REASON_(\w+) =", proto, re.DOTALL)
    rows = re.findall(r"^\| `([A-Z_]+)` \|(.*?)\|", page("api.md"), re.MULTILINE)
    assert {name: status for status, name in described} == in_code
    assert {name: status for status, names in rows for name in re.findall(r"\w+", names)} == in_code
    assert len(error_pb2.ErrorReason.keys()) == len(in_code) + 1


def test_every_flag_is_in_the_manual_and_has_its_variable():
    for flag in serve.command.params:
        [name] = flag.opts
        assert f"`{name}`" in page("running.md")
        assert flag.envvar == "TURNHALL" + name[1:].upper().replace("-", "_")


def test_every_command_is_in_the_manual():
    manual = "".join(path.read_text() for path in PAGES)
    assert [name for name in main.list_commands(None) if f"turnhall {name}" not in manual] == []


def test_every_metric_is_in_the_manual():
    found = [each for each in vars(metrics).values() if isinstance(each, MetricWrapperBase)]
    names = [family.name for each in found for family in each.describe()]
    assert names
    assert [name for name in names if f"`{name}" not in page("running.md")] == []


def test_every_guarantee_has_its_test():
    tests = (ROOT / "tests/service/test_guarantees.py").read_text()
    promised = re.findall(r"^## (\w+)", page("guarantees.md").lower(), re.MULTILINE)
    assert promised == re.findall(r"^def test_([a-z]+)\(", tests, re.MULTILINE)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_every_link_leads_somewhere(path):
    prose = re.sub(r"^```.*?^```", "", path.read_text(), flags=re.MULTILINE | re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
