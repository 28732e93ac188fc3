"""OpenSpiel's strings are not ours, so each private game's are checked here by plain comparison."""

from itertools import permutations, product

import pytest

from tests.openspiel.tables import RULESETS, play, random_game, received, start
from turnhall_ruleset import Dice

PUBLIC_BETS = ["kuhn_poker", "leduc_poker", "liars_dice"]


def dealt(game, deal):
    return game.with_state(game.state.retold(deal))


@pytest.mark.parametrize(
    ("name", "deals", "moves"),
    [
        ("kuhn_poker", list(permutations(range(3), 2)), ["pass", "bet"]),
        ("leduc_poker", list(permutations(range(6), 2)), ["call", "raise", "raise"]),
        ("liars_dice", list(product(range(6), repeat=2)), ["1-2", "1-6", "2-3"]),
    ],
)
@pytest.mark.parametrize("observer", [0, 1, None])
def test_a_seat_is_sent_its_own_deal_and_nothing_of_anothers(name, deals, moves, observer):
    by_own_card = {}
    for deal in deals:
        games = [play(dealt(start(name), deal), *moves[:count]) for count in range(len(moves) + 1)]
        sent = repr([received(game, observer) for game in games])
        by_own_card.setdefault(None if observer is None else deal[observer], set()).add(sent)
    assert all(len(sent) == 1 for sent in by_own_card.values())
    assert len(set.union(*by_own_card.values())) == len(by_own_card)


@pytest.mark.parametrize("name", PUBLIC_BETS)
def test_the_deal_is_told_to_nobody(name):
    assert start(name).events == ()


@pytest.mark.parametrize("name", PUBLIC_BETS)
def test_no_bet_can_be_taken_back(name):
    game = start(name)
    assert not any(game.play(0, move).undoable for move in game.legal(0).moves)


def test_a_fold_shows_no_card():
    ends = [play(dealt(start("leduc_poker"), (0, card)), "raise", "fold") for card in range(1, 6)]
    assert ends[0].outcome.scores == (1, -1)
    assert len({repr((received(end, 0), received(end, None), end.outcome)) for end in ends}) == 1


def test_a_redeal_of_leduc_keeps_the_shared_card_and_deals_every_other():
    game = play(start("leduc_poker"), "call", "call")
    own, _, _, _, shared = game.state.history
    twins = [game.ruleset.redeal(game.state, 0, Dice(str(number))) for number in range(60)]
    assert {twin.history for twin in twins} == {
        (own, card, 1, 1, shared) for card in range(6) if card not in (own, shared)
    }


@pytest.mark.parametrize("name", ["phantom_ttt", "dark_hex"])
def test_a_blind_player_is_sent_only_what_follows_from_its_own_tries(name):
    """Whatever the rival did, the same tries with the same luck must look the same."""
    seen, comparisons = {}, 0
    for number in range(300):
        known = {0: (), 1: (), None: ()}
        mover = None
        for game in random_game(start(name), str(number)):
            for observer in known:
                own_try = game.notation if observer == mover and mover is not None else None
                known[observer] += ((own_try, game.to_move),)
                if game.to_move:
                    comparisons += (observer, known[observer]) in seen and game.moves_made > 2
                    sent = received(game, observer)
                    assert seen.setdefault((observer, known[observer]), sent) == sent
            mover = game.to_move[0] if game.to_move else None
    assert comparisons > 500


@pytest.mark.parametrize(
    ("name", "options"), [("phantom_ttt", {}), ("dark_hex", {"board_size": 3})]
)
def test_without_a_public_observer_spectators_see_only_the_options_and_the_turn(name, options):
    for game in random_game(start(name)):
        assert game.ruleset.view(game.state, None) == {"to_move": list(game.to_move), **options}


def test_a_spectator_of_liars_dice_sees_only_the_bids_until_the_end():
    game = play(start("liars_dice"), "1-2", "2-6")
    public = {"to_move": [0], "numdice": 1, "bids": ["1-2", "2-6"], "shown": []}
    assert game.ruleset.view(game.state, None) == public


@pytest.mark.parametrize(
    "name", [name for name in RULESETS if RULESETS[name].info.hidden and name not in PUBLIC_BETS]
)
def test_a_moves_text_goes_only_to_its_mover(name):
    game = start(name)
    afters = [game.play(0, move) for move in game.legal(0).moves]
    assert len({repr(received(after, 0)[2]) for after in afters}) == len(afters)
    for observer in 1, None:
        assert len({repr(received(after, observer)[2]) for after in afters}) == 1
    assert not any(after.undoable for after in afters)


@pytest.mark.parametrize("name", ["goofspiel", "oshi_zumo", "blotto", "matrix_rps"])
def test_a_sealed_move_shows_only_when_the_round_is_over(name):
    game = start(name)
    afters = [game.play(1, move) for move in game.legal(1).moves]
    for observer in 0, None:
        assert len({repr(received(after, observer)) for after in afters}) == 1
    reply = next(iter(game.legal(0).moves))
    closed = afters[-1].play(0, reply)
    assert game.ruleset.view(closed.state, None)["last_round"] == [reply, afters[-1].notation]
    assert closed.state == game.play(0, reply).play(1, afters[-1].notation).state
