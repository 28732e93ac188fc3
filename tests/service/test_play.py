"""Creating, joining, moving and watching."""

import pytest
from google.protobuf.any_pb2 import Any
from google.protobuf.wrappers_pb2 import StringValue

from tests.support.service import play, refused
from turnhall import EventKind, MatchStatus, Move, Player, per_move, unpack


async def test_a_match_starts_when_its_last_seat_is_taken(client):
    made = await client.create_match("starslide", [None, "Ann", None])
    assert [bool(token) for token in made.tokens] == [False, True, False]
    assert (made.match.revision, made.match.status) == (1, MatchStatus.MATCH_STATUS_WAITING)
    assert not made.match.to_move

    cy = await client.join_match(made.match.id, "Cy", seat=2)
    assert (cy.seat, cy.match.status) == (2, MatchStatus.MATCH_STATUS_WAITING)
    bo = await client.join_match(made.match.id, "  Bo ")
    assert (bo.seat, bo.match.revision, bo.match.status) == (0, 3, MatchStatus.MATCH_STATUS_PLAYING)
    assert [player.name for player in bo.match.players] == ["Bo", "Ann", "Cy"]
    assert len(bo.match.legal_moves) == 52
    assert not (await client.get_match(made.match.id, token=cy.token)).match.legal_moves


async def test_a_seat_shows_nothing_of_its_hand_until_the_start(client):
    made = await client.create_match("sealed", ["Ann", None])
    assert "word" not in unpack(made.match.view)
    await client.join_match(made.match.id, "Bo")
    assert "word" in unpack(
        (await client.get_match(made.match.id, token=made.tokens[0])).match.view
    )


async def test_options_are_read_ignoring_case_and_outer_spaces(client):
    options = {" Triple_Freeze ": " TRUE ", "move_limit": " 1,000"}
    made = await client.create_match(" StarSlide ", ["Ann", "Bo"], options=options)
    assert (made.match.options["triple_freeze"], made.match.options["move_limit"]) == (
        "true",
        "1000",
    )
    assert not made.match.chosen_deal


@pytest.mark.parametrize("typed", ["PLACE 1-4", " place  1 4 ", "place 1–4", "ｐｌａｃｅ　１－４"])
async def test_a_move_is_read_as_people_type_it(client, typed):
    answer = await play(client, await client.create_match("starslide", ["Ann", "Bo"]), typed)
    assert (answer.events[0].kind, answer.events[0].notation) == (
        EventKind.EVENT_KIND_MOVED,
        "place 1-4",
    )


@pytest.mark.parametrize("game", ["starslide", "count"])
async def test_a_move_can_be_sent_by_its_detail_alone(client, game):
    made = await client.create_match(game, ["Ann", "Bo"])
    move = (await client.get_match(made.match.id, token=made.tokens[0])).match.legal_moves[1]
    answer = await play(client, made, Move(detail=move.detail))
    assert answer.events[0].notation == move.notation


async def test_a_partial_list_of_moves_says_so_and_others_may_be_played(client):
    made = await client.create_match("say", ["Ann"])
    assert made.match.legal_moves_partial
    assert unpack((await play(client, made, "Hello There")).match.view)["said"] == ["Hello There"]


async def test_a_rivals_simultaneous_move_does_not_make_a_move_stale(client):
    made = await client.create_match("sealed", ["Ann", "Bo"])
    ann, bo = made.tokens
    await client.make_move(made.match.id, "low", token=ann, seen_revision=1)
    answer = await client.make_move(made.match.id, "high", token=bo, seen_revision=1)
    assert unpack(answer.events[-1].detail)["bids"] == ["low", "high"]
    for token in (ann, bo):
        with refused("STALE_REVISION"):
            await client.make_move(made.match.id, "low", token=token, seen_revision=2)


