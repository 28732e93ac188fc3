"""What processes have used, as Linux counts it."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path


def cpu_seconds(pids: Sequence[int], *, only_descendants: bool = False) -> float:
    """Return the user and system time of these processes and all their descendants."""
    own, ended, children = defaultdict(int), defaultdict(int), defaultdict(list)
    for folder in Path("/proc").glob("[0-9]*") if pids else ():
        with suppress(FileNotFoundError, ProcessLookupError):
            fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()
            pid = int(folder.name)
            children[int(fields[1])].append(pid)
            own[pid], ended[pid] = sum(map(int, fields[11:13])), sum(map(int, fields[13:15]))

    def below(pid: int) -> int:
        return ended[pid] + sum(own[child] + below(child) for child in children[pid])

    ticks = sum(below(pid) + (0 if only_descendants else own[pid]) for pid in pids)
    return ticks / os.sysconf("SC_CLK_TCK")


def resident_bytes(pids: Sequence[int]) -> int:
    """Count each process whole. Its descendants share many pages, so each counts for its share."""
    pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids)
    return pages * os.sysconf("SC_PAGE_SIZE") + sum(map(_shares_below, pids))


def _shares_below(pid: int) -> int:
    total = 0
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(FileNotFoundError, ProcessLookupError):
            for child in map(int, listing.read_text().split()):
                kilobytes = Path(f"/proc/{child}/smaps_rollup").read_text().partition("Pss:")[2]
                total += int(kilobytes.split()[0]) * 1024 + _shares_below(child)
    return total
