"""Reads the deployment files, the way that the programs they are for would."""

import functools
import json
import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

import yaml

from tests.support.programs import need

ROOT = Path(__file__).parents[2]
OVERLAYS = ["single", "replicated"]


def kubectl():
    return need("kubectl", "install conda-forge's kubernetes-client")


def render(overlay):
    """Return an overlay's objects, which the caller may change."""
    return list(yaml.safe_load_all(_rendered(ROOT / "k8s" / overlay)))


@functools.cache
def _rendered(folder):
    done = subprocess.run([kubectl(), "kustomize", folder], capture_output=True, text=True)
    # kustomize reports a deprecated field here, and still succeeds.
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def only(kind, objects):
    [found] = [each for each in objects if each["kind"] == kind]
    return found


def pod_of(objects):
    return only("Deployment", objects)["spec"]["template"]


def container_of(objects):
    [container] = pod_of(objects)["spec"]["containers"]
    return container


def compose_config(**variables):
    program = need("docker-compose", "install conda-forge's docker-compose")
    files = ["--file", ROOT / "compose.yaml", "--env-file", os.devnull]
    return subprocess.run(
        [program, *files, "config", "--format=json"], env=variables, capture_output=True, text=True
    )


@dataclass(frozen=True)
class Image:
    command: list[str]
    env: dict[str, str]
    user: str
    workdir: str
    ports: list[int]
    healthcheck: list[str]


def image():
    """Return what the Dockerfile's last stage says about running it."""
    lines = (ROOT / "Dockerfile").read_text().replace("\\\n", "").rpartition("\nFROM ")[2]
    said = dict(line.split(" ", 1) for line in lines.splitlines()[1:] if line[:1].isalpha())
    return Image(
        command=json.loads(said["ENTRYPOINT"]) + json.loads(said["CMD"]),
        env=dict(pair.split("=", 1) for pair in shlex.split(said["ENV"])),
        user=said["USER"],
        workdir=said["WORKDIR"],
        ports=[int(port) for port in said["EXPOSE"].split()],
        healthcheck=json.loads(said["HEALTHCHECK"].partition(" CMD ")[2]),
    )