async def test_a_move_sent_twice_in_a_solitaire_is_stale_the_second_time(client):
    made = await client.create_match("count", ["Ann"])
    await client.make_move(made.match.id, "add 1", token=made.tokens[0], seen_revision=1)
    with refused("STALE_REVISION", "look at revision 2"):
        await client.make_move(made.match.id, "add 1", token=made.tokens[0], seen_revision=1)


async def test_a_finished_match_has_an_outcome_and_takes_no_move(client):
    made = await client.create_match("count", ["Ann", "Bo"], options={"goal": 3})
    answer = await play(client, made, "add 1", "add 2")
    outcome = answer.match.outcome
    assert (list(outcome.winners), list(outcome.scores), outcome.reason) == ([1], [0, 1], "goal")
    assert answer.events[-1].kind == EventKind.EVENT_KIND_FINISHED
    assert answer.match.HasField("end_time")
    with refused("MATCH_OVER"):
        await client.make_move(made.match.id, "add 1", token=made.tokens[0])


async def test_each_bad_create_is_refused_with_its_cause(client):
    two = ["Ann", "Bo"]
    for reason, saying, ruleset, players, more in [
        ("UNKNOWN_RULESET", "planet-blue", "chequers", two, {}),
        ("BAD_PLAYERS", "2 to 4 players, not 1", "starslide", ["Ann"], {}),
        ("BAD_PLAYERS", "1 player, not 0", "planet-blue", [], {}),
        ("BAD_PLAYERS", "goes with a name", "count", [Player(external_id="u1")], {}),
        ("BAD_OPTION", "triple_freeze", "starslide", two, {"options": {"freeze": "true"}}),
        ("BAD_OPTION", "from 1 to 10000", "starslide", two, {"options": {"move_limit": 0}}),
        (
            "BAD_OPTION",
            "short_step",
            "starslide",
            two,
            {"options": {"short_step": 5, "long_step": 4}},
        ),
        ("BAD_OPTION", "18 G and 18 B", "planet-blue", ["Ann"], {"options": {"deck": "GB"}}),
        ("BAD_FIELD", "at most 64", "count", ["n" * 65], {}),
        ("BAD_FIELD", "control codes", "count", ["\x1b[2J"], {}),
        ("BAD_FIELD", "control codes", "count", ["Ann\u202e"], {}),
        ("BAD_FIELD", "must not be empty", "count", ["   "], {}),
        ("BAD_FIELD", "at most 256", "count", two, {"seed": "s" * 257}),
        ("BAD_FIELD", "at least 16", "count", two, {"request_id": "short"}),
        ("BAD_FIELD", "more than zero", "count", two, {"clock": per_move(0)}),
        ("BAD_FIELD", "more than zero", "count", two, {"clock": per_move(-1)}),
        (
            "BAD_FIELD",
            "at most 16",
            "count",
            two,
            {"labels": dict.fromkeys(map(str, range(17)), "")},
        ),
        ("UNKNOWN_BOT", "random", "count", [Player(bot="deep")], {}),
    ]:
        with refused(reason, saying):
            await client.create_match(ruleset, players, **more)


