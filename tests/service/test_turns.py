"""Optional, open and secret turns, and moves that can be undone."""

import pytest

from tests.support.service import KEY, reaches, refused, seen_by, texts
from turnhall import EventKind, OfferKind, Player, Settings, bank, bot, form, per_move, unpack


async def test_a_seat_that_may_move_is_not_on_the_clock_and_earns_nothing(table):
    client = table.client
    made = await client.create_match("market", ["Ann", "Bo", bot("random")], clock=bank(60, 5))
    assert (made.match.to_move, made.match.may_move) == ([0], [1, 2])
    await table.wait(20)
    said = await client.make_move(made.match.id, "say hurry", token=made.tokens[1])
    assert said.match.revision == 2, "the bot has not woken"
    assert texts(said) == ["Bo played say text=hurry.", "Bo: hurry"]
    ann, bo, _ = said.match.players
    assert ann.deadline.ToMilliseconds() == table.time + 40_000
    assert (bo.HasField("deadline"), bo.time_left.seconds) == (False, 60)
    await table.wait(40)
    ended = await reaches(client, made.match.id, lambda match: match.players[0].forfeited)
    assert not ended.players[1].forfeited


async def test_it_is_not_the_turn_of_a_seat_that_only_may_move(table):
    operator = await table.connect(operator_key=KEY)
    players = [Player(name=name, external_id=name) for name in ("ann", "bo")]
    await operator.create_match("market", players)
    assert len((await operator.list_matches(player_to_move="ann")).matches) == 1
    assert not (await operator.list_matches(player_to_move="bo")).matches


async def test_a_rivals_optional_move_does_not_make_a_move_stale(table):
    made = await table.client.create_match("market", ["Ann", "Bo"])
    await table.client.make_move(made.match.id, "say hi", token=made.tokens[1], seen_revision=1)
    await table.client.make_move(made.match.id, "done", token=made.tokens[0], seen_revision=1)
    with refused("STALE_REVISION"):
        await table.client.make_move(made.match.id, "say hi", token=made.tokens[1], seen_revision=2)


async def test_an_open_turn_shows_each_move_at_once(table):
    made = await table.client.create_match("camps", ["Ann", "Bo", "Cy"])
    await table.client.make_move(made.match.id, "aye", token=made.tokens[1])
    [update] = (await table.client.list_updates(made.match.id, after_revision=1)).updates
    assert (texts(update), update.match.to_move) == (["Bo played aye."], [0, 2])


async def test_only_its_mover_knows_of_a_secret_turn(table_on_each_store):
    table = table_on_each_store
    client, operator = table.client, await table.connect(operator_key=KEY)
    made = await operator.create_match(
        "vigil",
        ["Ann", Player(name="Bo", external_id="bo"), "Cy"],
        options={"spy": 1},
        clock=bank(60, 5),
        settings=Settings(listed=True),
    )
    match_id, (ann, bo, _) = made.match.id, made.tokens
    assert [(await seen_by(client, made, seat)).to_move for seat in (0, 1, None)] == [[], [1], []]
    assert made.match.secret_turn
    assert (await client.list_matches()).matches[0].to_move == []
    assert (await operator.list_matches(player_to_move="bo")).matches[0].to_move == [1]
    assert (await operator.list_changes()).changes[0].to_move == [1]
    with refused("NOT_YOUR_TURN"):
        await client.make_move(match_id, "act", token=ann)
    with pytest.raises(Exception, match=r"^it is not your turn$"):
        await client.suggest_move(match_id, token=ann)
    assert (await client.suggest_move(match_id, "random", token=bo)).move.notation
    for token in (ann, bo):
        with refused("OFFER_NOT_POSSIBLE", "secret turn"):
            await client.make_offer(match_id, "draw", token=token)

    await table.wait(3)
    acted = await client.make_move(match_id, "act", token=bo)
    assert (acted.match.revision, texts(acted)) == (2, ["Bo played act."])
    assert (acted.match.to_move, acted.match.may_move) == ([], [1])
    before, after = (await client.list_updates(match_id, token=ann)).updates
    assert not after.events
    after.match.revision = 1
    after.match.update_time.CopyFrom(before.match.update_time)
    assert after.match == before.match


async def test_a_secret_turn_ends_offers_and_is_never_taken_back(table):
    client = table.client
    made = await client.create_match("vigil", ["Ann", "Bo"])
    await client.make_move(made.match.id, "act", token=made.tokens[0])
    await table.wait(30)
    await reaches(client, made.match.id, lambda match: unpack(match.view)["phase"] == "pause")
    with refused("OFFER_NOT_POSSIBLE", "timer"):
        await client.make_offer(made.match.id, "takeback", token=made.tokens[0])
    await table.wait(8)
    await reaches(client, made.match.id, lambda match: match.to_move)
    assert (await client.make_offer(made.match.id, "draw", token=made.tokens[0])).match.offers
    night = (await client.make_move(made.match.id, "sleep", token=made.tokens[0])).match
    assert (night.offers, night.possible_offers) == ([], [])


async def test_tentative_moves_are_undone_alone_and_one_at_a_time(table_on_each_store):
    table = table_on_each_store
    made = await table.client.create_match("market", ["Ann", "Bo"])
    match_id, ann = made.match.id, made.tokens[0]
    for _ in range(2):
        await table.client.make_move(match_id, "take", token=ann)
    client = await table.restart()
    for left in (1, 0):
        assert OfferKind.OFFER_KIND_TAKEBACK in (await seen_by(client, made, 0)).possible_offers
        assert [(await seen_by(client, made, seat)).can_undo for seat in (0, 1)] == [True, False]
        undone = await client.make_offer(match_id, "takeback", token=ann)
        assert [event.kind for event in undone.events] == [EventKind.EVENT_KIND_TAKEN_BACK]
        assert unpack(undone.match.view)["points"] == [left, 0]
    with refused("OFFER_NOT_POSSIBLE", "no move"):
        await client.make_offer(match_id, "takeback", token=ann)


@pytest.mark.parametrize("then", [(0, "done"), (1, form("say", text="I saw that"))])
async def test_a_tentative_move_needs_consent_once_it_is_confirmed_or_answered(table, then):
    made = await table.client.create_match("market", ["Ann", "Bo"])
    for seat, move in [(0, "take"), then]:
        await table.client.make_move(made.match.id, move, token=made.tokens[seat])
    asked = await table.client.make_offer(made.match.id, "takeback", token=made.tokens[0])
    assert not asked.match.can_undo
    assert (len(asked.match.offers), unpack(asked.match.view)["points"]) == (1, [1, 0])


async def test_a_tentative_move_that_rolled_the_dice_stands(table):
    made = await table.client.create_match("market", ["Ann", "Bo"])
    for move in ("take", "roll"):
        await table.client.make_move(made.match.id, move, token=made.tokens[0])
    with refused("OFFER_NOT_POSSIBLE", "chance"):
        await table.client.make_offer(made.match.id, "takeback", token=made.tokens[0])


@pytest.mark.parametrize("clock", [per_move(12), bank(12, 10)])
async def test_undoing_and_redoing_wins_no_time(table, clock):
    made = await table.client.create_match("market", ["Ann", "Bo"], clock=clock)
    deadline = made.match.players[0].deadline
    for _ in range(3):
        await table.wait(3)
        taken = await table.client.make_move(made.match.id, "take", token=made.tokens[0])
        undone = await table.client.make_offer(made.match.id, "takeback", token=made.tokens[0])
        assert taken.match.players[0].deadline == undone.match.players[0].deadline == deadline
