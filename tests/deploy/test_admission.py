"""What a real API server makes of the manifests."""

import re
import shutil

import pytest
import yaml

from tests.deploy.control_plane import control_plane
from tests.deploy.manifests import OVERLAYS, ROOT, container_of, only, pod_of, render

DRY_RUN = ["apply", "--dry-run=server", "--validate=strict", "--output=name"]


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    with control_plane(tmp_path_factory.mktemp("cluster")) as plane:
        yield plane


def bare_pod(objects):
    """Return the pod that the Deployment's controller would ask for."""
    metadata = {"name": "turnhall", "namespace": "turnhall"}
    return {"apiVersion": "v1", "kind": "Pod", **pod_of(objects), "metadata": metadata}


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_an_overlay_is_accepted_with_no_warning(cluster, overlay):
    accepted = cluster.must(*DRY_RUN, "-k", ROOT / "k8s" / overlay)
    assert len(accepted.split()) == len(render(overlay))


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_its_pod_is_admitted_at_the_restricted_level(cluster, overlay):
    assert cluster.must(*DRY_RUN, "-f-", objects=[bare_pod(render(overlay))]) == "pod/turnhall\n"


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_the_manuals_own_overlay_works_on_either(cluster, overlay, tmp_path):
    [text] = re.findall("```yaml\n(.*?)```", (ROOT / "docs/deploying.md").read_text(), re.DOTALL)
    mine = shutil.copytree(ROOT / "k8s", tmp_path / "k8s") / "mine"
    mine.mkdir(exist_ok=True)
    (mine / "kustomization.yaml").write_text(text.replace("../replicated", f"../{overlay}"))
    objects = yaml.safe_load(cluster.must(*DRY_RUN, "--output=yaml", "-k", mine))["items"]
    assert container_of(objects)["image"] == "registry.example.org/turnhall:0.1.0"
    assert only("HTTPRoute", objects)["spec"]["hostnames"] == ["games.example.org"]
    settings = only("ConfigMap", objects)
    assert {"TURNHALL_OPEN_LOBBY", "TURNHALL_MAX_WATCHERS"} <= set(settings["data"])
    [source] = container_of(objects)["envFrom"]
    assert source["configMapRef"]["name"] == settings["metadata"]["name"]


def test_a_pod_that_may_be_root_is_not(cluster):
    pod = bare_pod(render("single"))
    del pod["spec"]["securityContext"]["runAsNonRoot"]
    done = cluster.kubectl(*DRY_RUN, "-f-", objects=[pod])
    assert done.returncode != 0
    assert 'forbidden: violates PodSecurity "restricted' in done.stderr


def keep_capabilities(objects):
    del container_of(objects)["securityContext"]["capabilities"]


def misspell_a_field(objects):
    container_of(objects)["readynessProbe"] = container_of(objects).pop("readinessProbe")


def lose_a_volume(objects):
    del pod_of(objects)["spec"]["volumes"]


def drop_a_timeouts_unit(objects):
    only("HTTPRoute", objects)["spec"]["rules"][0]["timeouts"]["request"] = "0"


@pytest.mark.parametrize(
    ("spoil", "kind", "complaint"),
    [
        (keep_capabilities, "Deployment", 'Warning: would violate PodSecurity "restricted'),
        (misspell_a_field, "Deployment", "readynessProbe"),
        (lose_a_volume, "Deployment", 'Not found: "tmp"'),
        (drop_a_timeouts_unit, "HTTPRoute", "timeouts.request"),
    ],
)
def test_a_broken_manifest_fails(cluster, spoil, kind, complaint):
    objects = render("replicated")
    spoil(objects)
    done = cluster.kubectl(*DRY_RUN, "-f-", objects=[only(kind, objects)])
    assert done.returncode != 0
    assert complaint in done.stderr
