"""A private server for another command, such as `turnhall play`.

It is a child process, because gRPC cannot run two event loops in one. It stops when its standard
input closes, and so never outlives its parent.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click
import msgspec


class _Report(msgspec.Struct):
    address: str = ""
    problem: str = ""


@contextmanager
def embedded_server(store: Path | None = None, plugins: Sequence[Path] = ()) -> Iterator[str]:
    """Serve on a free loopback port, and yield the address. Without a `store`, nothing is kept."""
    if not hasattr(os, "fork"):
        raise click.ClickException("a server cannot run on Windows, so name one with --server")
    command = [sys.executable, "-P", "-m", __name__, str(store or ""), *map(str, plugins)]
    # A session of its own keeps the player's Ctrl-C from reaching it.
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True) as child:
        assert child.stdout is not None
        report = msgspec.json.decode(child.stdout.readline() or b"{}", type=_Report)
        if not report.address:
            raise click.ClickException(report.problem or "the embedded server failed to start")
        yield report.address


async def _serve(store: str, plugins: Sequence[str]) -> None:
    # Imported here, so that the parent does not wait for a server that it never runs.
    from turnhall_service.config import Config
    from turnhall_service.engine.template import CannotStart
    from turnhall_service.logs import configure_logs
    from turnhall_service.server import running
    from turnhall_service.store.base import CannotOpen
    from turnhall_service.transports.address import Address, CannotListen

    configure_logs("error")
    # What a plugin prints must not be taken for the report.
    parent = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def report(**news: str) -> None:
        parent.write(msgspec.json.encode(_Report(**news)) + b"\n")
        parent.flush()

    with ExitStack() as stack:
        if not store:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="turnhall-"))
            store = str(Path(folder, "turnhall.db"))
        listen = Address("127.0.0.1", 0)
        try:
            config = Config(store=store, listen=listen, plugins=tuple(map(Path, plugins)))
            async with running(config) as server:
                report(address=str(server.grpc))
                await asyncio.to_thread(sys.stdin.buffer.read)
        except (CannotOpen, CannotListen, CannotStart) as error:
            report(problem=str(error))


if __name__ == "__main__":
    asyncio.run(_serve(sys.argv[1], sys.argv[2:]))
