"""Who wins when the bot that stands in for a player comes first."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.service import over, reaches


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
