"""Resigning, draws, takebacks and rematches."""

from tests.support.service import over, play, reaches, refused
from turnhall import OfferKind, bot, unpack


async def test_a_resignation_counts_from_the_first_turn(service):
    made = await service.client.create_match("starslide", ["Ann", "Bo"])
    await service.client.resign(made.match.id, token=made.tokens[1])
    client = await service.restart()
    outcome = (await client.get_match(made.match.id)).match.outcome
    assert (outcome.reason, list(outcome.winners), list(outcome.forfeited)) == (
        "resigned",
        [0],
        [1],
    )
    with refused("MATCH_OVER"):
        await client.resign(made.match.id, token=made.tokens[0])


async def test_one_who_resigned_cannot_win_by_the_bot_that_took_over(service):
    made = await service.client.create_match("count", ["Ann", "Bo", "Cy"], options={"goal": 3})
    await service.client.resign(made.match.id, token=made.tokens[2])
    client = await service.restart()
    await play(client, made, "add 1", "add 1")
    outcome = (await reaches(client, made.match.id, over)).outcome
    assert (list(outcome.winners), list(outcome.forfeited), outcome.scores[2]) == ([], [2], 0)
    assert "Cy forfeited" in outcome.text


async def test_the_last_of_three_to_stay_wins(client):
    made = await client.create_match("count", ["Ann", "Bo", "Cy"])
    await client.resign(made.match.id, token=made.tokens[1])
    outcome = (await client.resign(made.match.id, token=made.tokens[2])).match.outcome
    assert (list(outcome.winners), list(outcome.forfeited)) == ([0], [1, 2])


async def test_a_draw_needs_every_other_player(service):
    made = await service.client.create_match("count", ["Ann", "Bo", "Cy"])
    ann, bo, cy = made.tokens
    [offer] = (await service.client.make_offer(made.match.id, "draw", token=ann)).match.offers
    answer = await service.client.answer_offer(made.match.id, offer.revision, accept=True, token=bo)
    assert list(answer.match.offers[0].waiting_for) == [2]
    client = await service.restart()
    for token in (ann, bo):
        with refused("OFFER_NOT_YOURS"):
            await client.answer_offer(made.match.id, offer.revision, accept=True, token=token)
    outcome = (await client.make_offer(made.match.id, "draw", token=cy)).match.outcome
    assert (outcome.reason, outcome.draw, list(outcome.scores)) == ("agreed", True, [0.5] * 3)


async def test_a_draw_offer_spoils_no_move_and_lapses_when_the_rival_moves(client):
    made = await client.create_match("count", ["Ann", "Bo"])
    match_id, (ann, bo) = made.match.id, made.tokens
    await client.make_offer(match_id, "draw", token=ann)
    assert (await client.make_move(match_id, "add 1", token=ann, seen_revision=1)).match.offers
    assert not (await client.make_move(match_id, "add 1", token=bo)).match.offers
    with refused("BAD_FIELD", "offer_revision"):
        await client.answer_offer(match_id, 0, accept=True, token=bo)
    with refused("STALE_OFFER"):
        await client.answer_offer(match_id, 2, accept=True, token=bo)


async def test_an_offer_cannot_be_repeated_until_its_maker_has_moved(client):
    made = await client.create_match("count", ["Ann", "Bo"])
    match_id, (ann, bo) = made.match.id, made.tokens
    await client.make_offer(match_id, "draw", token=ann)
    with refused("OFFER_NOT_POSSIBLE", "waits for an answer"):
        await client.make_offer(match_id, "draw", token=ann)
    assert not (await client.answer_offer(match_id, 2, accept=False, token=bo)).match.offers
    with refused("OFFER_NOT_POSSIBLE", "make a move"):
        await client.make_offer(match_id, "draw", token=ann)
    moved = await play(client, made, "add 1")
    assert OfferKind.OFFER_KIND_DRAW in moved.match.possible_offers


