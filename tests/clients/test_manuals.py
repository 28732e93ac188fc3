"""Follows each manual as a reader would, in a new folder, and checks the game that it plays."""

import os
import re
import shutil

import pytest

from tests.clients import builds
from tests.clients.builds import ROOT, run
from tests.clients.remote import METHODS
from tests.support.programs import need
from turnhall import Client, EventKind

pytestmark = builds.MAY_COMPILE

TYPESCRIPT, GO, MANUAL = (
    (ROOT / page).read_text()
    for page in ("clients/typescript/README.md", "clients/go/README.md", "docs/clients.md")
)


@pytest.fixture
def save(keyed_server, tmp_path):
    """Saves a page's example in one language, aimed at the test's server."""

    def save(page, language, name):
        text = example(page, language).replace("127.0.0.1:50051", keyed_server.address)
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text.replace("http://127.0.0.1:8080", keyed_server.http_url))

    return save


@pytest.fixture
def last_game(keyed_server):
    """Returns the line that an example should print about the newest match."""

    def last_game():
        with Client(keyed_server.address, operator_key=keyed_server.key) as hall:
            [match] = hall.list_matches(page_size=1).matches
            events = [e for update in hall.list_updates(match.id).updates for e in update.events]
        moves = sum(event.kind == EventKind.EVENT_KIND_MOVED for event in events)
        assert match.outcome.reason in ("stuck", "move_limit")
        return f"{moves} moves: {match.outcome.text}"

    return last_game


def example(page, language):
    [text] = re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)
    return text


def follow(page, folder, repository=ROOT, **variables):
    env = os.environ | {"TURNHALL": str(repository)} | variables
    return run(["sh", "-ec", example(page, "sh")], folder, env=env)


def test_the_typescript_package_installs_and_its_example_plays(save, last_game, tmp_path):
    # Installing replaces node_modules, which other tests are using.
    ignore = shutil.ignore_patterns("node_modules", "dist")
    shutil.copytree(builds.typescript(), tmp_path / "checkout/clients/typescript", ignore=ignore)
    save(TYPESCRIPT, "js", "app/play.mjs")
    (tmp_path / "app/package.json").write_text("{}")
    follow(TYPESCRIPT, tmp_path / "app", tmp_path / "checkout", npm_config_prefer_offline="true")
    refusal, result = run(["node", "play.mjs"], tmp_path / "app").splitlines()
    assert refusal.startswith("ILLEGAL_MOVE ")
    assert result == last_game()
    save(TYPESCRIPT, "ts", "app/users.mjs")
    assert run(["node", "users.mjs"], tmp_path / "app") == "Bo: Good luck\n"


def test_the_go_example_plays_from_a_workspace(save, last_game, tmp_path):
    builds.go_driver()  # So that two workers do not both compile gRPC.
    save(GO, "go", "main.go")
    run(["go", "mod", "init", "play"], tmp_path)
    follow(GO, tmp_path)
    refusal, result = run(["go", "run", "."], tmp_path).splitlines()
    assert refusal.startswith("refused: ")
    assert result == last_game()


def test_a_java_client_generated_by_the_manual_plays(save, last_game, tmp_path):
    need("mvn", "install Java 17 and Maven")
    save(MANUAL, "xml", "pom.xml")
    save(MANUAL, "java", "src/main/java/Play.java")
    # A short run spends most of its time in the optimising compiler, unless that is off.
    printed = follow(MANUAL, tmp_path, MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
    assert last_game() in printed


def test_the_typescript_manual_names_every_call():
    assert [name for name in METHODS if f"`{name[0].lower()}{name[1:]}(" not in TYPESCRIPT] == []
