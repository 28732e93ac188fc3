"""A real PostgreSQL cluster on loopback, in a temporary folder.

Import the fixture into a conftest: `from tests.support.postgres import postgres`.
"""

import atexit
import functools
import itertools
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.programs import need
from tests.support.server import eventually

USER = "turnhall"
PASSWORD = "correct-horse-battery"


@pytest.fixture(scope="session")
def postgres():
    """A cluster that tests share. Leave it running."""
    return _shared_cluster()


@functools.cache
def _shared_cluster():
    # pytest makes a fixture anew for each conftest that imports it.
    cluster = Cluster()
    atexit.register(cluster.remove)
    return cluster.create().start()


@functools.cache
def programs():
    """Return the folder of PostgreSQL's programs, or skip the test."""
    pytest.importorskip("asyncpg", reason="asyncpg is not installed: pip install '.[postgres]'")
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    if newest := max(debian, key=lambda path: float(path.parts[-3]), default=None):
        return newest.parent
    if not shutil.which("initdb") and shutil.which("pg_config"):
        folder = Path(subprocess.check_output(["pg_config", "--bindir"], text=True).strip())
        if (folder / "initdb").exists():
            return folder
    advice = "apt-get install postgresql, or brew install postgresql"
    return Path(need("initdb", advice)).resolve().parent


class Cluster:
    """Its user is an ordinary one, who owns each new database and logs in with a password."""

    def __init__(self, **settings):
        self._programs = programs()
        self._settings = {"shared_buffers": "32MB", "max_connections": 200} | settings
        self._names = (f"store_{number}" for number in itertools.count())
        self.process = None
        # Not pytest's folder, which only its owner may enter, and PostgreSQL will not run as root.
        self.folder = Path(tempfile.mkdtemp(prefix="turnhall-pg-"))
        self.data = self.folder / "data"
        self._as_owner = []
        if os.geteuid() == 0:
            owner = pwd.getpwnam("postgres")
            os.chown(self.folder, owner.pw_uid, owner.pw_gid)
            # Popen's own `user` takes a true fork, which is unsafe beside gRPC's threads.
            ids = [f"--reuid={owner.pw_uid}", f"--regid={owner.pw_gid}", "--clear-groups"]
            self._as_owner = [need("setpriv", "apt-get install util-linux"), *ids]
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.remove()

    def create(self):
        access = ["--username=postgres", "--auth-local=trust", "--auth-host=scram-sha-256"]
        self.run("initdb", "--no-sync", "--no-locale", "--encoding=UTF8", *access, self.data)
        role = f"CREATE ROLE {USER} LOGIN PASSWORD '{PASSWORD}'"
        self.run("postgres", "--single", "-F", "-D", self.data, "postgres", feed=role)
        return self

    def follow(self, primary):
        """Become a standby of another cluster, in place of `create`."""
        copy = ["--write-recovery-conf", "--no-sync", "--checkpoint=fast", "-D", self.data]
        self.run("pg_basebackup", *primary.as_admin, *copy)
        return self

    def put(self, name, text):
        """Write a file in the data folder, where only PostgreSQL can read it."""
        (path := self.data / name).write_text(text)
        path.chmod(0o600)
        os.chown(path, self.data.stat().st_uid, -1)

    def start(self):
        where = {"listen_addresses": "127.0.0.1", "port": self.port}
        settings = self._settings | where | {"unix_socket_directories": self.folder}
        flags = [f"--{name}={value}" for name, value in settings.items()]

        def accepts_connections():
            # A start fails while the processes of a killed server are still on their way out.
            if self.process is None or self.process.poll() is not None:
                with (self.folder / "log").open("ab") as log:
                    self.process = subprocess.Popen(
                        [*self._as_owner, self._programs / "postgres", "-D", self.data, *flags],
                        stdin=subprocess.DEVNULL,
                        stdout=log,
                        stderr=log,
                        cwd=self.folder,
                    )
            with suppress(FileNotFoundError):
                lines = (self.data / "postmaster.pid").read_text().split()
                return lines[:1] == [str(self.process.pid)] and lines[-1] in ("ready", "standby")
            return False

        try:
            eventually(accepts_connections)
        except AssertionError as error:
            error.add_note(self.log[-2000:])
            raise
        return self

    def stop(self):
        self._end(signal.SIGINT)

    def crash(self):
        """Stop every process at once, so that the next start must recover from the journal."""
        self._end(signal.SIGQUIT)

    def limit_file_size(self):
        """Have the kernel refuse the present processes any write that is far into a file.

        The limit leaves room for the log, but not for the journal. New processes are free of it.
        """
        prlimit = need("prlimit", "apt-get install util-linux")
        limit = (self.folder / "log").stat().st_size + 50_000
        for pid in self.sql("SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()"):
            self.run(prlimit, f"--pid={pid}", f"--fsize={limit}:")

    def remove(self):
        self.crash()
        shutil.rmtree(self.folder, ignore_errors=True)

    def new_database(self):
        """Return the URL of an empty database."""
        name = next(self._names)
        self.sql(f"CREATE DATABASE {name} OWNER {USER}")
        return self.url(name)

    @contextmanager
    def pooler(self, url, **settings):
        """Run PgBouncer before this cluster, and give the URL that leads through it."""
        debian = shutil.which("pgbouncer", path="/usr/sbin")
        program = debian or need("pgbouncer", "apt-get install pgbouncer")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        settings |= {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": ""}
        lines = [
            "[databases]",
            f"* = host=127.0.0.1 port={self.port} user={USER}",
            "[pgbouncer]",
            f"auth_file = {self.data / 'pooler.users'}",
            *(f"{name} = {value}" for name, value in settings.items()),
        ]
        self.put("pooler.users", f'"{USER}" "{PASSWORD}"\n')
        self.put("pooler.ini", "\n".join(lines))

        def listens():
            assert process.poll() is None
            with socket.socket() as client:
                return client.connect_ex(("127.0.0.1", port)) == 0

        command = [*self._as_owner, program, "--quiet", self.data / "pooler.ini"]
        with subprocess.Popen(command, cwd=self.folder) as process:
            try:
                eventually(listens)
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                process.kill()

    def url(self, database):
        return f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def sql(self, statement, url="postgres"):
        """Run a statement as the administrator, in the database of a URL, and return its rows."""
        database = url.rpartition("/")[2]
        return self.run("psql", *self.as_admin, "-XqAt", "-c", statement, database).splitlines()

    def run(self, program, *arguments, feed=""):
        done = subprocess.run(
            [*self._as_owner, self._programs / program, *arguments],
            input=feed,
            capture_output=True,
            text=True,
            env={name: value for name, value in os.environ.items() if not name.startswith("PG")},
            cwd=self.folder,
        )
        assert done.returncode == 0, f"{program} failed: {done.stderr}"
        return done.stdout

    @property
    def as_admin(self):
        return [f"--host={self.folder}", f"--port={self.port}", "--username=postgres"]

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def _end(self, how):
        if self.process:
            self.process.send_signal(how)
            self.process.wait(timeout=90)
