"""Starts and plays games of StarSlide the way the service does."""

import random

from turnhall_ruleset.hosting import Game, resolve_options
from turnhall_starslide._rules import after, open_moves
from turnhall_starslide._spaces import EVERY_SPACE
from turnhall_starslide.plugin import StarSlide

STARSLIDE = StarSlide()
BLUE, ORANGE, GREEN, PINK = range(4)


def start(seats=2, **options):
    asked = {name: str(value) for name, value in options.items()}
    return Game.start(STARSLIDE, seats, resolve_options(STARSLIDE.info, asked), "seed")


def arrange(*pieces, frozen=(), centre=None, **options):
    """Set out each seat's pieces, with its marker on the first of them. Blue is to move."""
    game = start(len(pieces), **options)
    sets = tuple(sum(1 << space for space in spaces) for spaces in pieces)
    position = game.state._replace(
        pieces=sets,
        markers=tuple(spaces[0] if spaces else 0 for spaces in pieces),
        empty=EVERY_SPACE - sum(sets),
        frozen=sum(1 << space for space in frozen),
        centre=centre,
        last_slider=len(pieces) - 1,
    )
    return game.with_state(position)


def play(game, *moves):
    for move in moves:
        game = game.play(game.to_move[0], move)
    return game


def legal(game):
    return set() if game.outcome else set(game.legal(game.to_move[0]).moves)


def view(game):
    return STARSLIDE.view(game.state, None)


def random_positions(seed, games, seats=2, **options):
    """Yield every position of some random games, the last ones included."""
    chance, opening = random.Random(seed), start(seats, **options).state
    for _ in range(games):
        yield (position := opening)
        while not STARSLIDE.outcome(position):
            yield (position := after(position, chance.choice(open_moves(position))))


def unfinished(positions):
    return [position for position in positions if not STARSLIDE.outcome(position)]
