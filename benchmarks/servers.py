"""Starts what is measured, on loopback, and takes it away afterwards."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.paths import BUILD, HERE, PLUGIN, ROOT
from tests.support.postgres import Cluster
from tests.support.server import Server

FIRST_RELEASE = "b2e228b"


@dataclass(frozen=True)
class Target:
    """Where to send the load, and whose CPU and memory to count."""

    addresses: Sequence[str]
    pids: Sequence[int]
    database_pids: Sequence[int] = ()
    websockets: Sequence[str] = ()

    @classmethod
    def of(cls, *servers: Server, database_pids: Sequence[int] = ()) -> "Target":
        addresses = [server.address for server in servers]
        websockets = [server.http_url.removeprefix("http://") for server in servers]
        return cls(addresses, [server.process.pid for server in servers], database_pids, websockets)


@contextmanager
def scratch() -> Iterator[Path]:
    # Not the system's folder, which may be in memory, where a commit would cost nothing.
    BUILD.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=BUILD, prefix="scratch-") as folder:
        yield Path(folder)


@contextmanager
def turnhall(
    *flags: object, store: str | Path | None = None, isolate: str = "none", code: str = ""
) -> Iterator[Server]:
    """`code` is a search path that has another release of Turnhall."""
    env = {"TURNHALL_ISOLATE": isolate} | ({"PYTHONPATH": code} if code else {})
    with scratch() as folder:
        server = Server(
            folder, "--plugin", PLUGIN, "--rate-limits", "off", *flags, store=store, env=env
        )
        try:
            yield server.start()
        finally:
            server.kill()


@contextmanager
def on_sqlite(isolate: str = "none", *flags: object) -> Iterator[Target]:
    with turnhall(*flags, isolate=isolate) as server:
        yield Target.of(server)


@contextmanager
def first_release() -> Iterator[Target]:
    """Serve the first release's code, taken from git, with today's libraries."""
    with scratch() as folder:
        command = ["git", "archive", FIRST_RELEASE, "clients/python", "plugins", "service"]
        archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
        if archive.returncode:
            raise click.ClickException(f"this needs a clone that has the commit {FIRST_RELEASE}")
        subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
        places = [folder / "clients/python", folder / "service", *folder.glob("plugins/*")]
        with turnhall(code=os.pathsep.join(map(str, places))) as server:
            yield Target.of(server)


@contextmanager
def database() -> Iterator[tuple[Cluster, str]]:
    """Give a new cluster, and the URL of an empty database in it."""
    # PostgreSQL's own default, where the tests' clusters have less.
    with Cluster(shared_buffers="128MB") as cluster:
        url = cluster.create().start().new_database()
        # The cluster was made without syncing, and the first commits should not pay for that.
        cluster.run("initdb", "--sync-only", cluster.data)
        yield cluster, url


@contextmanager
def on_postgres(replicas: int, *flags: object) -> Iterator[Target]:
    with database() as (cluster, url), ExitStack() as stack:
        servers = [stack.enter_context(turnhall(*flags, store=url)) for _ in range(replicas)]
        yield Target.of(*servers, database_pids=[cluster.process.pid])


STORES: dict[str, Callable[..., AbstractContextManager[Target]]] = {
    "sqlite": partial(on_sqlite, "none"),
    "postgres": partial(on_postgres, 1),
}


@contextmanager
def echo(*flags: str) -> Iterator[Target]:
    with _announcing(sys.executable, "-P", HERE / "echo.py", *flags) as target:
        yield target


@contextmanager
def peer(on_file: bool) -> Iterator[Target]:
    with scratch() as folder:
        store = [folder] if on_file else []
        with _announcing("node", HERE / "peer/server.js", *store) as target:
            yield target


@contextmanager
def _announcing(*command: str | Path) -> Iterator[Target]:
    """Run a server whose first line of output is its address."""
    # In production the peer leaves out its checks and its logging. FLATFILE_DIR would pick a store.
    env = os.environ | {"NODE_ENV": "production", "FLATFILE_DIR": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            assert process.stdout
            if not (address := process.stdout.readline().strip()):
                raise click.ClickException(f"{' '.join(map(str, command))} did not start")
            yield Target([address], [process.pid])
        finally:
            process.kill()
