import inspect
import re
import subprocess
import sys
from datetime import timedelta

import grpc
import pytest
from google.protobuf.any_pb2 import Any
from google.protobuf.struct_pb2 import Struct

from tests.client.certificates import self_signed
from tests.client.scripted import CALLS, Scripted
from turnhall import (
    AsyncClient,
    Client,
    MatchStatus,
    Move,
    OfferKind,
    Player,
    Settings,
    Unauthenticated,
    Unavailable,
    bank,
    bot,
    form,
    per_move,
    unpack,
)

SAMPLES = {
    "players": ["Ann"],
    "options": {"a": "b"},
    "seat_options": {"a": "b"},
    "labels": {"a": "b"},
    "clock": per_move(1),
    "settings": Settings(listed=True),
    "status": "playing",
    "kind": "draw",
    "accept": True,
    "stay_on": True,
    "with_scene": True,
    "validate_only": True,
    "with_presence": True,
    "while_present": True,
    "mine": True,
    "from_now": True,
}


def snake(method):
    return re.sub("(?<!^)(?=[A-Z])", "_", method.name).lower()


def packed(message):
    made = Any()
    made.Pack(message)
    return made


@pytest.mark.parametrize("method", CALLS, ids=snake)
def test_every_field_of_every_call_can_be_sent(fake, hall, method):
    fields = [field for field in method.input_type.fields if field.name != "record_file"]
    numeric = {field.name for field in fields if field.type == field.TYPE_INT32} | {"wait"}
    given = {f.name: SAMPLES.get(f.name, 3 if f.name in numeric else "text") for f in fields}
    # Heartbeats are the client's own business.
    answer = getattr(hall, snake(method))(**{k: given[k] for k in given if k != "early_heartbeat"})
    if method.server_streaming:
        assert list(answer) == []
    else:
        assert answer.DESCRIPTOR is method.output_type
    [heard] = fake.heard
    assert heard.method == method.name
    assert {field.name for field, _ in heard.request.ListFields()} == given.keys()


@pytest.mark.parametrize(
    "method", [m for m in CALLS if "request_id" in m.input_type.fields_by_name], ids=snake
)
def test_each_change_gets_a_fresh_secret_request_id(fake, method):
    with Client(fake.address) as hall:
        call = getattr(hall, snake(method))
        needed = [p for p in inspect.signature(call).parameters.values() if p.default is p.empty]
        given = {p.name: SAMPLES.get(p.name, 1 if p.annotation is int else "text") for p in needed}
        call(**given)
        call(**given)
    first, second = (heard.request.request_id for heard in fake.heard)
    assert first != second
    assert len(first) >= 16


def test_both_clients_have_the_same_documented_methods():
    for name in map(snake, CALLS):
        blocking, other = getattr(Client, name), getattr(AsyncClient, name)
        assert inspect.signature(blocking) == inspect.signature(other)
        assert blocking.__doc__
        assert blocking.__name__ == name


def test_a_match_is_described_in_plain_values(fake, hall):
    hall.create_match(
        "game",
        ["Ann", None, bot("random"), Player(name="Bo", external_id="u7")],
        options={"on": True, "off": False, "limit": 0, "deck": "GB"},
        clock=bank(timedelta(minutes=5), 2.5),
    )
    request = fake.heard[0].request
    assert list(request.players) == [
        Player(name="Ann"),
        Player(),
        Player(bot="random"),
        Player(name="Bo", external_id="u7"),
    ]
    assert request.options == {"on": "true", "off": "false", "limit": "0", "deck": "GB"}
    assert request.clock.bank.initial.seconds == 300
    assert request.clock.bank.increment.ToMilliseconds() == 2500


def test_one_name_is_not_taken_for_a_list_of_letters(hall):
    with pytest.raises(TypeError, match="an item for each seat"):
        hall.create_match("game", "Ann")


@pytest.mark.parametrize(
    ("move", "sent"),
    [
        ("e2e4", Move(notation="e2e4")),
        (Move(notation="e2e4"), Move(notation="e2e4")),
        (Player(name="a game's own"), Move(detail=packed(Player(name="a game's own")))),
        (packed(Player(name="packed")), Move(detail=packed(Player(name="packed")))),
    ],
)
def test_a_move_is_text_or_a_message(fake, hall, move, sent):
    hall.make_move("m", move)
    assert fake.heard[0].request.move == sent


