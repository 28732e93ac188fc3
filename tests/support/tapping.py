"""Reads a game's scenes as a front end does, and plays by tapping them."""

from turnhall_ruleset import Dice, Pick
from turnhall_ruleset.hosting import TIMER, Game, resolve_options, with_names

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lu"]


def start(ruleset, seats, seed="seed", **options):
    asked = {name: str(value) for name, value in options.items()}
    return Game.start(ruleset, seats, resolve_options(ruleset.info, asked), seed)


def random_game(ruleset, seats, seed, **options):
    """Yield every position of a random game, the last one included."""
    game, dice = start(ruleset, seats, seed, **options), Dice(f"moves {seed}")
    yield game
    while not game.outcome:
        movers = [seat for seat in game.movers if game.legal(seat).moves or game.legal(seat).forms]
        if game.turn.timer and not dice.below(10):
            game = game.act(TIMER)
        else:
            seat = movers[dice.below(len(movers))]
            game = game.play(seat, game.sample(seat, dice))
        yield game


def named(text):
    return with_names(text, NAMES.__getitem__)


def parts(scene):
    """Return every zone, place, link and item by its id."""
    zones = scene.zones
    places = [place for zone in zones for place in zone.places]
    links = [link for zone in zones for link in zone.links]
    items = [item for holder in (*zones, *places) for item in holder.items]
    return {part.id: part for part in (*zones, *places, *links, *items)}


def labels(scene, holder):
    """Return what a screen reader says of the items of a zone or a place."""
    return [named(item.label) for item in parts(scene)[holder].items]


def tapped(scene, *ids):
    """Return the moves that these taps complete, with their labels. No ids gives the buttons."""
    return {
        tap.notation: named(tap.label)
        for tap in scene.taps
        if list(tap.ids) == list(ids) or (tap.any_order and sorted(tap.ids) == sorted(ids))
    }


def check_playable(game):
    """Every observer has a scene, in which each of its legal moves can be made and told apart."""
    for seat in (None, *range(game.seats)):
        scene = game.scene(seat)
        legal = game.legal(seat) if seat in game.movers else None
        assert {tap.notation for tap in scene.taps} == set(legal.moves if legal else ())
        for tap in scene.taps:
            rivals = tapped(scene, *tap.ids)
            if len(rivals) > 1 or not tap.ids:
                assert all(rivals.values()), rivals
                assert len(set(rivals.values())) == len(rivals), rivals
            # A front end would play the shorter move before the longer one was finished.
            assert not any(tapped(scene, *tap.ids[:end]) for end in range(1, len(tap.ids))), tap
        for form in legal.forms.values() if legal else ():
            for pick in (field for field in form.fields if isinstance(field, Pick)):
                assert set(map(str, pick.among)) <= parts(scene).keys()
