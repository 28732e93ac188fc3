"""Follows both tutorial pages as a reader would, in one new virtual environment."""

import os
import re
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.server import Server
from tests.support.tapping import check_playable, random_game, start, tapped
from turnhall_ruleset.hosting import load_catalog

ROOT = Path(__file__).parents[2]
PAGES = ROOT / "docs" / "rulesets"
UV = Path(sys.executable).with_name("uv")
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def blocks(page):
    return BLOCK.findall((PAGES / page).read_text(encoding="utf-8"))


def patched(text, diff):
    for hunk in diff.split("@@\n"):
        lines = hunk.splitlines(keepends=True)
        old, new = ("".join(at[1:] for at in lines if at[0] != sign) for sign in "+-")
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


class Reader:
    """Saves each file, runs each command, and looks for each output that a page shows."""

    def __init__(self, folder):
        self.folder = folder
        self.server = None
        self.outputs = []
        self._bin = folder / "venv" / "bin"
        subprocess.run([UV, "venv", "-q", "--python", sys.executable, folder / "venv"], check=True)
        # The pages say pip. uv takes the same arguments, and is far quicker.
        pip = self._bin / "pip"
        pip.write_text(f'#!/bin/sh\nexec {shlex.quote(str(UV))} pip "$@"\n')
        pip.chmod(0o755)
        ours = ("PYTHONPATH", "PYTEST_", "TURNHALL_")
        self._env = {k: v for k, v in os.environ.items() if not k.startswith(ours)} | {
            "PATH": f"{self._bin}{os.pathsep}{os.defpath}",
            "VIRTUAL_ENV": str(self._bin.parent),
            "UV_CONSTRAINT": (ROOT / "constraints.txt").as_uri(),
        }
        self._undo = None

    def follow(self, page):
        steps = blocks(page)
        for (kind, title, text), (*_, shown) in zip(steps, [*steps[1:], ("",)], strict=True):
            if kind == "sh":
                for line in text.splitlines():
                    self._run(line, status=int("FAILED" in shown))
            elif kind == "text":
                assert text.strip() in self.outputs[-1]
                if "FAILED" in text:
                    self._undo()
            elif kind == "diff":
                self._patch(self.folder / title, text)
            else:
                assert title, f"{page} has a block of {kind} that belongs to no file"
                address = self.server.address if self.server else ""
                # The server keeps its first port from one start to the next.
                (self.folder / title).write_text(text.replace("127.0.0.1:50051", address))

    def _patch(self, file, diff):
        original = file.read_text()
        file.write_text(patched(original, diff))
        self._undo = lambda: file.write_text(original)

    def _run(self, line, status):
        words = [str(ROOT) if word == "path/to/turnhall" else word for word in shlex.split(line)]
        if words[0] == "cd":
            self.folder /= words[1]
        elif words[:2] == ["turnhall", "serve"]:
            self._serve(words[2:])
        else:
            where = {"TURNHALL_SERVER": self.server.address} if self.server else {}
            done = subprocess.run(
                [self._bin / words[0], *words[1:]],
                cwd=self.folder,
                env=self._env | where,
                capture_output=True,
                text=True,
                check=False,
            )
            assert done.returncode == status, f"{line}\n{done.stdout}\n{done.stderr}"
            self.outputs.append(done.stdout)

    def _serve(self, flags):
        if self.server:
            assert self.server.stop() == 0
            self.server.flags = flags
        else:
            self.server = Server(self.folder, *flags, program=[self._bin / "turnhall"])
        self.server.start()


@pytest.mark.timeout(900)
def test_both_pages_lead_to_a_game_played_through_a_server(tmp_path):
    reader = Reader(tmp_path)
    try:
        reader.follow("tutorial.md")
        reader.follow("typed-messages.md")
    finally:
        if reader.server:
            reader.server.kill()
    assert reader.outputs[-1] == "Played with turnhall_hunch.v1.Move. Ann wins.\n"


def test_the_tutorials_game_takes_at_most_sixty_lines_and_no_protoc():
    page = blocks("tutorial.md")
    [game] = [text for kind, title, text in page if kind == "python" and "__init__" in title]
    assert len(game.splitlines()) <= 60
    assert not any("proto" in text for _, _, text in page)


def test_the_tutorials_board_has_a_card_to_tap_for_each_number_that_is_left(tmp_path):
    game, _leak, scene = [text for _, title, text in blocks("tutorial.md") if "__init__" in title]
    (file := tmp_path / "hunch.py").write_text(patched(game, scene))
    rules = load_catalog([file]).find("hunch")
    for position in random_game(rules, 2, "a"):
        check_playable(position)
    opening = start(rules, 2, highest=4)
    board = opening.with_state(replace(opening.state, secret=4)).play(0, "2").scene(1)
    assert [card.glyph for card in board.zones[0].items] == ["3", "4"]
    assert tapped(board, "4") == {"4": "Guess 4"}
