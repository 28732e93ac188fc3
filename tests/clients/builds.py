"""Builds the clients that are not Python. Several pytest workers may ask at once."""

import functools
import shutil
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support.programs import need

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/clients"
DRIVERS = Path(__file__).parent / "drivers"

MAY_COMPILE = pytest.mark.timeout(900)
"""With cold caches, whichever test comes first fetches and compiles a whole gRPC library."""


def run(command, folder, **settings):
    """Run a command to its end, and return what it printed."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, **settings)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}\n{done.stderr}"
    return done.stdout


def _lock(name):
    BUILD.mkdir(parents=True, exist_ok=True)
    return FileLock(BUILD / f"{name}.lock")


@functools.cache
def typescript():
    """Return the package's folder, with its dependencies installed and dist/ current."""
    need("npm", "install Node 20 or later")
    make = need("make", "apt-get install make")
    with _lock("typescript"):
        run([make, "--file", "make/clients.mk", "clients/typescript/dist/.built"], ROOT)
    return ROOT / "clients/typescript"


@functools.cache
def go_driver():
    """Return the Go driver's program, built as a module of its own that replaces `turnhall`."""
    go = need("go", "install Go 1.26 or later")
    client, module = ROOT / "clients/go", BUILD / "go"
    with _lock("go"):
        module.mkdir(exist_ok=True)
        for source in (client / "go.mod", client / "go.sum", DRIVERS / "driver.go"):
            shutil.copy(source, module)
        uses_the_client = ["-require=turnhall@v0.0.0", f"-replace=turnhall={client}"]
        run([go, "mod", "edit", "-module=driver", *uses_the_client], module)
        run([go, "build", "-ldflags=-s -w"], module)
    return module / "driver"


@functools.cache
def node_driver():
    """Return the TypeScript driver's script, in a folder from which it finds the package."""
    package, folder = typescript(), BUILD / "node"
    modules = {name: package / "node_modules" / name for name in ("@bufbuild", "@connectrpc")}
    with _lock("node"):
        (folder / "node_modules").mkdir(parents=True, exist_ok=True)
        for name, target in (modules | {"turnhall": package}).items():
            link = folder / "node_modules" / name
            if not link.is_symlink():
                link.symlink_to(Path("../../../..") / target.relative_to(ROOT))
        # Another worker's Node may be reading the script just now.
        Path(shutil.copy(DRIVERS / "driver.mjs", folder / "next.mjs")).replace(
            folder / "driver.mjs"
        )
    return folder / "driver.mjs"
