"""Nobody learns of a card that they have not seen."""

from collections import Counter

import pytest

from tests.planet_blue.tables import (
    PLAYER,
    RULESET,
    SPECTATOR,
    VECTORS,
    heard,
    legal,
    letters,
    play,
    stacked,
    start,
    view,
    wander,
)
from turnhall_ruleset import Dice, IllegalMove

LOOKED = "tip b1 left, left intelligence 3, top blue, bottom green, top green, right flood 0"
TRANSPIRED = "tip e1 right, right transpiration"
PROBES = ["top green", "top blue", "place green c2", "place blue c2", "left flood 9", "end"]


def redealt(game, seat, seed):
    return game.with_state(RULESET.redeal(game.state, seat, Dice(str(seed))))


def told(game, seat):
    return game.sight(seat), list(game.sight(seat).moves), heard(game, seat), game.outcome


def refusals(game):
    for move in PROBES:
        if move not in legal(game):
            with pytest.raises(IllegalMove) as refusal:
                game.replay(PLAYER, move)
            yield str(refusal.value)


def twin_deck(game, original, moves, dice):
    """Shuffle, within a stacked deck, the cards that these moves never show the player."""
    in_deck, unseen = list(range(7, 36)), set(range(7, 36))
    for move in moves:
        before, game = game, play(game, move)
        # The first unseen cards of a deck always leave it before the others.
        left = letters(view(before).deck).count("?") - letters(view(game).deck).count("?")
        taken, in_deck = in_deck[:left], in_deck[left:]
        if "transpiration" not in move:
            unseen -= set(taken)
    cards = list(original)
    for place, other in zip(sorted(unseen), dice.shuffled(sorted(unseen)), strict=True):
        cards[place] = original[other]
    return "".join(cards)


def test_decks_that_differ_only_in_unseen_cards_give_the_same_game_to_the_end():
    different = 0
    for number, record in enumerate(VECTORS["games"]):
        game = stacked(record["deck"])
        deck = twin_deck(game, record["deck"], record["moves"], Dice(str(number)))
        different += deck != record["deck"]
        twin = stacked(deck)
        for move in record["moves"]:
            assert list(refusals(game)) == list(refusals(twin))
            game, twin = play(game, move), play(twin, move)
            assert game.undoable == twin.undoable
            for seat in PLAYER, SPECTATOR:
                assert told(game, seat) == told(twin, seat)
    assert different >= 10


@pytest.mark.parametrize("seat", [PLAYER, SPECTATOR])
def test_a_redeal_keeps_all_that_the_observer_knows_and_uses_nothing_else(seat):
    for seed in range(15):
        for game in wander(seed):
            other = redealt(game, seat, "first")
            assert other.sight(seat) == game.sight(seat)
            assert other.outcome == game.outcome
            assert redealt(other, seat, seed).state == redealt(game, seat, seed).state


def test_the_player_remembers_what_intelligence_showed_and_spectators_do_not():
    game = start("BGBBGGG GGB", LOOKED)
    assert letters(view(game).deck) == "GB" + "?" * 26 + "G"
    assert letters(view(game, SPECTATOR).deck) == "!!" + "?" * 26 + "!"


def test_a_remembered_card_is_followed_into_a_bundle_and_the_discards():
    game = start("BGBBGGG GGB", LOOKED, TRANSPIRED)
    assert letters(view(game).bundles[0].cards) == "G"
    assert letters(view(game, SPECTATOR).bundles[0].cards) == "!"
    game = play(game, "left climate, end, place blue b2")
    assert letters(view(game).discards) == "G"
    assert letters(view(game, SPECTATOR).discards) == "!"


def test_spectators_hear_the_same_whatever_is_looked_at_put_back_or_drawn():
    one = start("BGBBGGG GGB", "tip b1 left")
    other = start("BGBBGGG BBG", "tip b1 left")
    for move, other_move in [
        ("left intelligence 3", "left intelligence 3"),
        ("top green", "top blue"),
        ("bottom blue", "bottom green"),
        ("top green", "top blue"),
        ("right climate", "right climate"),
    ]:
        one, other = play(one, move), play(other, other_move)
        assert told(one, SPECTATOR) == told(other, SPECTATOR)
        assert heard(one) != heard(other)


def colours_dealt(game, seat, card):
    return Counter(card(redealt(game, seat, seed).state) for seed in range(40)).keys()


def test_a_redeal_includes_what_transpiration_took_unless_the_observer_saw_it():
    def bundled(state):
        return state.bundles[0].cards

    unseen, seen = start("BGBBGGG", TRANSPIRED), start("BGBBGGG GGB", LOOKED, TRANSPIRED)
    assert colours_dealt(unseen, PLAYER, bundled) == {"g", "b"}
    assert colours_dealt(seen, PLAYER, bundled) == {"G"}
    assert colours_dealt(seen, SPECTATOR, bundled) == {"G", "B"}


def test_spectators_know_that_a_flood_is_blue_but_not_what_is_in_the_hand():
    game = start("BBBBBBB B", "tip b1 left, right climate, left flood 1")
    assert colours_dealt(game, SPECTATOR, lambda state: state.bundles[0].cards) == {"B"}
    assert colours_dealt(game, SPECTATOR, lambda state: state.hand) == {"G", "B"}


@pytest.mark.parametrize(
    ("moves", "undoable"),
    [
        ("tip b1 left", True),
        ("tip b1 left, left intelligence 0", True),
        ("tip b1 left, left intelligence 1", False),
        ("tip b1 left, left intelligence 1, top green", True),
        ("tip b1 left, right climate", False),
        ("tip b1 left, left drift 1", False),
        ("tip b1 left, left intelligence 1, top green, right climate", True),
        ("tip b1 left, left intelligence 1, bottom green, right climate", False),
        (TRANSPIRED, True),
        (f"{TRANSPIRED}, left climate, end, place green e2", True),
    ],
)
def test_a_move_can_be_taken_back_unless_it_shows_the_player_a_new_card(moves, undoable):
    assert start("BGBBGGG GGB", moves).undoable is undoable


def test_the_deck_option_is_secret():
    (option,) = RULESET.info.options
    assert (option.name, option.secret) == ("deck", True)
