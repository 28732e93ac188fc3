"""Games with sealed moves or private knowledge."""

from turnhall_openspiel import boards, deals, endings
from turnhall_openspiel.entry import Entry, Secrecy
from turnhall_openspiel.scenes import betting, facts, hexes, noughts, sealed
from turnhall_ruleset import Choice, Number

_BID = r"^\[P\d\]Bid: "

ENTRIES = (
    Entry(
        name="goofspiel",
        title="Goofspiel",
        summary="Bid your cards in secret for prizes.",
        rules="Each round shows a prize card, and everyone secretly bids one card from their hand. "
        "The highest bid scores the prize; if it is tied, nobody does. The last round plays "
        "itself, and the highest total wins.",
        notation="Write the card that you bid, as `7`.",
        shape=r"-?\d+",
        trimmings=_BID,
        seats=(2, 4),
        options=[
            Number("num_cards", 13, 2, 13, help="Cards in a hand."),
            Choice(
                "points_order",
                "random",
                ["random", "ascending", "descending"],
                help="The order of the prizes.",
            ),
        ],
        points=endings.points,
        secrecy=Secrecy.SEALED,
        scene=sealed.goofspiel,
    ),
    Entry(
        name="oshi_zumo",
        title="Oshi Zumo",
        summary="Spend coins in secret to push a wrestler out.",
        rules="Both sides secretly bid coins, and both pay. The higher bid pushes the wrestler "
        "(`W`) one step: seat 0 to the right, and seat 1 to the left. Win by pushing him off the "
        "far end, or by having him in the far half when the coins, or 1,000 rounds, run out.",
        notation="Write how many coins you bid, as `7`.",
        shape=r"-?\d+",
        trimmings=_BID,
        options=[
            Number("coins", 50, 5, 100, help="Each side's coins."),
            Number("size", 3, 1, 6, help="Spaces on each side of the middle."),
            Number("min_bid", 0, 0, 2, help="The least bid, while you can afford it."),
        ],
        secrecy=Secrecy.SEALED,
        scene=sealed.oshi_zumo,
    ),
    Entry(
        name="blotto",
        title="Colonel Blotto",
        summary="Split your troops in secret among the fields.",
        rules="Everyone secretly shares all their coins among the fields. A field goes to whoever "
        "put most on it, or to nobody in a tie. Whoever takes most fields wins.",
        notation="Write the coins for each field, as `1,6,3`.",
        shape=r"-?\d+( -?\d+)*",
        trimmings=r"[\[\]]",
        seats=(2, 3),
        options=[
            Number("coins", 10, 3, 12, help="Each side's coins."),
            Number("fields", 3, 3, 4, help="How many fields there are."),
        ],
        draw=boards.nothing,
        secrecy=Secrecy.SEALED,
        scene=sealed.blotto,
        facts=facts.blotto,
    ),
    Entry(
        name="matrix_rps",
        title="Rock, Paper, Scissors",
        summary="One secret choice each.",
        rules="Rock beats scissors, scissors beat paper, and paper beats rock.",
        notation="Write `rock`, `paper` or `scissors`.",
        shape=r"rock|paper|scissors",
        draw=boards.nothing,
        secrecy=Secrecy.SEALED,
        scene=sealed.rock_paper_scissors,
    ),
    Entry(
        name="kuhn_poker",
        title="Kuhn Poker",
        summary="Poker with one card each and one bet.",
        rules="The cards are numbered from 0, and there is one more than there are players. Each "
        "player pays one chip and gets one card. In turn, pass or bet one chip. After a bet, the "
        "others bet to call or pass to fold. The highest card still in takes the pot. Scores are "
        "chips won or lost.",
        departures="A match is one hand, and no card is shown at its end.",
        notation="Write `pass` or `bet`.",
        shape=r"pass|bet",
        seats=(2, 4),
        draw=boards.kuhn,
        secrecy=Secrecy.PRIVATE,
        recall=True,
        public=True,
        redeal=deals.kuhn,
        scene=betting.kuhn,
        facts=facts.seats,
    ),
    Entry(
        name="leduc_poker",
        title="Leduc Poker",
        summary="Poker with one card each, one shared card and two rounds of betting.",
        rules="The deck has two cards of each rank, and one more rank than there are players. Each "
        "player pays one chip and gets one card. After a round of betting a shared card is shown, "
        "and a second round follows. A raise is 2 chips in the first and 4 in the second, at most "
        "twice a round. A pair with the shared card wins, or else the highest rank. Scores are "
        "chips won or lost.",
        departures="A match is one hand, and no player's card is shown at its end.",
        notation="Write `fold`, `call` or `raise`. To check, call.",
        shape=r"fold|call|raise",
        seats=(2, 4),
        draw=boards.leduc,
        secrecy=Secrecy.PRIVATE,
        recall=True,
        public=True,
        redeal=deals.leduc,
        scene=betting.leduc,
    ),
    Entry(
        name="liars_dice",
        title="Liar's Dice",
        summary="Bid on dice that you cannot all see.",
        rules="Each player rolls in secret. A bid claims that so many of all the dice show one "
        "face, with sixes wild. Each bid must name more dice, or as many of a higher face. Or call "
        "the last bidder a liar: you win if the bid was false, and lose if it was true.",
        departures="Sixes are wild, and ones are not. A match is one round, so nobody loses a "
        "die, and the dice are not shown at its end.",
        notation="Write how many and the face, as `2-5` for two fives, or `liar`.",
        shape=r"\d+ \d+|liar",
        options=[Number("numdice", 1, 1, 5, help="Dice for each player.")],
        draw=boards.liars_dice,
        secrecy=Secrecy.PRIVATE,
        recall=True,
        redeal=deals.liars_dice,
        scene=betting.liars_dice,
        facts=facts.dice_each,
    ),
    Entry(
        name="phantom_ttt",
        title="Phantom Tic-tac-toe",
        summary="Get three in a row without seeing your rival's marks.",
        rules="Tic-tac-toe in which your rival's marks are hidden. If you try a square that is "
        "taken, you see the mark there and try again. The number of tries is public.",
        notation="Write a row and a column, each from 0 to 2, as `1,1`.",
        shape=r"\d+ \d+",
        trimmings=r"^[xo]|[()]",
        seat_names=("X", "O"),
        draw=boards.numbered,
        secrecy=Secrecy.PRIVATE,
        scene=noughts.phantom,
    ),
    Entry(
        name="dark_hex",
        title="Dark Hex",
        summary="Join your two sides without seeing your rival's stones.",
        rules="Black (`x`) wins by linking top and bottom, and White (`o`) by linking left and "
        "right. Your rival's stones are hidden. If you try a cell that is taken, you see the stone "
        "there and try again. The number of tries is public.",
        notation="Write a cell, as `c2`.",
        shape=r"[a-z]\d+",
        seat_names=("Black", "White"),
        options=[Number("board_size", 3, 2, 7, help="Cells along a side.")],
        draw=boards.rhombus,
        secrecy=Secrecy.PRIVATE,
        scene=hexes.dark_hex,
        facts=facts.board_size,
    ),
)
