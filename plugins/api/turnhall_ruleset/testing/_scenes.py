"""Checks a game's scenes. A server only logs one that fails, so an author might never notice."""

from collections.abc import Iterable

from turnhall_ruleset import Scene
from turnhall_ruleset.hosting import Game, RulesetFault, implements, quoted
from turnhall_ruleset.testing._refusals import answer
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._traces import Observer, Trace, who


def check_scenes(game: Game, observers: Iterable[Observer]) -> None:
    for observer in observers if implements(game.ruleset, "draw_scene") else ():
        scene = _drawn(game, observer)
        if observer is None or observer not in game.movers:
            continue
        # A seat whose match has been given up sees the same position with no moves.
        _drawn(game, observer, with_moves=False)
        # Only where moves are too many to list can a tap name one that is not listed.
        for notation in sorted(
            {tap.notation for tap in scene.taps} - {*game.legal(observer).moves}
        ):
            if refusal := answer(game, observer, notation):
                reason = f"A tap in the scene of seat {observer} plays {quoted(notation)}"
                raise Flaw("scenes", f"{reason}, which is refused: {refusal}")


def scene_shown(game: Game, seat: int) -> Trace:
    """Beside the view, a scene is drawn from the game's own moves, which may hold a secret."""
    if not implements(game.ruleset, "draw_scene"):
        return {}
    return {f"the scene of seat {seat}": _drawn(game, seat)}


def _drawn(game: Game, observer: Observer, with_moves: bool = True) -> Scene:
    try:
        return game.scene(observer, with_moves)
    except RulesetFault as fault:
        raise Flaw("scenes", f"For {who(observer)}, {fault}") from fault.__cause__
