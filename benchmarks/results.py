"""A part's raw figures as a JSON file, with what they were measured on."""

import json
import os
import platform
import re
import sys
import sysconfig
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from benchmarks.tables import Runs


def circumstances() -> dict[str, Any]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    built = sysconfig.get_config_var("CONFIG_ARGS") or ""
    return {
        "command": sys.argv[1:],
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
        "processor": model[1] if model else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "memory": os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"),
        "load_before": os.getloadavg()[0],
        "python": platform.python_version(),
        "python_has_pgo": "--enable-optimizations" in built,
        "python_has_lto": "--with-lto" in built,
    }


def save(folder: Path, part: str, about: dict[str, Any], runs: Runs) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{part}-{datetime.now(UTC):%Y%m%d-%H%M%S}.json"
    path.write_text(json.dumps({"part": part, **about, "runs": runs}, indent=1) + "\n")
    return path


def read(path: Path) -> dict[str, Any]:
    try:
        result = json.loads(path.read_bytes())
    except ValueError:
        result = None
    if not isinstance(result, dict) or not {"part", "flags", "runs"} <= result.keys():
        raise click.ClickException(f"{path} does not hold figures that a benchmark saved")
    return result
