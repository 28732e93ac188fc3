"""Games of Planet Blue for the tests, driven as the service drives them."""

import json
from pathlib import Path

from turnhall_planet_blue.plugin import PlanetBlue
from turnhall_planet_blue.v1 import planet_blue_pb2 as pb
from turnhall_ruleset import Dice
from turnhall_ruleset.hosting import Game

RULESET = PlanetBlue()
VECTORS = json.loads(Path(__file__).with_name("planet-blue.json").read_text())
PLAYER, SPECTATOR = 0, None

FIRST_TURN = "tip a1 left, right climate, end, place green a2"
"""For a deck that starts BB, and whose first draw is green."""


def start(first_cards, *moves):
    """Stack the first cards, follow them with the other greens and then blues, and play."""
    cards = first_cards.replace(" ", "")
    cards += "G" * (18 - cards.count("G")) + "B" * (18 - cards.count("B"))
    return play(stacked(cards), *moves)


def stacked(deck):
    return Game.start(RULESET, 1, {"deck": deck}, "seed")


def shuffled(seed):
    return Game.start(RULESET, 1, {"deck": ""}, str(seed))


def two_levels(deck):
    """Reach turn 2 with a2 and b2 upright and green, c2 and d2 open, and B G G in hand."""
    return start(
        "BBBBBBB GGGGB" + deck,
        FIRST_TURN,
        "tip b1 left, right climate, left flood 0",
        "tip c1 right, left climate, right oasis 1, place green b2",
        "tip d1 left, right climate, left oasis 0",
    )


def with_deck(game, deck):
    """Swap in a short deck, which real play takes a whole game to reach."""
    return game.with_state(game.state._replace(deck=deck))


def play(game, *moves):
    """Play moves, of which each argument may hold several between commas."""
    for listed in moves:
        for move in listed.split(", "):
            game = game.play(PLAYER, move)
    return game


def legal(game):
    return [] if game.outcome else list(game.legal(PLAYER).moves)


def view(game, seat=PLAYER):
    return pb.View.FromString(game.sight(seat).view.value)


def detail(game, move):
    return pb.Move.FromString(game.sight(PLAYER).moves[move].value)


def heard(game, seat=PLAYER):
    """Return the text and detail of each event of the last step that an observer hears."""
    return [
        (event.text, pb.Event.FromString(event.detail.value))
        for event in game.events
        if event.to.includes(seat)
    ]


def letters(pile):
    """Spell a pile: ? is a card that nobody has seen, and ! one that only the player has."""
    assert pile.count == len(pile.faces)
    return "".join(" GB?!"[face] for face in pile.faces)


def wander(seed):
    """Yield each position of a random game that avoids losing for as long as it can.

    Every third game starts part of the way through a won one, to reach the higher levels.
    """
    dice = Dice(f"wander {seed}")
    game = shuffled(seed)
    if seed % 3 == 0:
        record = VECTORS["games"][dice.below(6)]
        game = start(record["deck"], *record["moves"][: dice.below(len(record["moves"]))])
    yield game
    while not game.outcome:
        losing = {warning.move for warning in view(game).warnings}
        moves = [move for move in legal(game) if move not in losing] or legal(game)
        if "end" in moves and dice.below(2):
            moves = ["end"]
        game = play(game, moves[dice.below(len(moves))])
        yield game
