import asyncio

from tests.support.service import KEY, next_of, refused
from turnhall import Player, Settings
from turnhall_service.api.admission import Policy
from turnhall_service.fairness import Limits

SECRET = "a-secret-request-id"


async def test_a_guest_plays_from_any_device_by_the_credential_alone(site):
    ann, bo = await site.guests("Ann", "Bo")
    made = await ann.create_match("count", [ann.user, None], settings=Settings(no_spectators=True))
    joined = await bo.join_match(made.match.id)
    assert [(each.name, each.user_id) for each in joined.match.players] == [
        ("Ann", ann.user.id),
        ("Bo", bo.user.id),
    ]
    code = (await ann.create_link()).code
    await site.restart()
    linked = await (await site.client(1)).redeem_link(code)
    phone = await site.as_user(linked.key, replica=1)
    assert (phone.user, linked.key != ann.key) == (ann.user, True)

    first = await phone.make_move(made.match.id, "add 1", request_id="one")
    assert await ann.make_move(made.match.id, "add 1", request_id="one") == first
    await site.anybody.make_move(made.match.id, "add 1", token=joined.token, request_id="one")
    await site.anybody.make_move(made.match.id, "add 1", token=made.tokens[0])
    await bo.make_move(made.match.id, "add 1", request_id="one")
    assert (await ann.get_match(made.match.id)).match.revision == 6


async def test_a_repeat_gets_the_same_key_and_one_users_request_ids_are_not_anothers(site):
    other = await site.client(1)
    first, again = await asyncio.gather(
        *(each.create_guest("Ann", request_id=SECRET) for each in (site.anybody, other))
    )
    assert first == again
    with refused("REQUEST_ID_REUSED"):
        await other.create_guest("Bo", request_id=SECRET)
    ann, [bo] = await site.as_user(first.key), await site.guests("Bo")
    hers, his = [
        await each.quick_match("club", "count", seats=2, request_id=SECRET) for each in (ann, bo)
    ]
    assert (hers.seat, his.seat, hers.token != his.token) == (0, 1, True)
    assert (await ann.quick_match("club", "count", seats=2, request_id=SECRET)).token == hers.token


async def test_a_link_works_once_and_for_ten_minutes(small_site):
    [ann], anybody = await small_site.guests("Ann"), small_site.anybody
    replaced, code = [(await ann.create_link()).code for _ in range(2)]
    with refused("CREDENTIAL_MISSING"):
        await (await small_site.client(user_credential=code)).create_link()
    key = (await anybody.redeem_link(code, request_id=SECRET)).key
    assert (await anybody.redeem_link(code, request_id=SECRET)).key == key
    for wrong in (code, replaced, ann.key, ""):
        with refused("CREDENTIAL_INVALID", "make a new one"):
            await anybody.redeem_link(wrong)
    late = (await ann.create_link()).code
    await small_site.wait(600)
    with refused("CREDENTIAL_INVALID", "expired"):
        await anybody.redeem_link(late)


async def test_revoking_ends_other_keys_seat_tokens_and_their_streams(site):
    ann, bo = await site.guests("Ann", "Bo")
    lost = await site.as_user((await bo.redeem_link((await ann.create_link()).code)).key, 1)
    made = await lost.create_match("count", [ann.user, "Cy"])
    match_id, token = made.match.id, made.tokens[0]
    streams = {
        "CREDENTIAL_INVALID": [lost.watch_match(match_id), lost.watch_changes()],
        "TOKEN_INVALID": [bo.watch_match(match_id, token=token)],
    }
    own = ann.watch_match(match_id)
    for stream in [own, *streams["CREDENTIAL_INVALID"], *streams["TOKEN_INVALID"]]:
        await anext(stream)
    poll = asyncio.create_task(lost.list_updates(match_id, after_revision=1, wait=60))

    with refused("OTHER_USER"):
        await bo.revoke_keys(ann.user.id)
    await ann.revoke_keys()
    with refused("CREDENTIAL_INVALID", "revoked"):
        await lost.get_match(match_id)
    with refused("TOKEN_INVALID"):
        await bo.make_move(match_id, "add 1", token=token)
    with refused("TOKEN_INVALID"):
        await bo.abort_match(match_id, token=made.host_token)
    with refused("TOKEN_INVALID"):
        await bo.make_move(match_id, "add 1", token=token.removesuffix("0") + "1")
    with refused("CREDENTIAL_INVALID"):
        await poll
    for reason, ended in streams.items():
        for stream in ended:
            with refused(reason):
                await next_of(stream)
    await ann.make_move(match_id, "add 1")
    assert (await next_of(own)).match.revision == 2
    await own.aclose()

    await site.operator.revoke_keys(ann.user.id)
    with refused("CREDENTIAL_INVALID"):
        await ann.get_user()


