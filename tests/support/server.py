"""A real `turnhall serve` process, which a test can kill and start again."""

import json
import os
import signal
import subprocess
import sys
import time


class Server:
    """Its ports are chosen at the first start, and kept for later ones."""

    def __init__(self, folder, *flags, store=None, env=None, program=None):
        self.store = str(store or folder / "turnhall.db")
        self.flags = [str(flag) for flag in flags]
        self.address = "127.0.0.1:0"
        self.http_url = "http://127.0.0.1:0"
        self.process = None
        self._env = env or {}
        self._program = program or [sys.executable, "-m", "turnhall_service"]
        self._folder = folder
        self._log = folder / "server.log"
        self._log.touch()

    def command(self):
        http = self.http_url.partition("://")[2]
        where = ["--listen", self.address, "--http", http, "--store", self.store]
        return [*self._program, "serve", *where, *self.flags]

    def start(self):
        starts = len(self.logged("serving"))
        ours = "TURNHALL_", "GRPC_ENABLE_FORK_SUPPORT"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self._folder,
                env=inherited | {"TURNHALL_RATE_LIMITS": "off"} | self._env,
            )

        def serving():
            assert self.process.poll() is None, f"the server exited:\n{self.log}"
            return self.logged("serving")[starts:]

        [line] = eventually(serving)
        self.address, self.http_url = line["grpc"], line["http"] or self.http_url
        return self

    def stop(self):
        """Send SIGTERM, and return the exit status."""
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(timeout=60)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self):
        """Kill it with no warning, and start it again."""
        self.kill()
        return self.start()

    @property
    def log(self):
        return self._log.read_text(errors="replace")

    def logged(self, event):
        """Return the log's whole lines that have this event."""
        lines = [line for line in self.log.split("\n")[:-1] if line.startswith("{")]
        return [entry for entry in map(json.loads, lines) if entry.get("event") == event]


def eventually(condition, seconds=90):
    """Wait until `condition` returns something true, and return that."""
    until = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < until, f"{condition.__name__} did not come true in {seconds} s"
        time.sleep(0.02)
    return result
