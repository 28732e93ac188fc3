"""Games whose pieces move about the board."""

from functools import partial

from turnhall_openspiel import boards, endings
from turnhall_openspiel.entry import Entry
from turnhall_openspiel.scenes import chess, facts, lines, moving
from turnhall_ruleset import Flag, Number

_TWO_SQUARES = r"[a-z]\d+ ?[a-z]\d+"

ENTRIES = (
    Entry(
        name="chess",
        title="Chess",
        summary="Checkmate the other king.",
        rules="The usual rules. White, who is seat 1, moves first, and has the capital letters. "
        "Stalemate draws, and so do too few pieces to mate.",
        departures="A third repetition, or fifty moves each with no capture or pawn move, draws "
        "the game at once, with no claim. A position in which a pawn stands ready to capture en "
        "passant counts as a different one even if that capture is illegal, so a repetition may "
        "be noticed one round late. A blocked position in which nobody can mate is not drawn "
        "until one of those rules ends it.",
        notation="Write a move in algebraic notation, as `e4`, `Nf3`, `exd8=Q` or `O-O`, or by "
        "its squares, as `g1f3`. `Bxc5` is a bishop's move, and `bxc5` a pawn's. To castle by "
        "squares in Chess960, move the king onto its rook.",
        chess_notation=True,
        seat_names=("Black", "White"),
        options=[Flag("chess960", help="Shuffle the back ranks.")],
        draw=boards.chess,
        victory="checkmate",
        ending=endings.chess,
        scene=chess.chess,
        steps=chess.chess_steps,
    ),
    Entry(
        name="antichess",
        title="Antichess",
        summary="Be the first to lose all your pieces.",
        rules="The pieces move as in chess, but you must capture if you can. The king is a piece "
        "like any other: it cannot castle, and a pawn may become one. You win when you have no "
        "piece or no move. White, who is seat 1, moves first, and has the capital letters.",
        departures="A capture en passant is never forced, and is not allowed while you have any "
        "other capture. A third repetition, or fifty moves each with no capture or pawn move, "
        "draws the game at once. Bishops that can never meet do not.",
        notation="Write a move in algebraic notation, as `e3` or `Nxd6`, or by its squares, as "
        "`d2d3`.",
        chess_notation=True,
        seat_names=("Black", "White"),
        draw=boards.chess,
        ending=endings.antichess,
        scene=chess.antichess,
        steps=chess.antichess_steps,
    ),
    Entry(
        name="checkers",
        title="Checkers",
        summary="Jump over the other side's pieces until none can move.",
        rules="A piece steps diagonally forwards, or jumps a rival's to capture it. You must jump "
        "if you can, and each jump of a chain is a move of its own. On the far row a piece is "
        "crowned, and may go backwards too. You lose when you cannot move. White is `o` (crowned "
        "`8`), and Black is `+` (crowned `*`).",
        departures="White moves first. Twenty moves each with no capture draw the game, even "
        "while uncrowned pieces advance. A repetition does not.",
        notation="Write the square that a piece leaves and the one it lands on, as `c3b4`.",
        shape=_TWO_SQUARES,
        seat_names=("White", "Black"),
        ending=endings.either(
            won="by leaving the rival no move", drawn="after twenty moves each with no capture"
        ),
        scene=moving.checkers,
        steps=moving.named_steps,
    ),
    Entry(
        name="breakthrough",
        title="Breakthrough",
        summary="Race one pawn to the far row.",
        rules="A pawn steps one square forwards, straight or diagonally, and captures only "
        "diagonally. Win by reaching the far row, or by capturing every rival pawn.",
        notation="Write the square that a pawn leaves and the one it lands on, as `b7c6`.",
        shape=_TWO_SQUARES,
        seat_names=("Black", "White"),
        options=[
            Number("rows", 8, 6, 9, help="The board's height."),  # Row 10 would be written ":".
            Number("columns", 8, 3, 10, help="The board's width."),
        ],
        scene=moving.breakthrough,
        steps=moving.named_steps,
    ),
    Entry(
        name="clobber",
        title="Clobber",
        summary="Make the last capture.",
        rules="Move a stone one square up, down or across onto a rival's, which is removed. "
        "Whoever cannot do so loses. White is `o`, and Black is `x`.",
        notation="Write the square that a stone leaves and the one it takes, as `b4b5`.",
        shape=_TWO_SQUARES,
        seat_names=("White", "Black"),
        options=[
            Number("rows", 5, 2, 9, help="The board's height."),
            Number("columns", 6, 2, 9, help="The board's width."),
        ],
        scene=moving.clobber,
        steps=moving.named_steps,
    ),
    Entry(
        name="lines_of_action",
        title="Lines of Action",
        summary="Bring all your pieces together.",
        rules="A piece moves in a straight line by exactly as many squares as there are pieces on "
        "that whole line. It may pass over its own side but no rival, and captures by landing. "
        "Win by joining all your pieces in one group, diagonals included; if a move joins both "
        "sides, the mover wins. Black is `x`, and White is `o`.",
        departures="A side with no move loses, and does not pass. The game is drawn as soon as "
        "any board comes up a second time, whoever is to move, or after 1,000 moves.",
        notation="Write a move as `d1-f3`, and a capture as `c1xa3`.",
        shape=_TWO_SQUARES + "|pass",
        seat_names=("Black", "White"),
        ending=endings.lines_of_action,
        scene=moving.lines_of_action,
        steps=moving.named_steps,
        facts=facts.winner,
    ),
    Entry(
        name="amazons",
        title="Amazons",
        summary="Wall the other side in with arrows.",
        rules="Move an amazon like a chess queen, then shoot an arrow from there in the same way. "
        "The arrow's square (`#`) is blocked for good, and nothing may be jumped or captured. "
        "Whoever cannot move loses.",
        notation="A turn is three moves: the amazon's square, its new square, and the arrow's. "
        "Write each as a row and a column, as `7,1`.",
        shape=r"\d+ \d+",
        trimmings=r"^[XO] (From|To|Shoot:) |[()]",
        seat_names=("X", "O"),
        draw=partial(boards.numbered, first=1),
        scene=moving.amazons,
        steps=moving.amazons_steps,
    ),
    Entry(
        name="nine_mens_morris",
        title="Nine Men's Morris",
        summary="Line up three men to take one of your rival's.",
        rules="Place nine men each by turns, then slide them along the lines; with only three "
        "left, they may fly to any point. Three along a line is a mill, and takes a rival's man, "
        "from a mill only if there is no other. You lose with two men, or with no move.",
        departures="The game is drawn after 100 turns each, however it stands. A repetition does "
        "not draw it.",
        notation="The points run from 0 to 23 in reading order. Write one, as `4`, to place or "
        "take a man, and two, as `4-5`, to move one.",
        shape=r"\d+( \d+)?",
        trimmings=r"^(Point|Move) ",
        seat_names=("White", "Black"),
        ending=endings.either(drawn="at the limit of 100 turns each"),
        scene=lines.nine_mens_morris,
        steps=lines.morris_steps,
    ),
)
