"""Forms and players' names, as a caller meets them."""

import pytest

from tests.support.service import KEY, over, reaches, refused, seen_by, texts
from turnhall import Move, bot, form, unpack
from turnhall.v1.ruleset_pb2 import OptionType
from turnhall_ruleset import player


async def test_a_seat_is_shown_only_its_own_forms(table):
    made = await table.client.create_match("market", ["Ann", "Bo"])
    ann, bo, nobody = [await seen_by(table.client, made, seat) for seat in (0, 1, None)]
    assert [[each.name for each in match.forms] for match in (ann, bo, nobody)] == [
        ["say", "sell"],
        ["say"],
        [],
    ]
    assert [move.notation for move in ann.legal_moves] == ["take", "roll", "done"]
    assert (ann.legal_moves_partial, nobody.legal_moves_partial) == (True, False)
    assert bo.forms[0].help == "Talk to Ann."
    cards = ann.forms[1].fields[1]
    assert cards.labels == ["for Ann", "two", "two", "three"]
    assert cards.type == OptionType.OPTION_TYPE_PICK
    assert (cards.choices, cards.min_value, cards.max_value) == (["1", "2", "2", "3"], 1, 2)


async def test_a_form_is_played_from_its_values_or_its_notation(table):
    made = await table.client.create_match("market", ["Ann", "Bo"])
    moves = [form("sell", loud=True, cards=[2, 2], wood=1), "SELL cards=3 loud=no  wood=0"]
    for token, move in zip(made.tokens, moves, strict=True):
        sold = await table.client.make_move(made.match.id, move, token=token)
    assert sold.events[0].notation == "sell wood=0 cards=3 loud=false"
    assert unpack((await seen_by(await table.restart(), made)).view)["points"] == [5, 3]


async def test_a_bad_form_names_the_field_and_what_it_may_hold(table):
    made = await table.client.create_match("market", ["Ann", "Bo"])
    good = {"wood": 1, "cards": [1], "loud": False}
    for move, saying in [
        (form("sell", cards=[1], loud=True), "field wood, which is a whole number from 0 to 5"),
        (form("sell", **good, tin=1), 'no field "tin": wood is a whole number from 0 to 5;'),
        (form("sell", **good | {"wood": 6}), 'wood must be a whole number from 0 to 5, not "6"'),
        (
            form("sell", **good | {"cards": [3, 3]}),
            'cards must be 1 to 2 of 1, 2, 2, 3, and has "3" too often',
        ),
        (form("take"), 'no form "take"; your forms are say, sell'),
        (form("say", text="a\nb"), "text must be text of at most 1000 characters"),
    ]:
        with refused("UNREADABLE_MOVE", saying):
            await table.client.make_move(made.match.id, move, token=made.tokens[0])
    with refused("UNREADABLE_MOVE", "your move must be a form: say text=…"):
        await table.client.make_move(made.match.id, "take", token=made.tokens[1])
    with refused("ILLEGAL_MOVE", "Ann cannot carry that much"):
        await table.client.make_move(
            made.match.id, "sell wood=5 cards=3 loud=1", token=made.tokens[0]
        )
    assert (await seen_by(table.client, made)).revision == 1


async def test_text_arrives_as_typed_and_survives_a_record(table):
    typed = '  ２² "Hi" \\ # {0} %s text=–  שלום 👩‍👧 ' + "é" * 900
    made = await table.client.create_match("market", ["Ann", "Bo"])
    said = await table.client.make_move(
        made.match.id, form("say", text=typed), token=made.tokens[1]
    )
    assert texts(said)[1] == f"Bo: {typed}"
    record = (await (await table.connect(operator_key=KEY)).export_match(made.match.id)).record
    copy = await table.client.import_match(record, players=["Ann", "Bo"])
    [update] = (await table.client.list_updates(copy.match.id, after_revision=1)).updates
    assert texts(update) == texts(said)


async def test_nothing_that_a_user_types_passes_for_a_name(table):
    made = await table.client.create_match("market", ["{0} \\1", "Bo"])
    said = await table.client.make_move(made.match.id, "say player(1)", token=made.tokens[0])
    assert texts(said)[1] == "{0} \\1: player(1)"
    for move in (form("say", text=player(1)), f"say {player(1)}", 'say text="\\ufdd01\\ufdd1"'):
        with refused("UNREADABLE_MOVE", "no control codes"):
            await table.client.make_move(made.match.id, move, token=made.tokens[0])
    with refused("BAD_FIELD", "control codes"):
        await table.client.create_match("market", [player(1), "Bo"])


async def test_a_board_names_whoever_sits_there(table):
    made = await table.client.create_match("market", ["Ann", None, bot("random")])
    assert made.match.board == "Ann 0, Seat 1 0, Bot 2 (random) 0"
    joined = await table.client.join_match(made.match.id, "Bo")
    assert joined.match.board == "Ann 0, Bo 0, Bot 2 (random) 0"


@pytest.mark.parametrize("name", ["random", "search-easy"])
async def test_a_hint_may_be_a_form_and_plays_either_way(table, name):
    made = await table.client.create_match("market", ["Ann", "Bo"])
    hint = (await table.client.suggest_move(made.match.id, name, token=made.tokens[1])).move
    assert (hint.notation, dict(hint.form.values)) == ("say text=hello", {"text": "hello"})
    for move in (hint.notation, Move(form=hint.form)):
        said = await table.client.make_move(made.match.id, move, token=made.tokens[1])
        assert texts(said)[1] == "Bo: hello"


async def test_bots_play_a_game_of_forms_to_its_ranks(table):
    made = await table.client.create_match(
        "market", [bot("random"), bot("search-easy"), bot("random")]
    )
    match = await reaches(table.client, made.match.id, over)
    points, outcome = unpack(match.view)["points"], match.outcome
    assert outcome.ranks == [1 + sum(other > own for other in points) for own in points]
    assert (outcome.winners, outcome.teams) == ([points.index(max(points))], [0, 1, 0])
    assert outcome.text.startswith(f"Bot {outcome.winners[0]} (")
