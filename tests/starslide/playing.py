"""Starts games of StarSlide the way the service does."""

from turnhall_ruleset.hosting import Game, resolve_options
from turnhall_starslide.plugin import StarSlide

STARSLIDE = StarSlide()


def start(seats=2, **options):
    asked = {name: str(value) for name, value in options.items()}
    return Game.start(STARSLIDE, seats, resolve_options(STARSLIDE.info, asked), "seed")


def play(game, *moves):
    for move in moves:
        game = game.play(game.to_move[0], move)
    return game


def legal(game):
    return set() if game.outcome else set(game.legal(game.to_move[0]).moves)
