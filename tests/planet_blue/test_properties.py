"""What holds at every step of seeded random games."""

from collections import Counter
from itertools import pairwise, product

import pytest

from tests.planet_blue.tables import (
    PLAYER,
    RULESET,
    SPECTATOR,
    VECTORS,
    detail,
    heard,
    legal,
    letters,
    play,
    start,
    view,
    wander,
)
from turnhall_planet_blue.v1 import planet_blue_pb2 as pb
from turnhall_ruleset import Dice, IllegalMove

CELLS = [column + level for column, level in product("abcdefg", "1234")]
SIDES, COLOURS = ["left", "right"], ["green", "blue"]
EVERY_MOVE = ["end"] + [
    " ".join(words)
    for form in (
        (["tip"], CELLS, SIDES),
        (SIDES, ["transpiration", "climate"]),
        (SIDES, ["oasis", "drift", "flood", "intelligence"], map(str, range(13))),
        (["place"], COLOURS, CELLS),
        (["top", "bottom"], COLOURS),
    )
    for words in product(*form)
]


@pytest.fixture(scope="module")
def games():
    """Each game is a list of positions: thirty random ones, and two won ones."""
    played = [list(wander(seed)) for seed in range(30)]
    for record in VECTORS["games"][1:3]:
        positions = [start(record["deck"])]
        for move in record["moves"]:
            positions.append(play(positions[-1], move))
        played.append(positions)
    return played


@pytest.fixture(scope="module")
def positions(games):
    return [position for game in games for position in game]


def zones(seen):
    return {
        pb.ZONE_DECK: letters(seen.deck),
        pb.ZONE_HAND: letters(seen.hand),
        pb.ZONE_TO_PLACE: letters(seen.to_place),
        pb.ZONE_TO_PUT_BACK: letters(seen.to_put_back),
        pb.ZONE_BUNDLES: "".join(letters(bundle.cards) for bundle in seen.bundles),
        pb.ZONE_DISCARDS: letters(seen.discards),
    }


def test_the_random_games_reach_every_phase_and_event(positions):
    assert {view(game).phase for game in positions} == set(pb.Phase.values()[1:])
    kinds = {event.WhichOneof("kind") for game in positions for _, event in heard(game)}
    assert kinds == set(pb.Event.DESCRIPTOR.fields_by_name)


@pytest.mark.parametrize("seat", [PLAYER, SPECTATOR])
def test_a_view_accounts_for_18_cards_of_each_colour(positions, seat):
    for game in positions:
        seen = view(game, seat)
        cards = Counter("".join(zones(seen).values()))
        cards.update(" GB"[card.colour] for card in seen.table.cards)
        assert cards["G"] + seen.unknown_green == cards["B"] + seen.unknown_blue == 18
        assert cards.total() == 36


def test_the_rules_accept_exactly_the_listed_moves(positions):
    for game in positions[::5]:
        accepted = set()
        for text in EVERY_MOVE:
            try:
                RULESET.play(game.state, 0, RULESET.parse(game.state, 0, text), Dice(""))
            except IllegalMove:
                continue
            accepted.add(text)
        assert accepted == set(legal(game))


def test_exactly_the_moves_that_lose_at_once_are_warned_of(positions):
    for game in positions[::2]:
        outcomes = {move: play(game, move).outcome for move in legal(game)}
        losses = {
            move: pb.Ending.Value(f"ENDING_{outcome.reason.upper()}")
            for move, outcome in outcomes.items()
            if outcome and not outcome.winners
        }
        assert {warning.move: warning.ending for warning in view(game).warnings} == losses
        assert {move for move in outcomes if detail(game, move).HasField("warning")} == set(losses)


def test_a_legal_move_survives_its_message(positions):
    for game in positions:
        for text in legal(game):
            message = detail(game, text)
            assert message.description
            assert RULESET.move_from_message(game.state, 0, message) == game.legal(0).moves[text]


@pytest.mark.parametrize("seat", [PLAYER, SPECTATOR])
def test_events_account_for_every_card_that_moves(games, seat):
    for before, after in (pair for game in games for pair in pairwise(game)):
        sizes = {zone: len(cards) for zone, cards in zones(view(before, seat)).items()}
        for _, event in heard(after, seat):
            match event.WhichOneof("kind"):
                case "cards_moved":
                    sizes[event.cards_moved.source] -= event.cards_moved.cards.count
                    sizes[event.cards_moved.target] += event.cards_moved.cards.count
                case "placed":
                    sizes[event.placed.source] -= 1
                    assert event.placed.card in view(after, seat).table.cards
                case "tipped":
                    assert event.tipped.card in view(after, seat).table.cards
                case "put_back":
                    sizes[pb.ZONE_TO_PUT_BACK] -= 1
                    sizes[pb.ZONE_DECK] += 1
        assert sizes == {zone: len(cards) for zone, cards in zones(view(after, seat)).items()}


def test_a_move_is_undoable_exactly_when_the_player_learns_no_colour(games):
    def unknown(game):
        return view(game).unknown_green, view(game).unknown_blue

    for before, after in (pair for game in games for pair in pairwise(game)):
        assert after.undoable == (unknown(before) == unknown(after))


def test_a_board_fits_78_columns(positions):
    boards = [game.sight(seat).board for game in positions for seat in (PLAYER, SPECTATOR)]
    assert max(len(line) for board in boards for line in board.splitlines()) <= 78
