"""Starting a match without its open seats, and what players choose on sitting down."""

from tests.support.service import KEY, over, refused, seen_by, texts
from turnhall import MatchStatus, Player, Settings, bot, unpack


def names(match):
    return [player.name or player.bot for player in match.players]


def options(match):
    return [dict(player.options) for player in match.players]


async def test_the_host_starts_once_enough_seats_are_taken(table):
    client = table.client
    made = await client.create_match("market", [None, "Ann", None, None])
    match_id, host = made.match.id, made.host_token
    with refused("TOO_FEW_PLAYERS", "Market needs at least 2 players, and has 1"):
        await client.start_match(match_id, token=host)
    bo = await client.join_match(match_id, "Bo", seat=3)
    with refused("HOST_REQUIRED"):
        await client.start_match(match_id, token=bo.token)
    started = await client.start_match(match_id, token=host, request_id="once")
    assert (started.match.status, names(started.match)) == (
        MatchStatus.MATCH_STATUS_PLAYING,
        ["Ann", "Bo"],
    )
    assert (started.match.board, texts(started)) == ("Ann 0, Bo 0", ["The game has started."])
    assert await client.start_match(match_id, token=host, request_id="once") == started
    with refused("ALREADY_STARTED"):
        await client.start_match(match_id, token=host)
    with refused("SEAT_TAKEN"):
        await client.join_match(match_id, "Cy")


async def test_tokens_follow_their_seats_and_the_past_is_shown_as_it_was(table_on_each_store):
    table, client = table_on_each_store, table_on_each_store.client
    create = {"players": [None, "Ann", None, None], "request_id": "the id of the create"}
    made = await client.create_match("market", **create)
    join = {"name": "Bo", "seat": 3, "request_id": "the id of the join"}
    bo = await client.join_match(made.match.id, **join)
    watch = aiter(client.watch_match(made.match.id, token=bo.token))
    assert (await anext(watch)).match.seat == 3
    await client.start_match(made.match.id, token=made.host_token)
    assert (await anext(watch)).match.seat == 1
    await watch.aclose()
    await client.make_move(made.match.id, "done", token=made.tokens[1])

    client = await table.restart()
    past = (await client.list_updates(made.match.id, token=bo.token)).updates
    assert [(each.match.seat, len(unpack(each.match.view)["points"])) for each in past] == [
        (3, 4),
        (3, 4),
        (1, 2),
        (1, 2),
    ]
    assert await client.join_match(made.match.id, **join) == bo
    assert await client.create_match("market", **create) == made
    await client.resign(made.match.id, token=bo.token)
    copy = await client.import_match((await client.export_match(made.match.id)).record)
    assert (len(copy.match.players), copy.match.outcome.winners) == (2, [0])
    for token in (made.tokens[1], bo.token):
        rematch = (await client.make_offer(made.match.id, "rematch", token=token)).match.rematch_id
    assert names((await client.get_match(rematch)).match) == ["Bo", "Ann"]


async def test_a_waiting_table_tells_nothing_of_a_deal_that_changes(table):
    async def card_before_and_after(players, finish):
        made = await table.client.create_match("camps", players, seed="chosen")
        after = (await finish(made.match.id, made.host_token)).match
        return [unpack(match.view)["card"] for match in (made.match, after)]

    def start(match_id, token):
        return table.client.start_match(match_id, token=token)

    def join(match_id, token):
        return table.client.join_match(match_id, "Bo")

    before, after = await card_before_and_after(["Ann", "Bo", None], start)
    assert before != after
    assert await card_before_and_after(["Ann", None], join) == [before, after]


async def test_the_host_empties_a_bots_seat_but_no_persons(table):
    client = table.client
    made = await client.create_match("market", ["Ann", None, None])
    match_id, host = made.match.id, made.host_token
    await client.seat_bot(match_id, "random", seat=2, token=host)
    with refused("HOST_REQUIRED"):
        await client.leave_match(match_id, seat=2, token=made.tokens[0])
    for seat, saying in [(0, "no bot"), (1, "no bot"), (3, "no seat 3"), (-1, "no seat -1")]:
        with refused("BAD_FIELD", saying):
            await client.leave_match(match_id, seat=seat, token=host)
    left = await client.leave_match(match_id, seat=2, token=host)
    assert (names(left.match), texts(left)) == (["Ann", "", ""], ["Bot 2 (random) left seat 2."])
    await client.seat_bot(match_id, "random", token=host)
    await client.start_match(match_id, token=host)
    with refused("ALREADY_STARTED"):
        await client.leave_match(match_id, seat=1, token=host)


