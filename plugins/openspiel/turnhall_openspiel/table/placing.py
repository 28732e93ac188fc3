"""Games in which stones are placed, and never moved."""

from turnhall_openspiel import boards, endings
from turnhall_openspiel.entry import Entry
from turnhall_openspiel.scenes import facts, hexes, lines, noughts, placing
from turnhall_ruleset import Choice, Flag, Number

_CELL = r"[a-z]\d+"
_SWAP = Flag("swap", help="Let the second player take over the first stone.")

ENTRIES = (
    Entry(
        name="tic_tac_toe",
        title="Tic-tac-toe",
        summary="Get three in a row.",
        rules="Mark an empty square by turns. Three in a line win, and a full board is a draw.",
        notation="Write a row and a column, each from 0 to 2, as `1,1`.",
        shape=r"\d+ \d+",
        trimmings=r"^[xo]|[()]",
        seat_names=("X", "O"),
        draw=boards.numbered,
        scene=noughts.tic_tac_toe,
    ),
    Entry(
        name="ultimate_tic_tac_toe",
        title="Ultimate Tic-tac-toe",
        summary="Win three small boards in a row.",
        rules="Nine games of tic-tac-toe make one large one. The square that you mark sends your "
        "rival to the small board in the same place. At the start, or if that board is finished, "
        "the player first chooses a board. Three small boards in a line win.",
        notation="Choose a board by its number, from 0 to 8 in reading order, as `4`. Mark a "
        "square by its row and column on that board, as `0,2`.",
        shape=r"\d+( \d+)?",
        trimmings=r"^Choose local board |^Local board \d: [xo]|[()]",
        seat_names=("X", "O"),
        scene=noughts.ultimate,
        steps=noughts.ultimate_steps,
    ),
    Entry(
        name="connect_four",
        title="Connect Four",
        summary="Drop discs until four line up.",
        rules="A disc falls to the lowest free place in its column. Four in a line, in any "
        "direction, win. A full board is a draw.",
        notation="Write a column, counting from 0, as `3`.",
        shape=r"\d+",
        trimmings=r"^[xo]",
        seat_names=("X", "O"),
        options=[
            Number("rows", 6, 4, 10, help="The board's height."),
            Number("columns", 7, 4, 10, help="The board's width."),
        ],
        draw=boards.columns,
        scene=placing.connect_four,
    ),
    Entry(
        name="gomoku",
        title="Gomoku",
        summary="Get five in a row.",
        rules="Place a stone on any empty point by turns. Five in a line, in any direction, win.",
        departures="Six or more in a line win too, and no opening or shape is forbidden to Black.",
        notation="Write a row and a column, counting from 0, as `7,7`.",
        shape=r"\d+ \d+",
        seat_names=("Black", "White"),
        options=[Number("size", 15, 7, 19, help="Points along a side.")],
        draw=boards.numbered,
        scene=placing.gomoku,
    ),
    Entry(
        name="pentago",
        title="Pentago",
        summary="Get five in a row on a board that twists.",
        rules="Place a marble, then give one quarter of the board a quarter turn. Five in a line "
        "win; it is a draw if both sides have five, or the board fills. White is `O`, and Black "
        "is `@`.",
        departures="Every move has a turn, and lines count only after it: five that the turn "
        "breaks up do not win.",
        notation="Write a square and then a turn, as `c2w`. The letters `s` to `z` stand round "
        "the board, each by an arrow that shows its turn.",
        shape=r"[a-z]\d[a-z]",
        seat_names=("White", "Black"),
        scene=placing.pentago,
    ),
    Entry(
        name="go",
        title="Go",
        summary="Surround more of the board.",
        rules="Place a stone or pass. A group with no empty point beside it is captured. You may "
        "not take your own group's last such point, or retake a ko at once. Two passes end the "
        "game. Your score is your stones plus the points that only they enclose. Black is `X`, "
        "and White is `O`.",
        departures="A move that repeats an earlier position is allowed, and draws the game. Every "
        "stone on the board counts as alive, so capture dead stones before you pass. The game is "
        "also counted at a limit of two moves for each point.",
        notation="Write a point, as `d4`, or `pass`. There is no column `i`.",
        shape=_CELL + "|pass",
        trimmings=r"^[BW] ",
        draw=boards.go,
        seat_names=("Black", "White"),
        options=[
            Number("board_size", 19, 5, 19, help="Points along a side."),
            Choice("komi", "7.5", ["0.5", "5.5", "6.5", "7.5"], help="Added to White's score."),
        ],
        ending=endings.go,
        scene=placing.go,
    ),
    Entry(
        name="othello",
        title="Othello",
        summary="Turn over discs, and end with more.",
        rules="Place a disc so that it traps a straight run of your rival's between two of yours, "
        "and turn every such run over. Pass only if you cannot. When neither side can play, the "
        "one with more discs wins. Black is `x`, and White is `o`.",
        notation="Write a square, as `c4`, or `pass`.",
        shape=_CELL + "|pass",
        seat_names=("Black", "White"),
        ending=endings.othello,
        scene=placing.othello,
    ),
    Entry(
        name="hex",
        title="Hex",
        summary="Join your two sides of the board.",
        rules="Place a stone on any empty cell by turns. Black (`x`) wins by linking top and "
        "bottom, and White (`o`) by linking left and right.",
        departures="The second player may swap only if the option `swap` is on.",
        notation="Write a cell, as `c2`, or `swap` where that is allowed.",
        shape=_CELL + "|swap",
        seat_names=("Black", "White"),
        options=[Number("board_size", 11, 3, 13, help="Cells along a side."), _SWAP],
        draw=boards.rhombus,
        scene=hexes.hex_game,
        facts=facts.winner,
    ),
    Entry(
        name="y",
        title="Y",
        summary="Join all three sides of a triangle.",
        rules="Place a stone on any empty cell by turns. One group that touches all three sides "
        "wins; a corner belongs to both of its sides. White is `O`, and Black is `@`.",
        departures="The second player may not swap.",
        notation="Write a cell, as `c2`.",
        shape=_CELL,
        seat_names=("White", "Black"),
        options=[Number("board_size", 19, 4, 19, help="Cells along a side.")],
        scene=hexes.y_game,
        facts=facts.winner,
    ),
    Entry(
        name="havannah",
        title="Havannah",
        summary="Build a ring, a bridge or a fork.",
        rules="Place a stone on any empty cell by turns. Win with a group that encircles a cell, "
        "links two corners, or links three edges; a corner is part of no edge. White is `O`, and "
        "Black is `@`.",
        departures="The second player may not swap.",
        notation="Write a cell, as `e2`.",
        shape=_CELL,
        seat_names=("White", "Black"),
        options=[Number("board_size", 8, 3, 8, help="Cells along a side.")],
        scene=hexes.havannah,
        facts=facts.winner,
    ),
    Entry(
        name="dots_and_boxes",
        title="Dots and Boxes",
        summary="Close more boxes than your rival.",
        rules="Draw one line between neighbouring dots. If it closes a box, the box is yours and "
        "you draw again. Whoever has more boxes at the end wins.",
        notation="Write `h` for a line across or `v` for one down, then the row and the column of "
        "the dot where it starts, counting from 0, as `h,1,0`.",
        shape=r"[hv] \d+ \d+",
        trimmings=r"^P\d|[()]",
        seat_names=("Player 1", "Player 2"),
        options=[
            Number("num_rows", 2, 1, 6, help="Rows of boxes."),
            Number("num_cols", 2, 1, 6, help="Columns of boxes."),
        ],
        ending=endings.dots_and_boxes,
        scene=lines.dots_and_boxes,
        facts=facts.lines,
    ),
)
