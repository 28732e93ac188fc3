"""The programs of the template and its workers. `python -m` runs the template's.

The template imports every plugin once, when the server starts, and then only forks workers. So
all of them run the same rules, whatever happens to the files, and a new one is ready at once.
"""

import contextlib
import ctypes
import faulthandler
import gc
import json
import os
import resource
import select
import signal
import socket
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

import msgspec

from turnhall_ruleset.hosting import Catalog, Plugin, printable
from turnhall_ruleset.hosting.time_limit import tracing_crashes
from turnhall_service.engine import descriptions, protocol
from turnhall_service.engine.protocol import Answer, Frames, Loaded, Request, framed
from turnhall_service.engine.runner import MOST_STATES, Runner

MOST_MEMORY = 1024**3
"""The bytes that a worker may take beyond those that it was forked with."""
_MOST_STATES_FOR_BOTS = 2000
_PR_SET_PDEATHSIG = 1

_exit = os._exit


def run_template(server: socket.socket, report: int, plugins: list[Plugin]) -> None:
    _die_with_parent()
    # These are for the server, which ends its workers itself once their calls have finished.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    catalog = Catalog()
    with _reporting_to(report):
        server.sendall(framed(protocol.Ready()))
        for plugin in plugins:
            server.sendall(_load(catalog, plugin))
    # A collection in a worker would otherwise write to, and so copy, every page that it shares.
    gc.freeze()
    with contextlib.suppress(OSError):
        _fork_workers(server, catalog)
    os.killpg(0, signal.SIGKILL)


def _load(catalog: Catalog, plugin: Plugin) -> bytes:
    known_modules, known_problems = set(sys.modules), len(catalog.problems)
    rulesets = catalog.load(plugin)
    modules = [name for name in list(sys.modules) if name not in known_modules]
    files = (getattr(sys.modules[name], "__file__", None) for name in modules)
    loaded = Loaded(
        [descriptions.to_plain(descriptions.describe(ruleset)) for ruleset in rulesets],
        [
            (printable(problem, keep="\n"), printable(catalog.tracebacks.get(problem, ""), "\n"))
            for problem in catalog.problems[known_problems:]
        ],
        descriptions.proto_files(rulesets, modules),
        [file for file in files if isinstance(file, str)],
        [str(ruleset.info.static) for ruleset in rulesets if ruleset.info.static],
    )
    return framed(loaded)


def _fork_workers(server: socket.socket, catalog: Catalog) -> None:
    """Fork a worker whenever the server asks, and report each that ends, until the server goes."""
    signals, signalled = socket.socketpair()
    signalled.setblocking(False)
    signal.set_wakeup_fd(signalled.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while True:
        if signals in select.select([server, signals], [], [])[0]:
            signals.recv(4096)
            with contextlib.suppress(ChildProcessError):
                while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                    status = os.waitstatus_to_exitcode(ended[1])
                    server.sendall(framed(protocol.Exited(ended[0], status)))
            continue
        kind, descriptors, _, _ = socket.recv_fds(server, 1, 2)
        if not kind:
            return
        try:
            forked = protocol.Forked(os.fork())
        except OSError as error:
            forked = protocol.Forked(0, str(error))
        else:
            if not forked.pid:
                signal.set_wakeup_fd(-1)
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                for templates_own in (server, signals, signalled):
                    templates_own.close()
                _run_worker(catalog, kind, *descriptors)
        server.sendall(framed(forked))
        for descriptor in descriptors:
            os.close(descriptor)


def _run_worker(catalog: Catalog, kind: bytes, channel: int, report: int) -> NoReturn:
    """Answer each request in its turn. Each answer leaves at once, in case the next never comes."""
    try:
        _die_with_parent()
        _limit_memory()
        for descriptor in (channel, report):
            os.set_inheritable(descriptor, False)
        if for_bots := kind == protocol.BOT_WORKER:
            _give_way()
        runner = Runner(catalog, _MOST_STATES_FOR_BOTS if for_bots else MOST_STATES)
        frames, decode = Frames(), msgspec.msgpack.Decoder(Request).decode
        server = socket.socket(fileno=channel)
        with _reporting_to(report):
            while data := server.recv(65536):
                for body in frames.feed(data):
                    server.sendall(framed(_answer(runner, decode(body))))
    except BaseException:
        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
        os.write(report, traceback.format_exc(limit=-50).encode(errors="replace")[-20_000:])
    finally:
        _exit(1)


def _answer(runner: Runner, request: Request) -> Answer:
    try:
        return runner.answer(request)
    except MemoryError:
        if not runner.forget_all_but(request.deal.match_id):
            raise
    return runner.answer(request)


@contextlib.contextmanager
def _reporting_to(report: int) -> Iterator[None]:
    """Write the stack to this pipe on a crash, and on SIGUSR1, which then ends the process."""
    faulthandler.register(signal.SIGUSR1, report, chain=True)
    with tracing_crashes(report):
        yield
    faulthandler.unregister(signal.SIGUSR1)


def _die_with_parent() -> None:
    """Elsewhere, a process notices its parent's end only when it next reads from its socket."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    # A core file would hold every deck, and keep the caller waiting while it is written.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _limit_memory() -> None:
    """Only Linux counts all of a process's memory against this limit."""
    with contextlib.suppress(OSError, ValueError):
        pages = int(Path("/proc/self/statm").read_text().split()[5])
        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(
            resource.RLIMIT_DATA, (pages * resource.getpagesize() + MOST_MEMORY, most)
        )


def _give_way() -> None:
    """A bot gets only the processor time that players leave, and its chatter is thrown away."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    os.nice(19)
    if sys.platform == "linux":
        # Some sandboxes forbid this, and niceness alone must do there.
        with contextlib.suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


if __name__ == "__main__":
    _server, _report = socket.socket(fileno=int(sys.argv[1])), int(sys.argv[2])
    _server.set_inheritable(False)
    try:
        run_template(_server, _report, [Plugin(**each) for each in json.loads(sys.argv[3])])
    except BaseException:
        os.write(_report, traceback.format_exc(limit=-50).encode(errors="replace"))
        _exit(1)
