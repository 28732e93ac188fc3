"""The template, as the server sees it: the process that loads the plugins and forks the workers."""

import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeAlias

import msgspec

from turnhall_ruleset.hosting import Plugin
from turnhall_ruleset.hosting.time_limit import SECONDS_TO_IMPORT
from turnhall_service.engine.child import Child
from turnhall_service.engine.protocol import Exited, Failed, Forked, Loaded, News

OnProblem: TypeAlias = Callable[[str, str], None]
"""Is told of a plugin that is left out: a sentence, and a traceback if there is one."""

_decode = msgspec.msgpack.Decoder(News).decode


class CannotStart(Exception):
    """No process could be started. The text is a sentence for the operator."""


class Template:
    """If its process is killed, another takes over, but never with other rules."""

    def __init__(self, plugins: Sequence[Plugin], on_problem: OnProblem) -> None:
        self._plugins = list(plugins)
        self._on_problem = on_problem
        self._process: _Process | None = None
        self._starting = asyncio.Lock()
        self._file_stamps: dict[Plugin, dict[str, object]] = {}

    async def start(self) -> dict[Plugin, Loaded]:
        """Load the plugins. One that hangs or crashes the process is left out of the next try."""
        while True:
            process = self._process = _Process()
            loaded = await process.load(self._plugins)
            if len(loaded) == len(self._plugins):
                break
            failure = await process.ended
            self._leave_out(self._plugins[len(loaded)], f"failed to load: {failure.cause}", failure)
        plugins = dict(zip(self._plugins, loaded, strict=True))
        self._file_stamps = {plugin: _stamps(plugins[plugin].source_files) for plugin in plugins}
        return plugins

    async def fork(self, kind: bytes, worker: Child) -> None:
        """Give a worker its process; or raise `CannotStart`."""
        async with self._starting:
            if self._process and await self._process.fork(kind, worker):
                return
            for plugin in list(self._plugins):
                if self.has_changed(plugin):
                    self._leave_out(plugin, "has changed, and cannot run until the server restarts")
            await self.start()
            if not (self._process and await self._process.fork(kind, worker)):
                raise CannotStart("the process that forks workers keeps ending")

    def has_changed(self, plugin: Plugin) -> bool:
        """Whether a plugin's files are no longer those that were loaded."""
        stamps = self._file_stamps.get(plugin, {})
        return _stamps(stamps) != stamps

    async def close(self) -> None:
        if self._process:
            await self._process.close()

    def _leave_out(self, plugin: Plugin, why: str, failure: Failed | None = None) -> None:
        self._plugins.remove(plugin)
        self._on_problem(f"the plugin {plugin.name} {why}", failure.traceback if failure else "")


class _Process:
    """One life of the template. Its workers are in its process group, and end with it."""

    def __init__(self) -> None:
        self._child = Child(self._received)
        self._news: asyncio.Queue[News | None] = asyncio.Queue()
        self._workers: dict[int, Child] = {}
        self._unborn: Child | None = None
        self._popen: subprocess.Popen[bytes] | None = None

    async def load(self, plugins: Sequence[Plugin]) -> list[Loaded]:
        """Start the process, and return what it says of each plugin for as long as it lives."""
        try:
            self._popen = _spawn(self._child.descriptors, plugins)
        except OSError as error:
            self._child.close()
            raise CannotStart(f"no process could be started for the rules: {error}") from None
        self._requests = self._child.socket.dup()
        self.ended = asyncio.create_task(self._live(self._popen))
        if await self._news.get() is None:
            failure = await self.ended
            raise CannotStart(f"no process could be started for the rules: {failure.cause}")
        loaded: list[Loaded] = []
        while len(loaded) < len(plugins):
            too_long = f"it took more than {SECONDS_TO_IMPORT:g} seconds"
            limit = asyncio.get_running_loop().call_later(
                SECONDS_TO_IMPORT, self._child.stop, too_long
            )
            news = await self._news.get()
            limit.cancel()
            if not isinstance(news, Loaded):
                break
            loaded.append(news)
        return loaded

    async def fork(self, kind: bytes, worker: Child) -> bool:
        """Return whether the process was still there to do it."""
        if self._popen is None or self.ended.done():
            return False
        self._unborn = worker
        with suppress(ConnectionError):
            socket.send_fds(self._requests, [kind], worker.descriptors)
        if not isinstance(forked := await self._news.get(), Forked):
            await self.ended
            return False
        if not forked.pid:
            raise CannotStart(forked.problem)
        await worker.connect(forked.pid)
        return True

    async def close(self) -> None:
        if self._popen:
            self._kill_group(self._popen)
            await self.ended

    def _received(self, body: bytearray) -> None:
        news = _decode(body)
        if isinstance(news, Exited):
            if worker := self._workers.pop(news.pid, None):
                worker.exit_status.set_result(news.status)
            return
        if isinstance(news, Forked) and news.pid and self._unborn:
            self._workers[news.pid], self._unborn = self._unborn, None
        self._news.put_nowait(news)

    async def _live(self, popen: subprocess.Popen[bytes]) -> Failed:
        child = self._child
        await child.connect(popen.pid)
        await child.hung_up
        self._kill_group(popen)
        child.exit_status.set_result(await asyncio.to_thread(popen.wait))
        for worker in self._workers.values():
            worker.exit_status.set_result(-signal.SIGKILL)
        failure = await child.ended()
        child.close()
        self._requests.close()
        self._news.put_nowait(None)
        return failure

    def _kill_group(self, popen: subprocess.Popen[bytes]) -> None:
        # Until it has been waited for, its id cannot pass to another process.
        if popen.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(popen.pid, signal.SIGKILL)


def _spawn(descriptors: Sequence[int], plugins: Sequence[Plugin]) -> subprocess.Popen[bytes]:
    program = [sys.executable, "-P", "-u", "-m", "turnhall_service.engine.programs"]
    return subprocess.Popen(
        [*program, *map(str, descriptors), json.dumps(msgspec.to_builtins(plugins))],
        pass_fds=descriptors,
        stdin=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        # Ctrl-C is for the server, which ends its workers itself.
        process_group=0,
    )


def _stamps(files: Iterable[str]) -> dict[str, object]:
    stamps: dict[str, object] = dict.fromkeys(files)
    for file in stamps:
        with suppress(OSError):
            status = os.stat(file)  # noqa: PTH116
            stamps[file] = status.st_mtime_ns, status.st_size
    return stamps