async def test_each_bad_move_is_refused_with_its_cause_and_changes_nothing(client):
    made = await client.create_match("starslide", ["Ann", "Bo"])
    other = await client.create_match("starslide", ["Cy", "Di"])
    await play(client, made, "place 1-4")
    before = await client.get_match(made.match.id)
    ann, bo = made.tokens
    broken = Any(type_url="type.googleapis.com/turnhall_starslide.v1.Move", value=b"\xff")
    for reason, saying, move, more in [
        ("ILLEGAL_MOVE", "4", "place 1-4", {"token": bo}),
        ("UNREADABLE_MOVE", "", "dance", {"token": bo}),
        ("UNREADABLE_MOVE", "empty", Move(), {"token": bo}),
        ("UNREADABLE_MOVE", "at most 500", "x" * 501, {"token": bo}),
        ("UNREADABLE_MOVE", r"\x1b", "place \x1b[2J", {"token": bo}),
        ("UNREADABLE_MOVE", "must be a turnhall_starslide", StringValue(value="x"), {"token": bo}),
        ("UNREADABLE_MOVE", "not a valid", Move(detail=broken), {"token": bo}),
        ("NOT_YOUR_TURN", "Bo", "place 2-5", {"token": ann}),
        ("STALE_REVISION", "", "place 2-5", {"token": bo, "seen_revision": 1}),
        ("REVISION_AHEAD", "", "place 2-5", {"token": bo, "seen_revision": 3}),
        ("BAD_FIELD", "negative", "place 2-5", {"token": bo, "seen_revision": -1}),
        ("TOKEN_MISSING", "", "place 2-5", {}),
        ("TOKEN_INVALID", "", "place 2-5", {"token": other.tokens[1]}),
        ("SEAT_REQUIRED", "", "place 2-5", {"token": made.host_token}),
    ]:
        with refused(reason, saying):
            await client.make_move(made.match.id, move, **more)
    assert await client.get_match(made.match.id) == before


async def test_each_bad_join_or_read_is_refused_with_its_cause(client):
    made = await client.create_match("count", ["Ann", None])
    with refused("SEAT_TAKEN", "seat 0"):
        await client.join_match(made.match.id, "Bo", seat=0)
    for seat in (-1, 2):
        with refused("BAD_FIELD", "0 to 1"):
            await client.join_match(made.match.id, "Bo", seat=seat)
    with refused("BAD_FIELD", "name"):
        await client.join_match(made.match.id, "")
    with refused("BAD_FIELD", "match_id"):
        await client.get_match("")
    for match_id in ("0" * 32, "'; DROP TABLE matches; --\0"):
        with refused("MATCH_NOT_FOUND"):
            await client.get_match(match_id)
    with refused("TOKEN_INVALID"):
        await client.get_match(made.match.id, token="wrong")
    with refused("REVISION_AHEAD"):
        await anext(client.watch_match(made.match.id, after_revision=2))


async def test_names_in_any_script_are_kept_as_they_came(client):
    names = ["もつ", "👩‍👩‍👧 <b>", "علي"]
    made = await client.create_match("count", names)
    assert [player.name for player in made.match.players] == names


async def test_a_match_that_left_the_cache_is_rebuilt_and_its_watcher_misses_nothing(service):
    client, cache = service.client, service.server.hall._rooms.cache
    cache.spare = 0
    watched, unwatched = [await client.create_match("count", ["Ann"]) for _ in range(2)]
    stream = client.watch_match(watched.match.id)
    await anext(stream)
    for revision in (2, 3, 4):
        for made in (watched, unwatched):
            assert (await play(client, made, "roll")).match.revision == revision
        assert (await anext(stream)).match.revision == revision
    assert not cache.sizes


@pytest.mark.parametrize(
    "name", ["\u200b", "\u3164", "\u00ad", "\u2800", "\u2060 \ufe0f", "\U000e0041", "\uffa0 "]
)
async def test_a_name_with_nothing_to_see_is_refused_wherever_it_is_given(client, name):
    made = await client.create_match("count", ["Ann", None])
    for call in (
        client.create_match("count", [name]),
        client.create_match("count", [Player(name=name, bot="random")]),
        client.join_match(made.match.id, name),
        client.quick_match("club", "starslide", name),
        client.import_match("ruleset: count\nseats: 1", [name]),
    ):
        with refused("BAD_FIELD", "can be seen"):
            await call


@pytest.mark.parametrize("given", ["\u2068علي\u2069", "\u202bعلي\u202c", "\u2067 علي"])
async def test_a_name_in_direction_marks_is_seated_and_turns_no_sentence_round(client, given):
    made = await client.create_match("count", [given, "Bo"])
    assert made.match.players[0].name == "علي"
    told = (await play(client, made, "add 1")).events[0].text
    assert told == "\u200eعلي\u200e played add 1."
