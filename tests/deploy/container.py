"""Runs the image's command as a container would: its user, and no variables but those declared.

There is no container engine here. So the installed package stands in for the image's, a folder for
its volume, and free ports on loopback for its own.
"""

import os
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

from tests.deploy.manifests import container_of, image, only
from tests.support.programs import need
from tests.support.server import Server, eventually


def environment_of(objects, secret):
    """Return the variables that the kubelet would add, given the content of the Secret."""
    container, settings = container_of(objects), only("ConfigMap", objects)
    assert container["envFrom"] == [{"configMapRef": {"name": settings["metadata"]["name"]}}]
    assert not {"command", "args"} & set(container)
    wanted = {each["name"]: each["valueFrom"]["secretKeyRef"] for each in container["env"]}
    keys = {name: each["key"] for name, each in wanted.items() if not each.get("optional")}
    return settings["data"] | {name: secret[key] for name, key in keys.items()}


class Container(Server):
    def __init__(self, folder, env):
        super().__init__(folder)
        self._image = image()
        self.volume = folder / "volume"
        self.volume.mkdir()
        self._as_user = []
        if os.geteuid() == 0:
            user, group = map(int, self._image.user.split(":"))
            os.chown(self.volume, user, group)
            # Python and the checkout may be in root's home. This lets it read there, but not write.
            reads = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
            ids = [f"--reuid={user}", f"--regid={group}", "--clear-groups"]
            self._as_user = [need("setpriv", "apt-get install util-linux"), *ids, *reads]
        self.env = self._image.env | env
        self.env |= {
            "HOME": "/",
            "PATH": str(Path(sys.executable).parent),
            "TURNHALL_LISTEN": "127.0.0.1:0",
            "TURNHALL_HTTP": "127.0.0.1:0",
        }
        if (store := Path(self.env["TURNHALL_STORE"])).is_absolute():
            self.env["TURNHALL_STORE"] = str(self.volume / store.relative_to(self._image.workdir))

    def start(self):
        starts = len(self.logged("serving"))
        with self._log.open("ab") as log:
            self.process = self._spawn(self._image.command, stdout=log, stderr=log)

        def serving():
            assert self.process.poll() is None, f"the container exited:\n{self.log}"
            return self.logged("serving")[starts:]

        [line] = eventually(serving)
        self.address, self.http_url = line["grpc"], line["http"]
        self.env["TURNHALL_HTTP"] = self.http_url.removeprefix("http://")
        return self

    def exec(self, *command):
        """Run a command beside the server, and return its exit status."""
        return self._spawn(command).wait(timeout=90)

    def is_healthy(self):
        return self.exec(*self._image.healthcheck) == 0

    def passes(self, probe):
        """Judge a probe as the kubelet does, but with more patience."""
        assert probe["httpGet"]["port"] == "http"
        with closing(HTTPConnection(self.env["TURNHALL_HTTP"], timeout=60)) as connection:
            connection.request("GET", probe["httpGet"]["path"])
            return 200 <= connection.getresponse().status < 400

    def _spawn(self, command, **streams):
        return subprocess.Popen(
            [*self._as_user, *command],
            stdin=subprocess.DEVNULL,
            cwd=self.volume,
            env=self.env,
            **streams,
        )
