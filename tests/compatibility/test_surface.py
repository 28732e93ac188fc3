"""A program that was written against the release keeps working."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.compatibility.surface import RELEASED, breaks, describe, surface

ROOT = Path(__file__).parents[2]


def test_every_released_name_flag_and_metric_is_still_there():
    assert list(breaks(json.loads(RELEASED.read_text()), surface())) == []


def released(a, b=1, *, c=None): ...
def with_a_new_option(a, b=1, d=2, *, c=None, e=3): ...
def renamed(x, b=1, *, c=None): ...
def reordered(a, d=2, b=1, *, c=None): ...
def with_a_new_need(a, b=1, *, c=None, d): ...
def with_another_default(a, b=2, *, c=None): ...
def without_an_option(a, b=1): ...
async def awaited(a, b=1, *, c=None): ...


@pytest.mark.parametrize(
    "changed",
    [renamed, reordered, with_a_new_need, with_another_default, without_an_option, awaited],
)
def test_an_addition_is_no_break_but_any_other_change_is(changed):
    then = describe("f", released)
    assert not list(breaks(then, describe("f", with_a_new_option)))
    assert list(breaks(then, describe("f", changed)))
    assert list(breaks(then, {})) == ["f is gone"]


def test_the_frozen_contract_catches_a_renamed_field(tmp_path):
    shutil.copy(ROOT / "buf.yaml", tmp_path)
    play = shutil.copytree(ROOT / "proto", tmp_path / "proto") / "turnhall/v1/play.proto"
    play.write_text(play.read_text().replace(" seen_revision =", " last_revision ="))
    buf, frozen = Path(sys.executable).with_name("buf"), RELEASED.with_name("contract.binpb")
    result = subprocess.run(
        [buf, "breaking", "--against", frozen], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode
    assert '"seen_revision" to "last_revision"' in result.stdout
