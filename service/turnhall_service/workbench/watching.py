"""Notices when a game's files are saved."""

import asyncio
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TypeAlias

from turnhall_ruleset.hosting import Plugin

_SECONDS_BETWEEN_LOOKS = 0.15
_FILE_IN_TRACEBACK = re.compile(r'^ *File "(/.+)", line ', re.MULTILINE)
_NOT_THE_AUTHORS = re.compile(r"^[.#]|~$|^__pycache__$")
"""The names of what editors and Python leave beside a source file."""

_Stamp: TypeAlias = dict[Path, tuple[int, int]]


class Watcher:
    """It polls, which works alike on every system, in a container and with any editor."""

    def __init__(self) -> None:
        self._stamps: dict[Path, _Stamp] = {}

    def add(self, paths: Iterable[str]) -> None:
        """Watch these files, and all that is in these folders, from now on."""
        for path in map(Path, paths):
            if path not in self._stamps:
                self._stamps[path] = _stamp(path)

    def add_plugin(self, plugin: Plugin) -> None:
        """Watch a plugin's file or its whole package, which is found without importing it."""
        if not plugin.entry_point:
            self.add([plugin.name])
        elif spec := find_spec(re.split("[.:]", plugin.entry_point)[0]):
            self.add(spec.submodule_search_locations or [spec.origin or ""])

    def add_traceback(self, traceback: str) -> None:
        """A module that failed to import is named nowhere else."""
        self.add(_FILE_IN_TRACEBACK.findall(traceback))

    async def changed(self) -> None:
        """Wait until any file is no longer as it was."""
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            before, self._stamps = self._stamps, {path: _stamp(path) for path in self._stamps}
            if self._stamps != before:
                return


def _stamp(path: Path) -> _Stamp:
    stamps = {}
    for file in _files_in(path) if path.is_dir() else [path]:
        with suppress(OSError):
            status = file.stat()
            stamps[file] = status.st_mtime_ns, status.st_size
    return stamps


def _files_in(top: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if not _NOT_THE_AUTHORS.search(name)]
        yield from (Path(folder, name) for name in names if not _NOT_THE_AUTHORS.search(name))