def test_seat_zero_and_revision_zero_are_not_taken_for_unset(fake, hall):
    hall.join_match("m", "Ann", seat=0)
    hall.join_match("m", "Ann")
    list(hall.watch_match("m", after_revision=0))
    list(hall.watch_match("m"))
    assert [heard.request.HasField("seat") for heard in fake.heard[:2]] == [True, False]
    assert [heard.request.HasField("after_revision") for heard in fake.heard[2:]] == [True, False]


def test_enums_are_words_or_values_and_a_record_is_text_or_bytes(fake, hall):
    hall.make_offer("m", "takeback")
    hall.make_offer("m", OfferKind.OFFER_KIND_TAKEBACK)
    hall.list_matches(status="finished")
    hall.import_match(b"\xff\xfe")
    word, value, listing, importing = (heard.request for heard in fake.heard)
    assert word.kind == value.kind == OfferKind.OFFER_KIND_TAKEBACK
    assert listing.status == MatchStatus.MATCH_STATUS_FINISHED
    assert importing.record_file == b"\xff\xfe"


def test_who_calls_travels_in_headers(fake, hall, connect):
    hall.get_match("m")
    hall.get_match("m", token="secret")
    list(connect(fake.address, operator_key="key").watch_match("m", as_seat=0))
    assert [
        {key: value for key, value in heard.headers.items() if key != "user-agent"}
        for heard in fake.heard
    ] == [
        {},
        {"authorization": "Bearer secret"},
        {"turnhall-operator-key": "key", "turnhall-seat": "0"},
    ]


def test_a_token_that_cannot_be_sent_is_refused_without_being_quoted(fake, hall):
    with pytest.raises(Unauthenticated) as refusal:
        hall.get_match("m", token="secret\n")
    assert refusal.value.reason == "TOKEN_INVALID"
    assert "secret" not in repr(refusal.value)
    assert not fake.heard


def test_a_wait_or_a_hint_adds_to_the_deadline(fake, connect):
    hall = connect(fake.address, timeout=100)
    hall.get_match("m")
    hall.list_updates("m", wait=timedelta(seconds=500))
    hall.list_changes(wait=500)
    hall.suggest_move("m")
    usual, updates, changes, hint = (heard.time_left for heard in fake.heard)
    assert usual < 102 < hint
    assert 500 < updates < 610
    assert 500 < changes < 610


def test_tls_works_with_the_right_credentials_only(connect, tmp_path):
    key, certificate = (path.read_bytes() for path in self_signed(tmp_path))
    fake = Scripted(grpc.ssl_server_credentials([(key, certificate)]))
    try:
        connect(fake.address, credentials=grpc.ssl_channel_credentials(certificate)).list_rulesets()
        with pytest.raises(Unavailable):
            connect(fake.address, retry_for=0).list_rulesets()
        assert len(fake.heard) == 1
    finally:
        fake.stop()


def test_unpack_gives_a_message_or_a_dict():
    view = Struct()
    view.update({"hand": ["ace"]})
    assert unpack(packed(view)) == {"hand": ["ace"]}
    assert unpack(packed(view), Struct) == view
    assert unpack(packed(Player(name="Ann"))) == Player(name="Ann")
    assert unpack(Any()) is None


def test_unpack_names_a_wrong_or_unknown_type():
    with pytest.raises(TypeError, match=r"holds turnhall\.v1\.Player, not turnhall\.v1\.Move"):
        unpack(packed(Player()), Move)
    with pytest.raises(TypeError, match=r"import .* chess\.View"):
        unpack(Any(type_url="type.googleapis.com/chess.View"))


def test_importing_the_client_imports_no_server_code():
    program = "import sys, turnhall; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert [name for name in loaded if name.startswith("turnhall")] == ["turnhall"]
    assert not {"click", "rich", "structlog", "pluggy", "sqlite3", "uvicorn"} & set(loaded)


@pytest.mark.parametrize("value", [1.5, None])
def test_a_value_that_no_form_can_hold_names_its_field(value):
    with pytest.raises(TypeError, match="the field stake must be text, a whole number"):
        form("propose", stake=value)