async def test_a_seat_token_is_no_credential_and_nobody_else_can_have_a_users_seat(small_site):
    ann, bo = await small_site.guests("Ann", "Bo")
    made = await small_site.anybody.create_match("count", [None, None, None])
    token = (await ann.join_match(made.match.id)).token
    with refused("CREDENTIAL_MISSING"):
        await small_site.as_user(token)
    with refused("OTHER_USER"):
        await bo.replace_token(made.match.id, 0, token=made.host_token)
    with refused("ALREADY_SEATED"):
        await ann.join_match(made.match.id)
    with refused("SEAT_REQUIRED"):
        await bo.leave_match(made.match.id)
    with refused("HOST_REQUIRED"):
        await bo.abort_match(made.match.id)
    with refused("CREDENTIAL_MISSING"):
        await small_site.anybody.create_match("count", [Player(user_id=ann.user.id, name="A"), "B"])
    posed = await bo.create_match("count", [Player(user_id=ann.user.id, name="A"), bo.user])
    assert (posed.match.players[0].reserved, posed.tokens[0]) == (True, "")
    seated = await small_site.operator.create_match(
        "count", [Player(user_id=ann.user.id, name="A"), "B"]
    )
    assert (await ann.make_move(seated.match.id, "add 1")).match.players[0].name == "Ann"


async def test_the_user_who_creates_a_match_is_its_host_on_every_device(small_site):
    [ann] = await small_site.guests("Ann")
    made = await ann.create_match("count", [ann.user, None])
    seated = (await ann.seat_bot(made.match.id, "random")).match
    assert (made.match.hosting, seated.hosting, seated.seat) == (True, True, 0)
    assert not (
        await small_site.anybody.abort_match(made.match.id, token=made.host_token)
    ).match.hosting
    await ann.delete_match(made.match.id)


async def test_names_are_text_and_others_see_only_what_is_public(small_site):
    ann, bo = await small_site.guests("Ann", "Bo")
    for name in ("", "\u200b", "a\nb", "x" * 65):
        with refused("BAD_FIELD", "name"):
            await ann.rename_user(name)
    await ann.rename_user("<b>'; --")
    await ann.block_user(bo.user.id)
    seen = (await small_site.anybody.get_user(ann.user.id)).user
    assert (seen.name, seen.guest, seen.blocked_user_ids) == ("<b>'; --", True, [])
    assert (await ann.get_user()).user.blocked_user_ids == [bo.user.id]
    for wrong in ("0" * 32, "\0", "é"):
        with refused("USER_NOT_FOUND"):
            await ann.get_user(wrong)


async def test_guests_come_only_where_the_lobby_is_open(start_site, tmp_path):
    site = await start_site(tmp_path / "turnhall.db", policy=Policy(operator_keys=(KEY,)))
    with refused("OPERATOR_KEY_MISSING"):
        await site.anybody.create_guest("Ann")
    [ann] = await site.guests("Ann")
    for call in (
        ann.list_matches(),
        ann.quick_match("a", "count", seats=2),
        ann.create_match("count", ["A", "B"]),
    ):
        with refused("OPERATOR_KEY_MISSING"):
            await call
    assert not (await ann.list_matches(mine=True)).matches


async def test_guests_challenges_and_messages_have_limits(start_site, tmp_path):
    limits = Limits(
        address_guests=1,
        user_challenges=2,
        address_challenges=3,
        author_messages=2,
        address_messages=3,
    )
    site = await start_site(tmp_path / "turnhall.db", limits=limits)
    await site.anybody.create_guest("Cy", request_id=SECRET)
    await site.anybody.create_guest("Cy", request_id=SECRET)
    with refused("BUSY", "1 guests an hour for each address"):
        await site.anybody.create_guest("Di")
    ann, bo = await site.guests("Ann", "Bo")
    match_id = (await site.operator.create_match("count", ["A", "B"])).match.id
    for act in (
        lambda user: user.create_match("count", [ann.user, bo.user]),
        lambda user: user.say(match_id, "hello"),
    ):
        await act(ann), await act(ann)
        with refused("BUSY", "the limit is 2"):
            await act(ann)
        await act(bo)
        with refused("BUSY", "for each address"):
            await act(bo)
