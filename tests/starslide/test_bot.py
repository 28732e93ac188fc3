"""The table and the searches, held to known values and to a plain search of every line."""

import lzma
import random
from array import array
from functools import cache
from itertools import count

import pytest

from tests.starslide.playing import STARSLIDE, play, random_positions, start, unfinished
from turnhall_ruleset import Dice
from turnhall_starslide._bot import best_move, table
from turnhall_starslide._bot.alpha_beta import AlphaBeta
from turnhall_starslide._bot.search import freedom
from turnhall_starslide._rules import after, open_moves, winner_of

OTHER_GAMES = [
    {"triple_freeze": True},
    {"return_counts_as_slide": True},
    {"short_step": 1, "long_step": 5},
    {"seats": 3},
    {"seats": 4, "triple_freeze": True},
]

BEFORE_THE_LONGEST_WIN = (
    *("place 1-4", "place 1-7", "place 1-8", "place 2-9", "place 1-11", "place 3-13"),
    *("place 2-5", "place 6-3", "place 2-12", "slide 7-10", "place 7-1", "block 9-3"),
    "slide 12-9",
)


@cache
def basic_positions():
    return unfinished(random_positions("basic", 150))


def with_moves_left(position, left):
    limit = position.moves_made + left
    return position._replace(variant=start(move_limit=limit).state.variant)


def best(position, looks=0, seed="bot"):
    """Ask for a move with a clock that runs out after this many looks, however slow the machine."""
    return best_move(position, Dice(seed), looks, count().__next__)


def result(position, move, depth):
    """Try every line of up to `depth` moves: `n` if this move wins in `n`, and `-n` if it loses."""
    reached = after(position, move)
    if outcome := STARSLIDE.outcome(reached):
        return 0 if outcome.draw else 1 if position.turn in outcome.winners else -1
    if depth == 1:
        return 0
    theirs = best_of([result(reached, reply, depth - 1) for reply in open_moves(reached)])
    return theirs and (-theirs - 1 if theirs > 0 else 1 - theirs)


def best_of(results):
    if wins := [moves for moves in results if moves > 0]:
        return min(wins)
    return 0 if 0 in results else min(results)


def test_the_basic_game_is_a_draw():
    assert table.value(start().state) == 0


def test_the_longest_forced_win_takes_24_moves():
    values = array("b", lzma.decompress(table.FILE.read_bytes()))
    assert len(values) == table.SLOTS
    assert max(map(abs, set(values))) <= 24

    position = play(start(), *BEFORE_THE_LONGEST_WIN).state
    assert table.value(position) == -24
    for _ in range(24):
        assert not STARSLIDE.outcome(position)
        position = after(position, best(position))
    assert STARSLIDE.outcome(position).reason == "stuck"


def test_each_value_follows_from_those_one_move_later():
    for position in basic_positions():
        if table.is_stored(position):
            values = [table.value_of_move(position, move) for move in open_moves(position)]
            assert table.value(position) == best_of(values)


def test_turning_or_flipping_the_board_changes_no_value():
    chance = random.Random("symmetry")
    for position in [position for position in basic_positions() if table.value(position)]:
        turn, flip = chance.randrange(13), chance.choice([1, -1])
        image = {space: (flip * space + turn) % 13 + 1 for space in range(1, 14)} | {0: 0}
        *pieces, empty = (
            sum(1 << image[space] for space in image if spaces >> space & 1)
            for spaces in (*position.pieces, position.empty)
        )
        markers = tuple(image[marker] for marker in position.markers)
        copy = position._replace(pieces=tuple(pieces), markers=markers, empty=empty)
        assert table.value(copy) == table.value(position)


@pytest.mark.parametrize("left", range(1, 6))
def test_near_the_move_limit_no_move_does_better_than_the_bots(left):
    decided = 0
    for position in [position for position in basic_positions() if position.moves_made > 8][:250]:
        position = with_moves_left(position, left)
        results = {move: result(position, move, left) for move in open_moves(position)}
        assert results[best(position)] == best_of(list(results.values()))
        decided += left in map(abs, results.values())
    assert decided, "no game was decided by the very last move"


def test_a_won_game_ends_on_the_move_foretold_even_if_that_is_the_last_allowed():
    decided = [position for position in basic_positions() if abs(table.value(position)) > 6]
    assert len(decided) > 20
    for position in decided:
        value = table.value(position)
        winner = position.turn if value > 0 else 1 - position.turn
        position = with_moves_left(position, abs(value))
        while not (outcome := STARSLIDE.outcome(position)):
            position = after(position, best(position))
        assert (outcome.winners, position.moves_left) == ((winner,), 0)


