"""Replays games in other processes with other hash seeds, as a restarted server would."""

import importlib
import importlib.util
import io
import os
import pickle
import subprocess
import sys
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from turnhall_ruleset.hosting import AnyRuleset, Game, load_catalog
from turnhall_ruleset.hosting.time_limit import TimedOut, TimeLimit, tracing_crashes
from turnhall_ruleset.testing._anatomy import anatomy
from turnhall_ruleset.testing._traces import everything
from turnhall_ruleset.testing._transcript import Transcript

_MARK = "TURNHALL_KIT_REPLAY"
_HASH_SEEDS = ("1", "2", "3")


class Unportable(Exception):
    """Another process cannot get hold of the ruleset."""


@dataclass(frozen=True)
class Drift:
    """The first position of a game that came out differently, and in what."""

    transcript: Transcript
    moves_made: int
    what: str


@dataclass(frozen=True)
class _Job:
    maker: bytes
    files: dict[str, str]
    transcripts: Sequence[Transcript]
    rules_timeout: float


def checksums(game: Game) -> list[int]:
    return [zlib.crc32(ascii(part).encode()) for part in everything(game).values()]


def is_replaying() -> bool:
    return _MARK in os.environ


def pickled_maker(ruleset: AnyRuleset) -> bytes:
    """Pickle a function that gives this ruleset; or return nothing, if there is none.

    One that builds it anew is best, because `__init__` may depend on the hash seed too.
    """
    installed = partial(_installed, ruleset.info.id, ruleset.info.version)
    rebuilders: list[Callable[[], AnyRuleset]] = [type(ruleset), installed]
    similar = []
    for maker in rebuilders:
        with suppress(Exception):
            made = maker()
            if type(made) is type(ruleset) and anatomy(made) == anatomy(ruleset):
                return pickle.dumps(maker)
            if type(made) is type(ruleset) and made.info == ruleset.info:
                similar.append(maker)
    for fallback in (partial(copy, ruleset), *similar):
        with suppress(Exception):
            return pickle.dumps(fallback)
    return b""


def find_drift(
    ruleset: AnyRuleset,
    maker: bytes,
    transcripts: Sequence[Transcript],
    rules_timeout: float,
    processes: int,
) -> Drift | None:
    """Share the games among new processes, and return the earliest difference that they find."""
    if not maker:
        raise Unportable("the ruleset is not installed, and cannot be pickled")
    modules = [sys.modules.get(kind.__module__) for kind in type(ruleset).__mro__]
    files = {m.__name__: file for m in modules if m and (file := getattr(m, "__file__", ""))}
    seeds = [seed for seed in _HASH_SEEDS if seed != os.environ.get("PYTHONHASHSEED")]
    drifts = []
    for number, hash_seed in enumerate(seeds[:processes]):
        # Backwards, to catch a ruleset that carries something from one match to the next.
        if share := transcripts[number::processes][::-1]:
            drifts += _run(_Job(maker, files, share, rules_timeout), hash_seed)
    return min(drifts, key=lambda drift: drift.moves_made, default=None)


def _run(job: _Job, hash_seed: str) -> list[Drift]:
    search_path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
    # In a file, because a plugin may print.
    with TemporaryDirectory() as folder:
        parcel = Path(folder, "parcel")
        parcel.write_bytes(pickle.dumps(job))
        child = subprocess.run(
            [sys.executable, "-P", "-c", f"import {__name__} as kit; kit.main()"],
            env=os.environ
            | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": search_path, _MARK: str(parcel)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        result = pickle.loads(parcel.read_bytes())
    if isinstance(result, list):
        return result
    if result is None:
        what = f"the process ended with status {child.returncode}"
        return [Drift(job.transcripts[0], len(job.transcripts[0].actions), what)]
    complaint = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    raise Unportable(f"the ruleset failed to load there ({complaint})")


def main() -> None:
    """In the other process: swap the job in the parcel for `None` once loaded, then the drifts."""
    parcel = Path(os.environ[_MARK])
    job: _Job = pickle.loads(parcel.read_bytes())
    maker: Callable[[], AnyRuleset] = _Loader(job).load()
    ruleset = maker()
    parcel.write_bytes(pickle.dumps(None))
    with tracing_crashes(), TimeLimit(job.rules_timeout).installed() as limit, limit:
        drifts = [_replay(ruleset, transcript) for transcript in job.transcripts]
    parcel.write_bytes(pickle.dumps([drift for drift in drifts if drift]))


def _replay(ruleset: AnyRuleset, transcript: Transcript) -> Drift | None:
    made = 0
    try:
        game = transcript.setup.start(ruleset, transcript.seed)
        for made, expected in enumerate(transcript.checksums):
            if made:
                game = game.replay(*transcript.actions[made - 1])
            if (found := checksums(game)) != expected:
                parts = zip(everything(game), found, expected, strict=True)
                name = next(name for name, here, there in parts if here != there)
                return Drift(transcript, made, f"there is a difference in {name}")
    except (Exception, TimedOut) as error:
        return Drift(transcript, made, f"it stops with {type(error).__name__}: {error}")
    return None


def _installed(game: str, version: str) -> AnyRuleset:
    return load_catalog().find(game, version)


class _Loader(pickle.Unpickler):
    """Also finds a class whose module has a file but no name to import, such as a test's."""

    def __init__(self, job: _Job) -> None:
        super().__init__(io.BytesIO(job.maker))
        self._files = job.files

    def find_class(self, module_name: str, global_name: str, /) -> Any:
        name = "turnhall_kit_script" if module_name == "__main__" else module_name
        try:
            importlib.import_module(name)
        except ModuleNotFoundError:
            spec = importlib.util.spec_from_file_location(name, self._files[module_name])
            if spec is None or spec.loader is None:
                raise
            sys.modules[name] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(sys.modules[name])
        return super().find_class(name, global_name)
