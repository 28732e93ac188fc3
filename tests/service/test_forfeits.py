"""Who wins when the bot that stands in for a player comes first."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.service import over, reaches, refused, seen_by, texts
from turnhall import per_move
from turnhall_service.core.log import Outcome
from turnhall_service.core.results import outcome_of, ranks_of


async def won_by_a_stand_in(client, scores):
    players, options = ["Ann", "Bo", "Cy", "Di"], {"goal": 1, "scores": scores}
    made = await client.create_match("scored", players, options=options)
    await client.resign(made.match.id, token=made.tokens[0])
    return await reaches(client, made.match.id, over)


@pytest.mark.parametrize(
    ("scores", "winners", "saying"),
    [
        ("9 3 7 5", [2], "Ann forfeited earlier, and cannot win. Cy wins instead."),
        ("1 3 7 5", [1], "Bo wins instead."),
        ("9 7 7 5", [1, 2], "Bo and Cy win instead."),
        ("9 4 4 4", [], "The others are level, and draw."),
        ("", [], "The others are level, and draw."),
    ],
)
async def test_the_best_of_the_rest_wins_or_they_draw(client, scores, winners, saying):
    outcome = (await won_by_a_stand_in(client, scores)).outcome
    assert (list(outcome.winners), outcome.draw) == (winners, not winners)
    assert outcome.text.endswith(saying)


async def test_a_match_that_the_first_release_gave_to_nobody_stays_so(start_service, tmp_path):
    service = await start_service(tmp_path / "turnhall.db")
    match = await won_by_a_stand_in(service.client, "9 3 7 5")
    with closing(sqlite3.connect(tmp_path / "turnhall.db")) as db, db:
        [[body]] = db.execute("SELECT body FROM documents WHERE revision = 3")
        entry = json.loads(body)
        del entry["outcome"]["winners"]
        db.execute("UPDATE documents SET body = ? WHERE revision = 3", [json.dumps(entry).encode()])
    outcome = (await (await service.restart()).get_match(match.id)).match.outcome
    assert (list(outcome.winners), outcome.draw) == ([], False)


async def market(table, forfeit, players=("Ann", "Bo", "Cy"), **terms):
    return await table.client.create_match("market", players, options={"forfeit": forfeit}, **terms)


async def test_the_rules_drop_a_seat_that_resigns_out_of_turn(table_on_each_store):
    table = table_on_each_store
    made = await market(table, "drop")
    match_id, (ann, bo, cy) = made.match.id, made.tokens
    await table.client.make_move(match_id, "sell wood=5 cards=1 loud=no", token=ann)
    left = await table.client.resign(match_id, token=cy)
    assert texts(left) == ["Cy resigned.", "Cy packs up."]
    assert (left.match.players[2].forfeited, left.match.players[2].bot) == (True, "")
    client = await table.restart()
    with refused("FORFEITED", "out of the game"):
        await client.make_move(match_id, "say wait", token=cy)
    with refused("OFFER_NOT_POSSIBLE", "forfeit"):
        await client.make_offer(match_id, "takeback", token=ann)
    await client.make_move(match_id, "done", token=bo)
    ended = (await client.make_move(match_id, "sell wood=5 cards=1 loud=no", token=ann)).match
    assert (ended.outcome.ranks, ended.outcome.forfeited) == ([1, 2, 3], [2])
    record = (await client.export_match(match_id)).record
    assert (
        await client.import_match(record, players=["Ann", "Bo", "Cy"])
    ).match.outcome == ended.outcome


async def test_the_rules_call_a_timeout_a_draw(table):
    made = await market(table, "draw", ["Ann", "Bo"], clock=per_move(5))
    await table.wait(5)
    await reaches(table.client, made.match.id, over)
    [_, last] = (await (await table.restart()).list_updates(made.match.id)).updates
    assert texts(last) == ["Ann ran out of time.", "Ann packs up, late.", "The game is drawn."]
    outcome = last.match.outcome
    assert (outcome.draw, outcome.scores, outcome.ranks) == (True, [0.5, 0.5], [1, 1])
    assert (outcome.forfeited, last.match.board) == ([0], "Ann 0, Bo 0")


async def test_rules_may_leave_a_forfeit_to_the_service(table):
    made = await market(table, "service", ["Ann", "Bo"])
    outcome = (await table.client.resign(made.match.id, token=made.tokens[0])).match.outcome
    assert (outcome.reason, outcome.ranks) == ("resigned", [2, 1])


async def test_a_bot_plays_a_forfeited_seat_that_the_rules_still_wait_for(table):
    made = await market(table, "stay", clock=per_move(60))
    left = await table.client.resign(made.match.id, token=made.tokens[0])
    assert not left.match.players[0].HasField("deadline")
    match = await reaches(table.client, made.match.id, lambda match: match.to_move != [0])
    assert 0 not in match.outcome.winners


async def test_a_game_does_not_go_on_with_nobody_in_it(table):
    made = await market(table, "drop", ["Ann", "Bo"])
    for token in made.tokens:
        last = await table.client.resign(made.match.id, token=token)
    assert (last.match.outcome.reason, last.match.outcome.winners) == ("resigned", [])
    assert over(await seen_by(await table.restart(), made))


@pytest.mark.parametrize(
    ("outcome", "ranks"),
    [
        ({"winners": (1,)}, (2, 1, 2)),
        ({"winners": (1,), "forfeited": (0,)}, (3, 1, 2)),
        ({"winners": (1,), "forfeited": (0, 2)}, (2, 1, 2)),
        ({"draw": True}, (1, 1, 1)),
        ({"draw": True, "forfeited": (2,)}, (1, 1, 2)),
        ({"reason": "aborted"}, (1, 1, 1)),
        ({"reason": "all lost"}, (2, 2, 2)),
    ],
)
def test_every_ending_has_ranks(outcome, ranks):
    assert ranks_of(Outcome(**{"reason": "", "text": "", "scores": (0,) * 3} | outcome)) == ranks


async def test_the_next_in_rank_wins_when_the_first_has_forfeited(table):
    moves = [
        "sell wood=5 cards=1 loud=no",
        "take",
        "done",
        "done",
        "!resign 0",
        "sell wood=5 cards=1 loud=no",
    ]
    head = "ruleset: market\nseats: 3\noptions: forfeit=stay\n"
    outcome = (await table.client.import_match(head + "\n".join(moves))).match.outcome
    assert (outcome.winners, outcome.ranks) == ([1], [3, 1, 2])


@pytest.mark.parametrize(
    ("scores", "after"), [((3, 10, 30), (30, 10, 30)), ((30, 10, 3), (0, 10, 3))]
)
async def test_a_forfeit_gets_the_worst_score_whether_high_or_low_is_best(table, scores, after):
    made = await market(table, "drop")
    await table.client.resign(made.match.id, token=made.tokens[0])
    match = (await table.server.hall.history(made.match.id)).match
    ended = Outcome(reason="", text="", scores=scores, winners=(0,), ranks=(1, 2, 3))
    assert outcome_of(ended, match).scores == after