async def test_offers_that_make_no_sense_are_refused(client):
    made = await client.create_match("count", ["Ann", bot("random")])
    for kind, reason, saying in [
        ("draw", "OFFER_NOT_POSSIBLE", "no other person"),
        ("takeback", "OFFER_NOT_POSSIBLE", "no move"),
        ("rematch", "MATCH_NOT_OVER", ""),
        (0, "BAD_FIELD", "kind"),
    ]:
        with refused(reason, saying):
            await client.make_offer(made.match.id, kind, token=made.tokens[0])
    assert not made.match.possible_offers


async def test_a_takeback_goes_back_to_before_the_proposers_move(service):
    made = await service.client.create_match("count", ["Ann", "Bo"])
    match_id, (ann, bo) = made.match.id, made.tokens
    await play(service.client, made, "add 1", "add 1", "add 2", "add 2")
    await service.client.make_offer(match_id, "takeback", token=ann)
    answer = await (await service.restart()).answer_offer(match_id, 6, accept=True, token=bo)
    assert (answer.match.revision, answer.events[-1].moves_taken_back) == (7, 2)

    client = await service.restart()
    match = (await client.get_match(match_id)).match
    assert (unpack(match.view)["total"], list(match.to_move)) == (2, [0])
    with refused("STALE_REVISION"):
        await client.make_move(match_id, "add 1", token=ann, seen_revision=6)


async def test_a_takeback_does_not_change_the_dice(client):
    straight, winding = [await client.create_match("count", ["Ann"], seed="same") for _ in range(2)]
    await play(client, winding, "add 2")
    await client.make_offer(winding.match.id, "takeback", token=winding.tokens[0])
    ends = [await play(client, made, *["roll"] * 8) for made in (straight, winding)]
    assert ends[0].match.board == ends[1].match.board


async def test_a_takeback_against_a_bot_is_granted_at_once(client):
    made = await client.create_match("starslide", ["Ann", bot("random")])
    await play(client, made, "place 1-4")
    await reaches(client, made.match.id, lambda match: match.revision == 3)
    answer = await client.make_offer(made.match.id, "takeback", token=made.tokens[0])
    assert answer.match.view == made.match.view


async def test_nobody_rolls_or_peeks_and_takes_it_back(client):
    for game, moves in [("count", ["roll"]), ("planet-blue", ["tip a1 left", "right climate"])]:
        made = await client.create_match(game, ["Ann"])
        assert not (await play(client, made, *moves)).match.possible_offers
        with refused("OFFER_NOT_POSSIBLE", "chance or may have shown"):
            await client.make_offer(made.match.id, "takeback", token=made.tokens[0])


async def test_a_rematch_rotates_the_seats_and_keeps_the_tokens(service):
    made = await service.client.create_match("sealed", ["Ann", "Bo"], seed="old", labels={"a": "b"})
    match_id, (ann, bo) = made.match.id, made.tokens
    await service.client.resign(match_id, token=ann)
    await service.client.make_offer(match_id, "rematch", token=ann)
    client = await service.restart()
    await client.answer_offer(match_id, 3, accept=True, token=bo)
    old = await reaches(
        client, match_id, lambda match: match.rematch_id, after_revision=2, token=bo
    )

    client = await service.restart()
    new = (await client.get_match(old.rematch_id, token=ann)).match
    assert ([player.name for player in new.players], new.seat) == (["Bo", "Ann"], 1)
    assert (new.chosen_deal, dict(new.labels), new.players[1].forfeited) == (
        False,
        {"a": "b"},
        False,
    )
    assert unpack(new.view)["word"] != unpack(old.view)["word"]
    with refused("OFFER_NOT_POSSIBLE", "agreed already"):
        await client.make_offer(match_id, "rematch", token=bo)
    await client.abort_match(new.id, token=made.host_token)


async def test_a_rematch_of_a_stacked_deck_is_shuffled(client):
    made = await client.create_match("planet-blue", ["Ann"], options={"deck": "GB" * 18})
    await client.resign(made.match.id, token=made.tokens[0])
    answer = await client.make_offer(made.match.id, "rematch", token=made.tokens[0])
    assert not (await client.get_match(answer.match.rematch_id)).match.chosen_deal