async def test_seat_options_reach_the_rules_and_the_record(table_on_each_store):
    table, client = table_on_each_store, table_on_each_store.client
    ann = Player(name="Ann", options={"Colour": " RED"})
    made = await client.create_match("camps", [None, ann, None, None])
    await client.join_match(
        made.match.id, "Bo", seat=3, options={"colour": "blue", "wish": "a # b"}
    )
    await client.start_match(made.match.id, token=made.host_token)
    match = await seen_by(await table.restart(), made)
    assert (options(match), dict(match.options)) == ([{"colour": "red"}, {"colour": "blue"}], {})
    assert unpack(match.view)["colours"] == ["red", "blue"]

    await table.client.abort_match(made.match.id, token=made.host_token)
    record = (await table.client.export_match(made.match.id)).record
    assert 'options: colour@0=red wish@0=peace colour@1=blue wish@1="a # b"\n' in record
    copy = await table.client.import_match(record, players=[bot("random"), "Di"])
    assert over(copy.match)
    assert unpack(copy.match.view) == unpack(match.view) | {"wish": "a # b"}


async def test_a_bad_or_clashing_seat_option_is_refused_on_sitting_down(table):
    client = table.client
    made = await client.create_match(
        "camps", [Player(name="Ann", options={"colour": "red"}), None, None]
    )
    for chosen, saying in [
        ({"colour": "red"}, "Ann is red already"),
        ({"colour": "pink"}, "one of any, red, blue"),
        ({"hat": "tall"}, "its seat options are colour, wish"),
    ]:
        with refused("BAD_OPTION", saying):
            await client.join_match(made.match.id, "Bo", options=chosen)
    with refused("BAD_OPTION", "Ann is red already"):
        await client.create_match("camps", [Player(name="Ann", options={"colour": "red"})] * 2)
    with refused("BAD_OPTION", 'no seat option "colour"; it has none'):
        await client.quick_match("pool", "market", "Ann", seat_options={"colour": "red"})
    with refused("BAD_PLAYERS", "an open seat has no options"):
        await client.create_match("camps", ["Ann", Player(options={"colour": "red"})])
    with refused("BAD_OPTION", "no option"):
        await client.create_match("camps", ["Ann", "Bo"], options={"colour@1": "red"})
    with refused("BAD_RECORD", 'line 3: the option "colour@2" needs a seat from 0 to 1'):
        await client.import_match("ruleset: camps\nseats: 2\noptions: colour@2=red")


async def test_quick_match_pairs_players_whatever_they_choose(table):
    for name, colour in [("Ann", "red"), ("Bo", "blue")]:
        found = await table.client.quick_match(
            "pool", "camps", name, seat_options={"colour": colour}
        )
    assert unpack(found.match.view)["colours"] == ["red", "blue"]


async def test_a_secret_seat_option_reaches_nobody_else(table):
    client, operator = table.client, await table.connect(operator_key=KEY)
    made = await client.create_match("camps", ["Ann", None, None], settings=Settings(listed=True))
    match_id = made.match.id
    bo = await client.join_match(match_id, "Bo", options={"wish": "a pony"})
    assert bo.match.players[1].options["wish"] == "a pony"
    await client.leave_match(match_id, token=bo.token)
    heir = await client.join_match(match_id, "Bo", options={"wish": "a yacht"})
    await client.start_match(match_id, token=made.host_token)

    own = str(await client.list_updates(match_id, token=heir.token))
    assert "a yacht" in own
    assert "a pony" not in own
    others = [
        await client.list_updates(match_id, token=token)
        for token in ("", made.tokens[0], made.host_token)
    ]
    others += [await operator.list_updates(match_id), await operator.list_changes()]
    others += [await caller.list_matches() for caller in (client, operator)]
    assert all("Bo" in str(each) for each in others)
    assert [each for each in others if "pony" in str(each) or "yacht" in str(each)] == []
