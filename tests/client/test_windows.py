"""The client and the command, in a Python that has been stripped of what Windows lacks."""

import subprocess
import sys
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement

# The standard library chooses its own parts by platform, so it is imported first.
WITHOUT_UNIX = """
import asyncio, multiprocessing, os, signal, socket, subprocess, sys
for name in "fcntl grp pty pwd resource termios tty uvloop".split():
    sys.modules[name] = None
for name in "fork killpg nice register_at_fork setsid".split():
    delattr(os, name)
for name in "SIGALRM SIGCHLD SIGKILL SIGUSR1 setitimer".split():
    delattr(signal, name)
"""


def run(code, *arguments):
    command = [sys.executable, "-c", WITHOUT_UNIX + code, *arguments]
    return subprocess.run(command, capture_output=True, text=True, input="quit\n", timeout=120)


def turnhall(*arguments):
    return run("from turnhall_service.cli import main; main()", *arguments)


def test_only_unix_is_asked_for_uvloop():
    [uvloop] = [each for each in map(Requirement, requires("turnhall")) if each.name == "uvloop"]
    asked = [uvloop.marker.evaluate({"sys_platform": each}) for each in ("linux", "win32")]
    assert asked == [True, False]


def test_the_client_plays(server):
    code = """
from turnhall import Client
from turnhall_starslide.v1 import starslide_pb2
with Client(sys.argv[1]) as hall:
    made = hall.create_match("starslide", ["Ann", "Bo"])
    print(hall.make_move(made.match.id, "place 1-4", token=made.tokens[0]).match.revision)
"""
    assert run(code, server.address).stdout == "2\n"


def test_the_commands_that_need_no_server_here_work(server):
    assert "Needs Linux or macOS" in turnhall("--help").stdout
    assert "starslide" in turnhall("rulesets").stdout
    assert "Ann" in turnhall("play", "starslide", "Ann", "Bo", "--server", server.address).stdout


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (["serve", "--http", "off"], "turnhall serve needs Linux or macOS"),
        (["play", "starslide"], "name one with --server"),
    ],
)
def test_the_others_say_why_they_cannot(arguments, saying):
    result = turnhall(*arguments)
    [sentence] = result.stderr.splitlines()
    assert (result.returncode, saying in sentence) == (1, True)
