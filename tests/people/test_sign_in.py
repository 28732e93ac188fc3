import asyncio
import base64
import json
import time
from contextlib import suppress

import jwt
import pytest
from click.testing import CliRunner

from tests.support.service import comes_true, next_of, refused
from tests.support.sign_in import new_key
from turnhall import Client, Player, TurnhallError, Unauthenticated
from turnhall_service.cli import main
from turnhall_service.people import sign_in as checking


@pytest.fixture
async def app(start_site, sign_in, tmp_path):
    return await start_site(tmp_path / "turnhall.db", **sign_in.settings(open_lobby=False))


def with_header(token, **header):
    head = base64.urlsafe_b64encode(json.dumps(header).encode()).decode().rstrip("=")
    return f"{head}.{token.partition('.')[2]}"


async def test_a_jwt_is_one_user_on_every_replica_and_needs_no_open_lobby(
    start_site, store, sign_in
):
    site = await start_site(store, **sign_in.settings(open_lobby=False))
    ann, phone = await asyncio.gather(
        *(site.as_user(sign_in.token("ann@app", "Ann"), replica) for replica in (0, 1))
    )
    assert ann.user == phone.user
    assert (ann.user.name, ann.user.external_id, ann.user.guest) == ("Ann", "ann@app", False)
    await ann.rename_user("Annie")
    made = await ann.create_match("count", [ann.user, Player(external_id="bo@app")])
    await site.restart()

    bo = await site.as_user(sign_in.token("bo@app", "Bo"), 1)
    [challenge] = (await bo.list_changes()).changes
    assert (challenge.id, challenge.seat) == (made.match.id, 1)
    assert (await bo.join_match(challenge.id)).match.players[0].name == "Annie"
    shown = await phone.make_move(challenge.id, "add 1"), await ann.get_user(bo.user.id)
    assert made.match.players[1].external_id == "bo@app"
    assert "bo@app" not in str(await site.anybody.list_updates(challenge.id))
    assert "bo@app" not in str((shown, await ann.list_matches(mine=True)))
    assert (await site.operator.get_user(external_id="bo@app")).user == bo.user
    with refused("OPERATOR_KEY_MISSING"):
        await ann.get_user(external_id="bo@app")
    with refused("NOT_A_GUEST"):
        await ann.create_link()


async def test_a_seat_that_the_operator_gave_to_an_external_id_is_that_users(app, sign_in):
    made = await app.operator.create_match("count", [Player(name="A", external_id="ann"), "B"])
    ann = await app.as_user(sign_in.token("ann"))
    assert [each.id for each in (await ann.list_matches(mine=True)).matches] == [made.match.id]
    assert (await ann.make_move(made.match.id, "add 1")).match.seat == 0


async def test_a_bad_jwt_is_refused_with_its_cause_and_is_never_a_spectator(app, sign_in):
    match_id = (await app.operator.create_match("count", ["A", "B"])).match.id
    good, token = sign_in.token("ann"), sign_in.token
    claims = jwt.decode(good, options={"verify_signature": False})
    bad = {
        "has expired": [token("ann", lasts=-1), token("ann", lasts=-3600)],
        "unsigned": [jwt.encode(claims, None, "none"), with_header(good, alg="nOnE", kid="first")],
        "algorithm": [
            jwt.encode(claims, "k" * 32, "HS256", {"kid": "first"}),
            with_header(good, alg="RS256", kid="first"),
            with_header(good, alg=["ES256"], kid="first"),
        ],
        "signature": [token("ann", key=new_key()), token("ann", key=new_key(), kid="other")],
        "issuer": [token("ann", iss="https://other.example.com"), token("ann", iss=None)],
        "audience": [token("ann", aud="other"), token("ann", aud=None)],
        "not valid yet": [token("ann", nbf=time.time() + 600)],
        "claim exp": [token("ann", exp=None)],
        "sub": [token(None), token(""), token("x" * 129), token("a\nb")],
        "malformed": [
            token("ann", exp="soon"),
            token("ann", exp=float("inf")),
            token("ann", iat=[]),
        ],
        "cannot be read": ["nonsense", "a.b.c", good.rpartition(".")[0], with_header(good, kid=1)],
    }
    for cause, tokens in bad.items():
        for each in tokens:
            client = await app.client(user_credential=each)
            with refused(f"CREDENTIAL_{'EXPIRED' if 'expired' in cause else 'INVALID'}", cause):
                await client.get_match(match_id)


@pytest.mark.parametrize(
    ("given", "name"),
    [
        (None, "Player"),
        (7, "Player"),
        ("\u200b", "Player"),
        (" A\x1b[2J\n" + "n" * 99, "A[2J" + "n" * 60),
    ],
)
async def test_a_name_that_cannot_be_shown_is_tidied(app, sign_in, given, name):
    assert (await app.as_user(sign_in.token("ann", given))).user.name == name


