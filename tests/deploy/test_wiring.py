"""What the API server does not check: that the files agree with each other and with the service."""

import tomllib
from pathlib import Path

import pytest

from tests.deploy.manifests import OVERLAYS, ROOT, container_of, image, only, pod_of, render
from turnhall_service.api.dispatch import SERVICE

CALL = f"/{SERVICE.full_name}/WatchMatch"


@pytest.fixture(params=OVERLAYS)
def objects(request):
    return render(request.param)


def test_every_selector_picks_the_pods(objects):
    selectors = [only("Service", objects)["spec"]["selector"]]
    fields = {"NetworkPolicy": "podSelector", "PodDisruptionBudget": "selector"}
    for each in objects:
        if each["kind"] in fields:
            selectors.append(each["spec"][fields[each["kind"]]]["matchLabels"])
    for spread in pod_of(objects)["spec"].get("topologySpreadConstraints", []):
        selectors.append(spread["labelSelector"]["matchLabels"])
    for selector in selectors:
        assert selector == pod_of(objects)["metadata"]["labels"]


def test_the_image_the_pod_the_service_and_the_policy_agree_on_ports(objects):
    ports = {port["name"]: port["containerPort"] for port in container_of(objects)["ports"]}
    assert image().env["TURNHALL_LISTEN"] == f"0.0.0.0:{ports['grpc']}"
    assert image().env["TURNHALL_HTTP"] == f"0.0.0.0:{ports['http']}"
    assert image().ports == list(ports.values())
    served = only("Service", objects)["spec"]["ports"]
    assert [(port["name"], port["port"], port["targetPort"]) for port in served] == [
        *((name, number, name) for name, number in ports.items()),
        ("websocket", 8081, "http"),
    ]
    policies = [each["spec"] for each in objects if each["kind"] == "NetworkPolicy"]
    [allowed] = [rule for policy in policies for rule in policy.get("ingress", [])]
    assert [port["port"] for port in allowed["ports"]] == list(ports)


def test_the_pod_is_the_images_user_and_cannot_write_to_the_image(objects):
    context = pod_of(objects)["spec"]["securityContext"]
    assert f"{context['runAsUser']}:{context['runAsGroup']}" == image().user
    assert container_of(objects)["securityContext"]["readOnlyRootFilesystem"]


def test_secrets_are_only_referred_to(objects):
    assert not [each for each in objects if each["kind"] == "Secret"]
    assert all("secretKeyRef" in each["valueFrom"] for each in container_of(objects)["env"])
    assert not {"TURNHALL_OPERATOR_KEY", "TURNHALL_STORE"} & set(only("ConfigMap", objects)["data"])


def test_the_single_pod_has_its_file_on_the_claim_and_to_itself():
    objects = render("single")
    folder = str(Path(image().env["TURNHALL_STORE"]).parent)
    mounts = {each["mountPath"]: each["name"] for each in container_of(objects)["volumeMounts"]}
    volumes = {each["name"]: each for each in pod_of(objects)["spec"]["volumes"]}
    claim = only("PersistentVolumeClaim", objects)["metadata"]["name"]
    assert volumes[mounts[folder]]["persistentVolumeClaim"]["claimName"] == claim
    spec = only("Deployment", objects)["spec"]
    assert (spec["replicas"], spec["strategy"]) == (1, {"type": "Recreate"})


def test_the_autoscaler_alone_sets_the_number_of_replicas():
    objects = render("replicated")
    deployment = only("Deployment", objects)
    target = only("HorizontalPodAutoscaler", objects)["spec"]["scaleTargetRef"]
    assert target["name"] == deployment["metadata"]["name"]
    assert "replicas" not in deployment["spec"]


def rule_for(path, content_type=None):
    """Choose as the Gateway API says: an exact path, else the longest prefix, then most headers."""
    ranked = {}
    for rule in only("HTTPRoute", render("single"))["spec"]["rules"]:
        for match in rule["matches"]:
            wanted = match.get("path", {"type": "PathPrefix", "value": "/"})
            exact, value = wanted["type"] == "Exact", wanted["value"]
            headers = [(each["name"], each["value"]) for each in match.get("headers", [])]
            fits = path == value if exact else f"{path}/".startswith(value.rstrip("/") + "/")
            if fits and set(headers) <= {("content-type", content_type)}:
                ranked.setdefault((exact, len(value), len(headers)), rule)
    return ranked[max(ranked)] if ranked else None


def port_of(rule):
    [backend] = rule["backendRefs"]
    service = only("Service", render("single"))
    assert backend["name"] == service["metadata"]["name"]
    [port] = [port for port in service["spec"]["ports"] if port["port"] == backend["port"]]
    return port["name"], port.get("appProtocol")


@pytest.mark.parametrize(
    ("path", "content_type", "port"),
    [
        (CALL, "application/grpc", ("grpc", "kubernetes.io/h2c")),
        (CALL, "application/grpc+proto", ("grpc", "kubernetes.io/h2c")),
        ("/grpc.health.v1.Health/Watch", "application/grpc", ("grpc", "kubernetes.io/h2c")),
        (CALL, "application/grpc-web+proto", ("http", None)),
        (CALL, "application/connect+json", ("http", None)),
        (CALL, None, ("http", None)),
        (f"/{SERVICE.full_name}/Multiplex", "application/grpc", ("grpc", "kubernetes.io/h2c")),
        ("/ws", None, ("websocket", "kubernetes.io/ws")),
    ],
)
def test_the_route_takes_a_stream_to_its_port_with_no_timeout(path, content_type, port):
    rule = rule_for(path, content_type)
    assert port_of(rule) == port
    assert rule["timeouts"] == {"request": "0s"}


def test_the_route_serves_every_file_of_the_web_page_and_the_openapi_file():
    bundle = ROOT / "service/turnhall_service/web"
    files = [path.relative_to(bundle) for path in bundle.rglob("*") if path.is_file()]
    assert files
    for path in ["/", "/openapi.json", *(f"/{file}" for file in files)]:
        assert rule_for(path), f"add {path} to k8s/base/route.yaml"
        assert port_of(rule_for(path)) == ("http", None)


@pytest.mark.parametrize("path", ["/metrics", "/%6detrics", "/livez", "/readyz"])
def test_the_route_keeps_metrics_and_probes_private(path):
    assert rule_for(path) is None


def test_the_build_is_sent_all_that_the_wheel_is_made_of():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needed = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    needed += ["pyproject.toml", "constraints.txt", project["project"]["readme"]]
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    sent = [line[1:] for line in lines if line.startswith("!")]
    assert [path for path in needed if not any(map(Path(path).is_relative_to, sent))] == []
