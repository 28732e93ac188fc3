"""Where the benchmarks' files are."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD = ROOT / "build/bench"
GENERATOR = BUILD / "load"
PLUGIN = HERE / "tic_tac_toe.py"
