"""Games of chance in which nothing is hidden."""

from turnhall_openspiel import endings
from turnhall_openspiel.entry import Entry
from turnhall_openspiel.scenes import backgammon, chancy, facts
from turnhall_ruleset import Choice, Number, Options


def _tile_reached(board: str, options: Options) -> bool:
    return max(map(int, board.split())) >= int(options["max_tile"])


ENTRIES = (
    Entry(
        name="backgammon",
        title="Backgammon",
        summary="Race your men home, and bear them off.",
        rules="The usual rules. The dice are rolled for you. A move uses two dice, so a double "
        "gives two moves in a row.",
        departures="There is no doubling cube, and a gammon counts only if the option "
        "`scoring_type` says so. The game is drawn after 500 turns.",
        notation="Write where each man starts and ends, counting down to your own point 1, as the "
        "list of moves has them: `13/9 13/7`, `Bar/22 6/Off`, `8/5(2)` or `Pass`.",
        shape=r"(bar|pass|\d+)( (bar|off|pass|x?\d+))*",
        trimmings=r"^\d+ - ",
        seat_names=("X", "O"),
        # Not hyper_backgammon: this release scores every game of it as a draw.
        options=[
            Choice(
                "scoring_type",
                "winloss_scoring",
                ["winloss_scoring", "enable_gammons", "full_scoring"],
                help="Score 1 for any win, 2 for a gammon, or also 3 for a backgammon.",
            ),
        ],
        ending=endings.either(drawn="at the limit of 500 turns"),
        scene=backgammon.backgammon,
        facts=facts.men,
    ),
    Entry(
        name="einstein_wurfelt_nicht",
        title="EinStein würfelt nicht",
        summary="Race a numbered cube to the far corner.",
        rules="A die says which of your cubes moves; if that one is gone, move the next higher "
        "or lower. It steps towards the far corner, and captures whatever it lands on, even your "
        "own. Win by reaching that corner, or by capturing every rival cube.",
        departures="The cubes are set up at random, and not by the players.",
        notation="Write the cube and its direction, as `W5-diag`. White goes `up`, `left` or "
        "`diag`, and Black `down`, `right` or `diag`.",
        shape=r"[bw]\d (up|down|left|right|diag)",
        seat_names=("Black", "White"),
        scene=chancy.einstein,
        facts=facts.einstein_roll,
    ),
    Entry(
        name="pig",
        title="Pig",
        summary="Roll for more, or stop before a 1 takes it all.",
        rules="Roll a die as often as you dare, adding up the rolls. Stop to bank the total; a 1 "
        "loses it and ends your turn. The first to bank the target wins.",
        departures="You may stop before your first roll, and must stop once that would win. The "
        "game is drawn after 1,000 moves.",
        notation="Write `roll` or `stop`.",
        shape=r"roll|stop",
        seats=(2, 4),
        options=[Number("winscore", 100, 10, 100, help="The target.")],
        ending=endings.either(drawn="at the limit of 1,000 moves"),
        points=endings.points,
        scene=chancy.pig,
        facts=facts.pig_roll,
    ),
    Entry(
        name="2048",
        title="2048",
        summary="Slide and merge tiles to reach the target.",
        rules="Slide every tile one way. Two equal tiles that meet merge, and their sum is added "
        "to your score. Then a 2 or a 4 appears. You win by making the target tile, and lose when "
        "nothing can slide.",
        departures="The game ends at the target, and you cannot play on.",
        notation="Write `up`, `down`, `left` or `right`.",
        shape=r"up|down|left|right",
        seats=(1, 1),
        options=[Choice("max_tile", "2048", ["64", "256", "1024", "2048"], help="The target.")],
        solved=_tile_reached,
        scene=chancy.twenty_forty_eight,
        facts=facts.new_tile,
    ),
)
