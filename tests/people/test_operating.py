from tests.support.service import KEY, next_of, refused
from turnhall import Client, Player, Settings


async def test_a_ban_ends_credentials_tokens_and_streams_until_it_is_lifted(site):
    bo, ann = await site.guests("Bo", "Ann")
    made = await ann.create_match("count", [ann.user, "Cy"])
    await anext(stream := ann.watch_match(made.match.id))
    with refused("OPERATOR_KEY_MISSING"):
        await bo.ban_user(ann.user.id)
    await site.operator.ban_user(ann.user.id)
    for call in (ann.get_user(), next_of(stream)):
        with refused("BANNED"):
            await call
    await site.restart()
    assert [(await each.get_user(ann.user.id)).user.banned for each in (site.operator, bo)] == [
        True,
        False,
    ]
    await site.operator.unban_user(ann.user.id)
    with refused("TOKEN_INVALID"):
        await bo.make_move(made.match.id, "add 1", token=made.tokens[0])
    await ann.make_move(made.match.id, "add 1")


async def test_a_ban_outlasts_forgetting_and_may_come_before_the_first_sign_in(
    start_site, sign_in, tmp_path
):
    site = await start_site(tmp_path / "turnhall.db", **sign_in.settings())
    await site.as_user(sign_in.token("ann"))
    for each in ("ann", "bo"):
        await site.operator.ban_user(external_id=each)
    await site.operator.forget_user(external_id="ann")
    for each in ("ann", "bo"):
        with refused("BANNED"):
            await site.as_user(sign_in.token(each))
        assert (await site.operator.get_user(external_id=each)).user.banned
        await site.operator.unban_user(external_id=each)
        await site.as_user(sign_in.token(each))


def test_what_the_operator_does_as_a_seat_or_a_host_is_in_the_log(start_server):
    server = start_server("--operator-key", KEY)
    with Client(server.address, operator_key=KEY) as hall:
        made = hall.create_match("starslide", [Player(name="Ann", external_id="ann@app"), "Bo"])
        match_id = made.match.id
        hall.make_move(match_id, "place 1-4", as_seat=0)
        hall.make_move(match_id, "place 2-5", token=made.tokens[1])
        next(hall.watch_match(match_id, as_seat=1))
        hall.abort_match(match_id)
        hall.forget_user(external_id="ann@app")
    lines = server.logged("operator acted")
    assert [
        (each["call"], each.get("match"), each.get("role"), each.get("seat")) for each in lines
    ] == [
        ("MakeMove", match_id, "seat", 0),
        ("WatchMatch", match_id, "seat", 1),
        ("AbortMatch", match_id, "host", None),
        ("ForgetUser", None, None, None),
    ]
    assert "ann@app" not in server.log


def test_the_log_tells_who_was_banned_or_forgotten_by_an_external_id(start_server):
    server = start_server("--operator-key", KEY)
    with Client(server.address, operator_key=KEY) as hall:
        players = [Player(name=each, external_id=f"{each}@app") for each in ("ann", "bo")]
        hall.create_match("starslide", players, settings=Settings(rated=True))
        ann = hall.get_user(external_id="ann@app").user.id
        hall.ban_user(external_id="ann@app")
        hall.forget_user(external_id="ann@app")
        hall.ban_user(external_id="nobody@app")
    assert [each["user"] for each in server.logged("operator acted on")] == [ann, ann, None]
    assert "@app" not in server.log