async def test_keys_rotate_and_an_outage_locks_out_nobody_whose_key_is_known(
    start_site, sign_in, tmp_path, monkeypatch
):
    monkeypatch.setattr(checking, "REFRESH_EVERY", 0.05)
    app = await start_site(tmp_path / "turnhall.db", **sign_in.settings())
    old = await app.as_user(sign_in.token("ann"))
    sign_in.keys["second"] = new_key()
    await comes_true(lambda: works(app, sign_in.token("ann", kid="second")))

    sign_in.up, fetches = False, sign_in.fetches
    await comes_true(lambda: asyncio.sleep(0, sign_in.fetches > fetches + 1))
    await app.as_user(sign_in.token("bo"))
    sign_in.answering.clear()
    stranger = asyncio.create_task(works(app, sign_in.token("cy", key=new_key(), kid="third")))
    await app.as_user(sign_in.token("di", kid="second"))
    sign_in.answering.set()
    assert not await stranger

    sign_in.up = True
    del sign_in.keys["first"]

    async def dropped():
        return not await works(app, old.key)

    await comes_true(dropped)


async def works(app, token):
    try:
        return await app.as_user(token)
    except Unauthenticated:
        return False


async def test_a_new_key_is_fetched_at_once_but_strangers_cannot_flood_the_key_server(app, sign_in):
    await app.as_user(sign_in.token("ann"))
    sign_in.keys["second"] = new_key()
    await app.as_user(sign_in.token("ann", kid="second"))
    for number in range(30):
        assert not await works(app, sign_in.token("ann", key=new_key(), kid=str(number)))
    assert sign_in.fetches <= 6


async def test_a_server_starts_without_its_key_server_and_says_so(start_site, sign_in, tmp_path):
    sign_in.up = False
    app = await start_site(tmp_path / "turnhall.db", **sign_in.settings())
    await app.guests("Ann")
    with refused("SIGN_IN_UNAVAILABLE"):
        await app.as_user(sign_in.token("bo"))
    sign_in.up = True
    await (await app.client(user_credential=sign_in.token("bo"), retry_for=30)).get_user()


async def test_a_stream_ends_with_its_jwt_and_the_client_resumes_with_a_fresh_one(app, sign_in):
    brief = sign_in.token("ann", lasts=2)
    tokens = [sign_in.token("ann"), brief]

    async def fresh():
        return tokens.pop()

    ann, fixed = await app.client(user_credential=fresh), await app.as_user(brief)
    made = await ann.create_match("count", [fixed.user, "Bo"])
    resumed, ending = ann.watch_match(made.match.id), fixed.watch_match(made.match.id)
    await anext(resumed), await anext(ending)
    with refused("CREDENTIAL_EXPIRED"):
        await next_of(ending)
    await app.operator.make_move(made.match.id, "add 1", as_seat=0)
    await app.operator.make_move(made.match.id, "add 1", as_seat=1)
    await ann.make_move(made.match.id, "add 1")
    seen = [(await next_of(resumed)).match for _ in range(3)]
    assert [(each.revision, each.seat) for each in seen] == [(2, 0), (3, 0), (4, 0)]
    assert not tokens
    await resumed.aclose()


def test_no_credential_reaches_the_log_or_the_store(start_server, sign_in, tmp_path):
    server = start_server(
        *sign_in.flags(), "--open-lobby", "--log-level=debug", store=tmp_path / "s"
    )
    with Client(server.address) as hall:
        key = hall.create_guest("Ann").key
    secrets = [
        key,
        sign_in.token("bo"),
        sign_in.token("bo", lasts=-1),
        sign_in.token("bo", aud="x"),
    ]
    for credential in secrets[:4]:
        with Client(server.address, user_credential=credential) as hall, suppress(TurnhallError):
            secrets.append(hall.quick_match("club", "starslide").token.partition(".")[0])
            secrets.append(hall.create_link().code)
    kept = server.log.encode() + b"".join(each.read_bytes() for each in tmp_path.glob("s*"))
    assert len(secrets) == 7
    assert [each for each in secrets if each[-32:].encode() in kept] == []


@pytest.mark.parametrize(
    ("flags", "saying"),
    [
        ("--jwks-url https://example.com/keys", "give all of"),
        ("--jwks-url https://example.com/keys --jwt-issuer a --jwt-audience b", "operator key"),
        ("--jwks-url file:///keys.json", "must look like https://"),
    ],
)
def test_a_sign_in_that_cannot_work_stops_the_start(flags, saying):
    result = CliRunner().invoke(main, ["serve", *flags.split()])
    assert (result.exit_code, saying in result.output) == (2, True)
