"""`turnhall serve` as an operator meets it."""

import json
import secrets
import sqlite3
import ssl
import subprocess
import sys
import urllib.request
from contextlib import closing
from pathlib import Path

import grpc
import pytest
import trustme
from click.testing import CliRunner
from grpc_health.v1 import health_pb2, health_pb2_grpc

from tests.support.programs import need
from tests.support.server import Server, eventually
from tests.support.service import KEY, refused
from tests.support.web import fetch
from turnhall import Client
from turnhall.v1 import play_pb2, service_pb2_grpc
from turnhall_service.cli import main


def health(address, service=""):
    with grpc.insecure_channel(address) as channel:
        answer = health_pb2_grpc.HealthStub(channel).Check(
            health_pb2.HealthCheckRequest(service=service)
        )
    return health_pb2.HealthCheckResponse.ServingStatus.Name(answer.status)


def complaint(server):
    """Return all that a server which cannot start says."""
    result = subprocess.run(server.command(), capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    return result.stderr.strip()


def test_a_second_server_on_the_same_file_or_port_is_refused_with_a_sentence(server, tmp_path):
    assert complaint(Server(tmp_path, store=server.store)) == (
        f"Error: another server is already using {server.store}"
    )
    for port in ("address", "http_url"):
        second = Server(tmp_path)
        setattr(second, port, getattr(server, port))
        taken = getattr(server, port).removeprefix("http://")
        assert complaint(second) == f"Error: another program is already listening on {taken}"
    assert health(server.address) == health(server.address, "turnhall.v1.GameService") == "SERVING"


@pytest.mark.parametrize(
    ("flags", "saying"),
    [
        (["--listen", "50051"], "HOST:PORT"),
        (["--http", "localhost:99999"], "HOST:PORT"),
        (["--operator-key", "short"], "at least 16"),
        (["--operator-key", ""], "at least 16"),
        (["--allow-origin", "example.com"], "not an origin"),
        (["--allow-origin", "https://*.example.app"], "name each origin in full"),
        (["--allow-origin", "https://example.com?page"], "not an origin"),
        (["--allow-origin", "https://ann@example.com"], "not an origin"),
        (["--allow-origin", "https://example.com:99999"], "not an origin"),
        (["--allow-origin", "https://bücher.example"], "xn--"),
        (["--trusted-proxy", "nginx"], "network"),
        (["--tls-cert", __file__], "both"),
        (["--expire-after", "0"], "range"),
    ],
)
def test_a_bad_flag_is_refused_with_its_cause(flags, saying):
    result = CliRunner().invoke(main, ["serve", *flags])
    assert result.exit_code == 2
    assert saying in result.stderr


def test_sigterm_drains_then_ends_streams_and_exits_cleanly(start_server):
    server = start_server("--drain", 4)
    with Client(server.address) as hall, grpc.insecure_channel(server.address) as channel:
        made = hall.create_match("starslide", ["Ann", "Bo"])
        request = play_pb2.WatchMatchRequest(match_id=made.match.id, early_heartbeat=True)
        stream = service_pb2_grpc.GameServiceStub(channel).WatchMatch(request)
        assert [next(stream).HasField("match") for _ in range(2)] == [True, False]

        server.process.terminate()
        eventually(lambda: health(server.address) == "NOT_SERVING")
        assert fetch(f"{server.http_url}/readyz").status == 503
        assert fetch(f"{server.http_url}/livez").status == 200
        assert health(server.address, "liveness") == "SERVING"
        hall.make_move(made.match.id, "place 1-4", token=made.tokens[0])

        with pytest.raises(grpc.RpcError) as ended:
            list(stream)
    assert ended.value.code() == grpc.StatusCode.UNAVAILABLE
    assert "stopping" in ended.value.details()
    assert server.process.wait(60) == 0
    assert not Path(f"{server.store}-wal").exists()


def test_the_log_is_json_and_neither_it_nor_the_store_holds_a_secret(start_server):
    server = start_server("--log-level", "debug", env={"TURNHALL_OPERATOR_KEY": KEY})
    create_id, join_id, move_id = (secrets.token_hex(16) for _ in range(3))
    with Client(server.address, operator_key=KEY) as hall:
        made = hall.create_match("starslide", ["Ann", None], seed="a-seed", request_id=create_id)
        token = hall.join_match(made.match.id, "Bo", request_id=join_id).token
        hall.make_move(made.match.id, "place 1-4", token=made.tokens[0], request_id=move_id)
        with refused("UNREADABLE_MOVE"):
            hall.make_move(made.match.id, "nonsense", token=token)
    assert server.stop() == 0

    events = [json.loads(line)["event"] for line in server.log.splitlines()]
    assert events == [
        "serving",
        "match created",
        "operator acted",
        "call refused",
        "stopping",
        "stopped",
    ]
    stored = Path(server.store).read_bytes().decode("latin-1")
    assert "place 1-4" in stored
    assert "a-seed" not in server.log
    for secret in (create_id, join_id, move_id, made.tokens[0], token, made.host_token, KEY):
        assert secret not in server.log + stored


def test_broken_plugins_are_named_and_the_other_games_run(start_server, tmp_path):
    plugins = {
        "crashes": "1 / 0",
        "misspelt": "from turnhall_ruleset import hookimpl\n@hookimpl\ndef turnhall_ruleset(): ...",
        "repeats": "from turnhall_starslide.plugin import turnhall_rulesets",
    }
    for name, source in plugins.items():
        (tmp_path / f"{name}.py").write_text(source)
    server = start_server(*(f"--plugin={tmp_path / name}.py" for name in plugins))
    crashes, misspelt, repeats = (line["problem"] for line in server.logged("plugin left out"))
    assert "crashes.py failed to load: ZeroDivisionError" in crashes
    assert "unknown hook 'turnhall_ruleset'" in misspelt
    assert "repeats.py repeats the id starslide" in repeats
    with Client(server.address) as hall:
        assert hall.create_match("starslide", ["Ann", "Bo"]).match.revision == 1


def test_grpcurl_plays_a_move_by_reflection_alone(server):
    grpcurl = need("grpcurl", "install it from conda-forge, or with `go install`")

    def call(method, request, *flags):
        where = [server.address, f"turnhall.v1.GameService/{method}"]
        command = [grpcurl, "-plaintext", *flags, "-d", json.dumps(request), *where]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    made = call("CreateMatch", {"ruleset": "starslide", "players": [{"name": "A"}, {"name": "B"}]})
    request, seat = {"match_id": made["match"]["id"]}, f"authorization: Bearer {made['tokens'][0]}"
    detail = call("GetMatch", request, "-H", seat)["match"]["legal_moves"][0]["detail"]
    moved = call("MakeMove", request | {"move": {"detail": detail}}, "-H", seat)["match"]
    assert (moved["revision"], len(moved["view"]["spaces"])) == (2, 13)


def test_both_ports_serve_tls(start_server, tmp_path):
    authority, pem, other = trustme.CA(), tmp_path / "server.pem", tmp_path / "other.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    authority.issue_cert("127.0.0.1").private_key_pem.write_to_path(other)
    assert "its own key" in complaint(Server(tmp_path, "--tls-cert", pem, "--tls-key", other))

    server = start_server("--tls-cert", pem, "--tls-key", pem)
    credentials = grpc.ssl_channel_credentials(authority.cert_pem.bytes())
    with Client(server.address, credentials=credentials) as hall:
        assert hall.list_rulesets().rulesets
    trusting = ssl.create_default_context(cadata=authority.cert_pem.bytes().decode())
    assert server.http_url.startswith("https://")
    with urllib.request.urlopen(f"{server.http_url}/readyz", context=trusting) as answer:
        assert answer.read() == b"ready\n"


def test_a_write_that_the_store_refuses_is_unavailable_and_settled_by_its_request_id(start_server):
    server = start_server()
    with Client(server.address, retry_for=0) as hall:
        made = hall.create_match("starslide", ["Ann", "Bo"])

        def move():
            return hall.make_move(made.match.id, "place 1-4", token=made.tokens[0], request_id="1")

        with closing(sqlite3.connect(server.store)) as outsider:
            outsider.execute("BEGIN IMMEDIATE")
            with refused("STORE_UNAVAILABLE", "same request id"):
                move()
            assert hall.get_match(made.match.id).match.revision == 1
        assert move().match.revision == move().match.revision == 2


PHRASE = "correct horse battery staple"


@pytest.mark.parametrize(
    ("flags", "env", "keys"),
    [
        (["--operator-key", PHRASE], {}, [PHRASE]),
        ([], {"TURNHALL_OPERATOR_KEY": f"{PHRASE}, {KEY}"}, [PHRASE, KEY]),
        ([], {"TURNHALL_OPERATOR_KEY": f"{KEY} {KEY}-2"}, [KEY, f"{KEY}-2"]),
    ],
)
def test_an_operator_key_may_have_spaces_in_it_or_between(start_server, flags, env, keys):
    server = start_server(*flags, env=env)
    for key in keys:
        with Client(server.address, operator_key=key) as hall:
            assert hall.create_match("starslide", ["Ann", "Bo"]).match.revision == 1
    with Client(server.address, operator_key="correct") as hall, refused("OPERATOR_KEY_INVALID"):
        hall.list_matches()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs Linux's /dev/full")
def test_a_log_that_cannot_be_written_fails_no_call():
    program = (
        "import os, structlog; from turnhall_service.logs import configure_logs;"
        "configure_logs('debug'); log = structlog.get_logger();"
        "[write('x') for write in (log.debug, log.info, log.warning, log.error, log.exception)];"
        "os._exit(0)"
    )
    with Path("/dev/full").open("w") as full:
        assert subprocess.run([sys.executable, "-c", program], stderr=full).returncode == 0
