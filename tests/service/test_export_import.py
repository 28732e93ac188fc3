"""Game records through the service."""

import secrets

from tests.support.service import over, play, reaches, refused
from turnhall import bot


async def round_trip(client, made):
    """Export a match and import it; check that the two end alike, and return the record's moves."""
    match = (await client.get_match(made.match.id)).match
    record = (await client.export_match(match.id, token=made.host_token)).record
    copy = await client.import_match(record, [player.name for player in match.players])
    again = (await client.get_match(copy.match.id)).match
    assert (again.view, again.outcome, again.chosen_deal) == (match.view, match.outcome, True)
    assert (await client.export_match(again.id, token=copy.host_token)).record == record
    return record.partition("\n\n")[2].splitlines()


async def test_a_record_leaves_out_what_was_taken_back_and_keeps_the_dice(client):
    made = await client.create_match("count", ["Ann"])
    await play(client, made, "roll", "add 2")
    await client.make_offer(made.match.id, "takeback", token=made.tokens[0])
    await play(client, made, "roll", "add 1")
    await client.resign(made.match.id, token=made.tokens[0])
    assert await round_trip(client, made) == ["roll", "roll", "add 1", "!resign 0"]


async def test_a_record_names_the_seat_where_several_could_move(client):
    made = await client.create_match("sealed", ["Ann", "Bo"], seed=' a "seed" # with all sorts ')
    await client.make_move(made.match.id, "high", token=made.tokens[1])
    await play(client, made, "low")
    for token in made.tokens:
        await client.make_offer(made.match.id, "draw", token=token)
    assert await round_trip(client, made) == ["@1 high", "low", "!draw"]


async def test_a_record_carries_a_forfeit_in_the_middle_and_an_abort(client):
    made = await client.create_match("count", ["Ann", "Bo", "Cy"])
    await client.resign(made.match.id, token=made.tokens[0])
    await reaches(client, made.match.id, lambda match: match.to_move == [1])
    await client.abort_match(made.match.id, token=made.host_token)
    first, _, last = await round_trip(client, made)
    assert (first, last) == ("!resign 0", "!abort")


async def test_moves_that_look_like_a_records_own_syntax_survive(client):
    made = await client.create_match("say", ["Ann"])
    await play(
        client, made, "# hash", "!resign 0", "@0 x", "12. e4", "seed: 1", '"q"', "a #b", "stop"
    )
    assert len(await round_trip(client, made)) == 8


async def test_only_a_finished_match_is_exported_and_a_chosen_deal_only_by_the_host(client):
    free = await client.create_match("count", ["Ann"])
    chosen = await client.create_match("count", ["Ann"], seed="daily")
    for made in (free, chosen):
        with refused("MATCH_NOT_OVER"):
            await client.export_match(made.match.id, token=made.host_token)
        await client.resign(made.match.id, token=made.tokens[0])
    assert "seed: " in (await client.export_match(free.match.id)).record
    for token in ("", chosen.tokens[0]):
        with refused("HOST_REQUIRED"):
            await client.export_match(chosen.match.id, token=token)


async def test_play_goes_on_from_an_unfinished_record_which_is_imported_once(service):
    record = "ruleset: count\nseats: 2\noptions: goal=4\n\nadd 2\n".encode("utf-16")
    request_id = secrets.token_hex(16)
    made = await service.client.import_match(record, ["Ann", "Bo"], request_id=request_id)
    client = await service.restart()
    await play(client, made, "add 1")
    assert await client.import_match(record, ["Ann", "Bo"], request_id=request_id) == made
    against_bot = await client.import_match(
        record + "add 1".encode("utf-16-le"), [bot("random"), "Bo"]
    )
    assert list((await reaches(client, against_bot.match.id, over)).outcome.winners) == [0]


async def test_a_bad_record_is_refused_with_its_line(client):
    with refused("BAD_RECORD", "line 4: add 1, add 2 or roll"):
        await client.import_match("ruleset: count\nseats: 1\nadd 1\nadd 3\n")
    with refused("BAD_RECORD", "at most 512 KiB"):
        await client.import_match("ruleset: count\n" + "add 1\n" * 100_000)
    with refused("BAD_PLAYERS", "2 players"):
        await client.import_match("ruleset: sealed", ["Ann", None])
    with refused("RULESET_FAILED"):
        await client.import_match("ruleset: faulty\nseats: 1\nraise")
