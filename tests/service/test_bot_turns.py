"""Bots' turns and hints, as the service runs them."""

import asyncio

from msgspec.structs import replace
from structlog.testing import capture_logs

from tests.support.service import over, play, reaches, refused
from turnhall import EventKind, Settings, TurnhallError, bot
from turnhall_service.engine.engine import Engine
from turnhall_service.jobs import due
from turnhall_service.store.base import Job


async def test_bots_play_a_match_out_across_a_restart(service):
    players = [bot("random"), bot("random")]
    made = await service.client.create_match("count", players, options={"goal": 60})
    assert list(made.tokens) == ["", ""]
    await reaches(service.client, made.match.id, lambda match: match.revision > 1)
    assert (await reaches(await service.restart(), made.match.id, over)).outcome.reason == "goal"


async def test_bots_both_move_in_a_simultaneous_game(client):
    made = await client.create_match("sealed", [bot("random"), bot("best")])
    assert (await reaches(client, made.match.id, over)).revision == 5


async def test_a_fallback_moves_for_a_bot_that_raises(client):
    with capture_logs() as logs:
        made = await client.create_match("say", [bot("best")])
        await reaches(client, made.match.id, over)
    [failure] = [line for line in logs if line["event"] == "bot failed"]
    assert "this bot is broken" in failure["cause"]


async def test_only_a_seats_first_hint_is_an_entry(service):
    made = await service.client.create_match("starslide", ["Ann", "Bo"])
    match_id, ann = made.match.id, made.tokens[0]
    await service.client.suggest_move(match_id, "random", token=ann)
    client = await service.restart()
    hint = await client.suggest_move(match_id, "random", token=ann)
    [update] = (await client.list_updates(match_id, after_revision=1)).updates
    assert [event.kind for event in update.events] == [EventKind.EVENT_KIND_HINTED]
    assert [player.hinted for player in update.match.players] == [True, False]
    assert hint.move in (await client.get_match(match_id, token=ann)).match.legal_moves
    await client.make_move(match_id, hint.move, token=ann, seen_revision=1)


async def test_a_hint_that_is_not_due_is_refused_and_leaves_no_mark(client):
    made = await client.create_match("count", ["Ann", "Bo"])
    await play(client, made, "add 1")
    with refused("NOT_YOUR_TURN"):
        await client.suggest_move(made.match.id, token=made.tokens[0])
    with refused("UNKNOWN_BOT", "random, search"):
        await client.suggest_move(made.match.id, "oracle", token=made.tokens[1])
    with refused("TOKEN_MISSING"):
        await client.suggest_move(made.match.id)
    assert (await client.get_match(made.match.id)).match.revision == 2

    strict = await client.create_match("count", ["Ann"], settings=Settings(no_hints=True))
    with refused("HINTS_FORBIDDEN"):
        await client.suggest_move(strict.match.id, token=strict.tokens[0])


async def test_hints_beyond_the_queue_are_refused(start_service, tmp_path):
    client = (await start_service(tmp_path / "turnhall.db", bot_queue=1)).client
    made = await client.create_match("count", ["Ann"])
    hints = [client.suggest_move(made.match.id, "search", token=made.tokens[0]) for _ in range(8)]
    results = await asyncio.gather(*hints, return_exceptions=True)
    refusals = [result for result in results if isinstance(result, TurnhallError)]
    assert 0 < len(refusals) <= 6
    assert {refusal.reason for refusal in refusals} == {"BUSY"}


async def test_a_bot_whose_move_breaks_the_rules_makes_another_at_once(client, monkeypatch):
    suggest, picks = Engine.suggest, iter(["raise", "bad view", "fine"])

    async def unlucky(*arguments):
        return replace(await suggest(*arguments), notation=next(picks, "fine"))

    monkeypatch.setattr(Engine, "suggest", unlucky)
    monkeypatch.setitem(due._LEASES, Job.BOT, 3600)
    made = await client.create_match("faulty", [bot("random")])
    assert (await reaches(client, made.match.id, lambda match: match.revision > 1)).revision > 1
