"""The compose file, as Docker Compose reads it."""

import json
from urllib.parse import urlsplit

import pytest

from tests.deploy.manifests import ROOT, compose_config, image
from tests.support.postgres import PASSWORD
from turnhall import Client
from turnhall_service.cli.commands.serve import command as serve


@pytest.fixture(scope="module")
def services():
    done = compose_config(POSTGRES_PASSWORD=PASSWORD)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


def test_there_is_no_default_password():
    done = compose_config()
    assert done.returncode != 0
    assert "choose a password for the database" in done.stderr


def test_only_the_images_ports_are_published_and_only_on_loopback(services):
    assert services["turnhall"]["build"]["context"] == str(ROOT)
    published = [port for service in services.values() for port in service.get("ports", [])]
    assert [port["target"] for port in published] == image().ports
    assert {port["host_ip"] for port in published} == {"127.0.0.1"}


def test_every_variable_is_one_that_the_server_reads(services):
    known = {option.envvar for option in serve.params}
    assert set(services["turnhall"]["environment"]) - known == {"PGPASSWORD"}


def test_the_server_logs_in_as_the_user_that_the_database_creates(services):
    env = services["turnhall"]["environment"]
    store = urlsplit(env["TURNHALL_STORE"])
    theirs = services[store.hostname]["environment"]
    # PostgreSQL's image names the database after its user.
    assert store.username == store.path[1:] == theirs["POSTGRES_USER"]
    assert env["PGPASSWORD"] == theirs["POSTGRES_PASSWORD"]


def test_its_variables_give_a_healthy_server_with_an_open_lobby(
    services, start_container, postgres
):
    env = {name: value for name, value in services["turnhall"]["environment"].items() if value}
    here = postgres.new_database().partition("@")[2]
    env["TURNHALL_STORE"] = env["TURNHALL_STORE"].partition("@")[0] + f"@{here}"
    container = start_container(env)
    assert container.is_healthy()
    with Client(container.address, timeout=60) as hall:
        assert hall.create_match("starslide", ["Ann", "Bo"]).tokens
