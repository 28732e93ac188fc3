"""A real kube-apiserver and etcd on loopback. With no nodes, it judges objects but runs none."""

import json
import secrets
import socket
import ssl
import subprocess
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPSConnection
from pathlib import Path

import trustme
import yaml

from tests.deploy.manifests import ROOT, kubectl
from tests.support.programs import need
from tests.support.server import eventually

GATEWAY_API = "sigs.k8s.io/gateway-api@v1.4.0"


class ControlPlane:
    def __init__(self, folder, port):
        self._folder = folder
        self._port = port
        self._token = secrets.token_hex()
        authority = trustme.CA()
        served = authority.issue_cert("127.0.0.1")
        authority.cert_pem.write_to_path(folder / "ca.pem")
        served.cert_chain_pems[0].write_to_path(folder / "cert.pem")
        served.private_key_pem.write_to_path(folder / "key.pem")
        (folder / "tokens.csv").write_text(f"{self._token},tests,tests,system:masters\n")
        # A file of its own, so that kubectl cannot pick up a real cluster from the developer's.
        cluster = {"server": f"https://127.0.0.1:{port}", "certificate-authority": "ca.pem"}
        config = {
            "clusters": [{"name": "tests", "cluster": cluster}],
            "users": [{"name": "tests", "user": {"token": self._token}}],
            "contexts": [{"name": "tests", "context": {"cluster": "tests", "user": "tests"}}],
            "current-context": "tests",
        }
        (folder / "kubeconfig").write_text(yaml.safe_dump(config))

    def kubectl(self, *arguments, objects=()):
        own = ["--kubeconfig=kubeconfig", "--cache-dir=cache", "--warnings-as-errors"]
        return subprocess.run(
            [kubectl(), *own, *arguments],
            input=yaml.safe_dump_all(objects),
            capture_output=True,
            text=True,
            cwd=self._folder,
        )

    def must(self, *arguments, objects=()):
        done = self.kubectl(*arguments, objects=objects)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def is_ready(self):
        trust = ssl.create_default_context(cafile=self._folder / "ca.pem")
        connection = HTTPSConnection("127.0.0.1", self._port, context=trust, timeout=30)
        with closing(connection), suppress(OSError):
            connection.request("GET", "/readyz", headers={"authorization": f"Bearer {self._token}"})
            return connection.getresponse().status == 200
        return False


@contextmanager
def control_plane(folder):
    """Yield one that knows HTTPRoute, and has Turnhall's namespace with its Pod Security level."""
    etcd = need("etcd", "install conda-forge's etcd")
    api_server = need("kube-apiserver", "install conda-forge's kubernetes-server")
    routes = gateway_definitions() / "gateway.networking.k8s.io_httproutes.yaml"
    port, clients, peers = _free_ports(3)
    clients, peers = f"http://127.0.0.1:{clients}", f"http://127.0.0.1:{peers}"
    plane = ControlPlane(folder, port)
    commands = [
        [
            etcd,
            "--data-dir=etcd",
            f"--listen-client-urls={clients}",
            f"--advertise-client-urls={clients}",
            f"--listen-peer-urls={peers}",
            f"--initial-advertise-peer-urls={peers}",
            f"--initial-cluster=default={peers}",
        ],
        [
            api_server,
            f"--etcd-servers={clients}",
            f"--secure-port={port}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--service-cluster-ip-range=10.96.0.0/24",
            "--tls-cert-file=cert.pem",
            "--tls-private-key-file=key.pem",
            "--token-auth-file=tokens.csv",
            "--service-account-issuer=https://127.0.0.1",
            "--service-account-key-file=key.pem",
            "--service-account-signing-key-file=key.pem",
        ],
    ]
    with ExitStack() as stack:
        log = stack.enter_context((folder / "log").open("wb"))
        processes = []
        for command in commands:
            process = subprocess.Popen(command, stdout=log, stderr=log, cwd=folder, env={})
            processes.append(stack.enter_context(process))
            stack.callback(process.kill)

        def ready():
            for process in processes:
                assert process.poll() is None, (folder / "log").read_text()[-3000:]
            return plane.is_ready()

        eventually(ready, seconds=240)
        # The definition is not ours, and neither are the warnings that it draws.
        plane.must("create", "--warnings-as-errors=false", "-f", routes)
        # Not `kubectl wait`, which fails if it looks before the definition has any status.
        eventually(lambda: plane.kubectl("get", "httproutes").returncode == 0)
        plane.must("apply", "-f", ROOT / "k8s/base/namespace.yaml")
        # In a whole cluster a controller makes this, and no pod is admitted without it.
        plane.must("create", "serviceaccount", "default", "--namespace=turnhall")
        yield plane


def gateway_definitions():
    """The Gateway API's CRDs are no part of Kubernetes. They come in their project's Go module."""
    go = need("go", "install Go")
    done = subprocess.run(
        [go, "mod", "download", "-json", GATEWAY_API], capture_output=True, text=True, cwd="/"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return Path(json.loads(done.stdout)["Dir"]) / "config/crd/standard"


def _free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]
