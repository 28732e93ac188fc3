"""What the newest version changes in an entry. Stored matches hold the first to its words."""

from dataclasses import replace

from turnhall_openspiel import dealt_boards, poker, showdowns, telling
from turnhall_openspiel.entry import Entry

_POKER_CARDS = (
    "The king is highest, then the queen and the jack. A third player adds the ten, and a fourth "
    "the nine."
)


def revised(entry: Entry) -> Entry:
    match entry.name:
        case "backgammon":
            return replace(
                entry,
                rules=f"{entry.rules} In a board of text, White is `x` and Black is `o`.",
                seat_names=("White", "Black"),
                tell_move=telling.backgammon_move,
                tell_roll=telling.backgammon_roll,
            )
        case "einstein_wurfelt_nicht":
            return replace(entry, tell_move=telling.einstein_move, tell_roll=telling.einstein_roll)
        case "2048":
            return replace(entry, tell_move=telling.slide, tell_roll=telling.new_tile)
        case "pig":
            return replace(entry, tell_move=telling.pig)
        case "amazons":
            return replace(entry, tell_move=telling.amazons)
        case "nim":
            return replace(entry, tell_move=telling.nim)
        case "kuhn_poker":
            return replace(
                _with_showdown(entry, poker.kuhn),
                rules=f"The deck has one card of each rank. {_POKER_CARDS} Each player pays one "
                "chip and gets one card. In turn, check or bet one chip. After a bet, the others "
                "call or fold. If two or more are still in, they show their cards, and the highest "
                "takes the pot. Scores are chips won or lost.",
                notation="Write `pass` to check or fold, and `bet` to bet or call.",
                board=dealt_boards.kuhn,
            )
        case "leduc_poker":
            return replace(
                _with_showdown(entry, poker.leduc),
                rules=f"The deck has two cards of each rank. {_POKER_CARDS} Each player pays one "
                "chip and gets one card. After a round of betting a shared card is shown, and a "
                "second round follows. A bet or a raise is 2 chips in the first and 4 in the "
                "second, and a round has at most one of each. If two or more are still in, they "
                "show their cards. A pair with the shared card wins, or else the highest rank. "
                "Scores are chips won or lost.",
                notation="Write `fold`, `call` or `raise`. To check, call, and to bet, raise.",
                board=dealt_boards.leduc,
            )
        case "liars_dice":
            return replace(
                entry,
                departures="Sixes are wild, and ones are not. A match is one round, so nobody "
                "loses a die.",
                facts=showdowns.dice_facts,
                tell_move=showdowns.tell_dice,
                ending=showdowns.dice_ending,
                board=dealt_boards.liars_dice,
            )
    return entry


def _with_showdown(entry: Entry, read: poker.Read) -> Entry:
    game = showdowns.Poker(read)
    return replace(
        entry,
        departures="A match is one hand.",
        facts=game.facts,
        tell_move=game.tell,
        ending=game.ending,
    )