def test_a_loss_one_move_beyond_the_limit_is_held_to_a_draw():
    for position in [position for position in basic_positions() if table.value(position) < -2]:
        position = with_moves_left(position, -table.value(position) - 1)
        while not (outcome := STARSLIDE.outcome(position)):
            position = after(position, best(position))
        assert outcome.draw


def test_in_a_draw_the_bot_leaves_the_largest_share_of_losing_replies():
    def danger(position, move):
        reached = after(position, move)
        values = [table.value_of_move(reached, reply) for reply in open_moves(reached)]
        return sum(value < 0 for value in values) / len(values)

    mattered = 0
    for position in basic_positions()[:400]:
        if 4 < position.moves_made < 150 and table.value(position) == 0:
            draws = [m for m in open_moves(position) if table.value_of_move(position, m) == 0]
            dangers = {move: danger(position, move) for move in draws}
            assert dangers[best(position)] == max(dangers.values())
            mattered += len(set(dangers.values())) > 1
    assert mattered > 20


def test_the_dice_choose_among_equal_moves():
    position = start(move_limit=1).state
    assert best(position, seed="a") is best(position, seed="a")
    assert len({best(position, seed=seed) for seed in "abcde"}) > 1


@pytest.mark.parametrize("options", OTHER_GAMES, ids=str)
def test_the_table_is_not_used_for_another_game(options):
    assert not table.covers(start(**options).state.variant)


@pytest.mark.parametrize("options", OTHER_GAMES, ids=str)
def test_with_no_time_at_all_the_search_still_takes_a_win_in_one(options):
    chances = 0
    for position in unfinished(random_positions("hurried", 25, **options)):
        moves = open_moves(position)
        if wins := [move for move in moves if winner_of(after(position, move)) == position.turn]:
            chances += len(wins) < len(moves)
            assert best(position) in wins
    assert chances


@pytest.mark.parametrize("options", OTHER_GAMES[:3], ids=str)
def test_the_search_for_two_finds_the_shortest_win_and_the_longest_defence(options):
    decided = 0
    for position in unfinished(random_positions("tactics", 15, **options)):
        if position.moves_made > 8:
            results = {move: result(position, move, 5) for move in open_moves(position)}
            if wanted := best_of(list(results.values())):
                decided += abs(wanted) > 2
                assert results[best(position, looks=5000)] == wanted
    assert decided


def test_pruning_never_changes_the_worth_of_the_chosen_move():
    def minimax(position, depth):
        if (winner := winner_of(position)) is not None:
            return (1000 + depth) * (1 if winner == position.turn else -1)
        if not depth:
            return freedom(position, position.turn) - freedom(position, 1 - position.turn)
        return max(-minimax(after(position, move), depth - 1) for move in open_moves(position))

    positions = unfinished(random_positions("pruning", 6, triple_freeze=True))
    for position in [position for position in positions if position.moves_made > 7]:
        search = AlphaBeta(position, open_moves(position))
        for depth in range(1, 6):
            search.deepen(depth)
        assert -minimax(after(position, search.moves[0]), 4) == minimax(position, 5)


@pytest.mark.parametrize("seats", [3, 4])
def test_among_more_seats_the_search_does_not_hand_the_next_one_a_win(seats):
    def gives_away(position, move):
        reached = after(position, move)
        replies = open_moves(reached)
        return any(winner_of(after(reached, reply)) == reached.turn for reply in replies)

    def is_quiet(position, depth):
        moves = open_moves(position)
        return moves and (not depth or all(is_quiet(after(position, m), depth - 1) for m in moves))

    dilemmas = 0
    for position in unfinished(random_positions("crowd", 40, seats)):
        moves = open_moves(position)
        blunders = [
            move for move in moves if position.moves_made > 7 and gives_away(position, move)
        ]
        if blunders and any(is_quiet(after(position, move), 1) for move in moves):
            dilemmas += 1
            assert best(position) not in blunders
    assert dilemmas > 10


@pytest.mark.parametrize("options", OTHER_GAMES, ids=str)
def test_the_search_uses_its_time_and_stops_when_the_clock_says_so(options):
    position, clock = start(**options).state, count()
    assert best_move(position, Dice("bot"), 100, clock.__next__) in open_moves(position)
    assert 90 < next(clock) <= 100


@pytest.mark.parametrize("options", [{}, *OTHER_GAMES], ids=str)
def test_the_rulesets_bot_plays_a_whole_game(options):
    game = start(move_limit=30, **options)
    while not game.outcome:
        (seat,) = game.to_move
        move = STARSLIDE.best_move(game.state, seat, Dice("bot", game.moves_made), 0.001)
        assert move.notation in game.legal(seat).moves
        game = game.play(seat, move.notation)
