"""The image's own command, under each overlay's variables and probes."""

import signal

import pytest

from tests.deploy.container import environment_of
from tests.deploy.manifests import OVERLAYS, container_of, image, pod_of, render
from tests.support.postgres import Cluster
from tests.support.server import eventually
from turnhall import Client, TurnhallError, bot
from turnhall_service.cli.commands.serve import command as serve
from turnhall_service.server import _GRACE

KEY = "an-operator-key-for-the-tests"


def variables(overlay, store=None):
    return environment_of(render(overlay), {"operator-key": KEY, "store": store})


def passing(pod, overlay):
    container = container_of(render(overlay))
    probes = ["startup", "liveness", "readiness"]
    return {name for name in probes if pod.passes(container[f"{name}Probe"])}


def operator(pod):
    return Client(pod.address, operator_key=KEY, timeout=60, retry_for=0)


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_every_variable_is_one_that_the_server_reads(overlay):
    known = {option.envvar for option in serve.params}
    assert set(image().env | variables(overlay)) - known == {"PATH"}


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_the_kubelet_waits_out_the_drain_and_both_ports_last_calls(overlay):
    longest_stop = float(variables(overlay).get("TURNHALL_DRAIN", 0)) + 2 * _GRACE
    assert pod_of(render(overlay))["spec"]["terminationGracePeriodSeconds"] > longest_stop


def test_a_single_pod_plays_a_bot_and_its_successor_finds_the_match(start_container):
    pod = start_container(variables("single"))
    assert passing(pod, "single") == {"startup", "liveness", "readiness"}
    assert pod.is_healthy()
    with Client(pod.address, timeout=60) as stranger, pytest.raises(TurnhallError, match="key"):
        stranger.create_match("starslide", ["Ann", "Bo"])

    with operator(pod) as hall:
        made = hall.create_match("starslide", ["Ann", bot("search-easy")])
        match_id, token = made.match.id, made.tokens[0]
        moved = hall.make_move(match_id, "place 1-4", token=token).match
        updates = hall.watch_match(match_id, token=token, after_revision=moved.revision)
        answered = next(update.match for update in updates if update.match.legal_moves)
    assert pod.exec("turnhall", "backup", "copy.db") == 0
    assert pod.stop() == 0
    assert not pod.is_healthy()
    assert not pod.logged("bot failed")
    assert (pod.volume / "turnhall.db").stat().st_uid != 0

    with operator(pod.start()) as hall:
        assert hall.get_match(match_id).match.revision == answered.revision


def test_a_replica_drains_on_sigterm_and_another_carries_on(start_container, postgres):
    env = variables("replicated", postgres.new_database())
    leaving, staying = start_container(env), start_container(env)
    assert passing(leaving, "replicated") == {"startup", "liveness", "readiness"}

    with operator(leaving) as hall:
        match_id = hall.create_match("starslide", ["Ann", "Bo"]).match.id
        leaving.process.send_signal(signal.SIGTERM)
        eventually(lambda: leaving.logged("stopping"))
        assert passing(leaving, "replicated") == {"startup", "liveness"}
        moved = hall.make_move(match_id, "place 1-4", as_seat=0).match
    assert leaving.process.wait(timeout=90) == 0

    assert passing(staying, "replicated") == {"startup", "liveness", "readiness"}
    with operator(staying) as hall:
        assert hall.get_match(match_id).match.revision == moved.revision


def test_a_replica_without_its_database_is_not_ready_but_is_not_restarted(start_container):
    with Cluster() as database:
        database.create().start()
        pod = start_container(variables("replicated", database.new_database()))
        database.stop()
        eventually(lambda: passing(pod, "replicated") == {"startup", "liveness"})
        assert not pod.is_healthy()
        database.start()
        eventually(lambda: "readiness" in passing(pod, "replicated"))
