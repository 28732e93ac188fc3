"""All that a villager or a spectator receives is the same, whoever the wolves are."""

from itertools import count

import pytest

from tests.support.service import reaches
from tests.support.tabletop import PLUGIN, Werewolf
from turnhall import Settings, TurnhallError, bank, unpack
from turnhall_ruleset import Dice

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]
ONLOOKER, VICTIMS = 0, (1, 2)
OPTIONS = {"day_seconds": 20, "night_seconds": 12}


def deals():
    """Yield seeds that leave the first three seats villagers, each with wolves of its own."""
    taken = set()
    for seed in map(str, count()):
        roles = Werewolf().start(len(NAMES), OPTIONS, Dice(seed)).state.roles
        wolves = {seat for seat, role in enumerate(roles) if role == "wolf"}
        if set(roles[:3]) == {"villager"} and not wolves & taken:
            taken |= wolves
            yield seed, roles


async def all_that_is_received(service, seed, roles):
    client, received = service.client, []
    terms = {
        "options": OPTIONS,
        "clock": bank(60, 1),
        "settings": Settings(listed=True, first_move_within={"seconds": 40}),
    }
    made = await client.create_match("werewolf", NAMES, seed=seed, **terms)
    match_id, own = made.match.id, made.tokens[ONLOOKER]
    wolves = [seat for seat, role in enumerate(roles) if role == "wolf"]

    async def note(call):
        try:
            received.append(str(await call))
        except TurnhallError as refusal:
            received.append(f"{refusal.reason}: {refusal}")

    async def look():
        for token in (own, "", made.host_token):
            await note(client.get_match(match_id, token=token))
            await note(client.export_match(match_id, token=token))
            await note(client.make_move(match_id, "attack 5", token=token))
            await note(client.make_move(match_id, "say who?", token=token, seen_revision=1))
            await note(client.make_move(match_id, "whisper who?", token=token, seen_revision=1))
            await note(client.make_offer(match_id, "takeback", token=token))
        await note(client.list_matches())

    async def move(seat, text):
        await client.make_move(match_id, text, token=made.tokens[seat])
        await look()

    async def until(phase):
        await reaches(client, match_id, lambda match: unpack(match.view)["phase"] == phase)
        await look()

    # In the first night everybody acts, and a wolf talks and takes a hint.
    await note(client.suggest_move(match_id, "random", token=own))
    await move(wolves[0], "whisper the one by the door")
    await client.suggest_move(match_id, "random", token=made.tokens[wolves[1]])
    for seat, role in enumerate(roles):
        choices = {"wolf": f"attack {VICTIMS[0]}", "seer": f"inspect {wolves[0]}"}
        await move(seat, choices.get(role, "sleep"))
    await move(5, "abstain")
    await service.wait(OPTIONS["day_seconds"])
    await until("night")
    # In the second, only one wolf does.
    await move(wolves[1], f"attack {VICTIMS[1]}")
    await service.wait(OPTIONS["night_seconds"])
    await until("day")

    await client.abort_match(match_id, token=made.host_token)
    for token in (own, ""):
        await note(client.list_updates(match_id, token=token))
        watch = client.watch_match(match_id, token=token, after_revision=0)
        received += [str(update) async for update in watch]
    return [text.replace(match_id, "the id") for text in received]


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
async def test_nothing_tells_who_the_wolves_are(start_service, request, tmp_path, kind):
    transcripts = []
    for number, deal in zip(range(2), deals(), strict=False):
        on_postgres = kind == "postgres" and request.getfixturevalue("postgres").new_database()
        service = await start_service(on_postgres or tmp_path / f"{number}.db", plugins=(PLUGIN,))
        transcripts.append(await all_that_is_received(service, *deal))
    one, other = transcripts
    assert "Cy is found dead, and was a villager." in one[-2]
    assert one == other
