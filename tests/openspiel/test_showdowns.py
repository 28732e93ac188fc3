"""What everybody learns in the pokers and Liar's Dice."""

import pytest

from tests.openspiel.tables import named, play, start
from turnhall_openspiel.entry import FIRST_VERSION
from turnhall_openspiel.rules import ruleset_for
from turnhall_openspiel.table import ENTRIES
from turnhall_ruleset.hosting import Game, resolve_options


def after(name, history, moves, seats=2, **options):
    game = start(name, seats, **options)
    return play(game.with_state(game.state.retold(history)), *moves.split())


def told(game):
    assert all(event.to.includes(seat) for event in game.events for seat in (0, 1, None))
    return " ".join(named(event.text) for event in game.events)


def hands(game, observer):
    zones = [zone for zone in game.scene(observer).zones if zone.owner is not None]
    items = [[item for item in zone.items if item.kind in ("card", "die")] for zone in zones]
    return [[item.glyph or item.count for item in hand] for hand in items]


@pytest.mark.parametrize(
    ("name", "moves", "words"),
    [
        ("kuhn_poker", "pass", "Ann checks."),
        ("kuhn_poker", "pass bet", "Bo bets 1."),
        ("kuhn_poker", "bet pass", "Bo folds."),
        (
            "kuhn_poker",
            "bet bet",
            "Bo calls 1. Ann shows the queen of spades. Bo shows the jack of spades.",
        ),
        ("leduc_poker", "raise", "Ann bets 2."),
        ("leduc_poker", "raise raise", "Bo raises by 2."),
        ("leduc_poker", "raise call", "Bo calls 2. The shared card is the queen of spades."),
        ("leduc_poker", "call call raise", "Ann bets 4."),
        ("liars_dice", "1-3", "Ann bids one three."),
        ("liars_dice", "1-3 2-6", "Bo bids two sixes."),
        ("liars_dice", "1-3 liar", "Bo calls Ann a liar. Ann shows 2. Bo shows 1."),
    ],
)
def test_a_bet_is_told_to_everybody(name, moves, words):
    assert told(after(name, [1, 0], moves)) == words


@pytest.mark.parametrize(
    ("name", "seats", "history", "moves", "sentence"),
    [
        ("kuhn_poker", 2, [0, 2], "pass pass", "Bo wins with a king against a jack."),
        ("kuhn_poker", 2, [0, 2], "bet pass", "Ann wins because Bo folded."),
        ("kuhn_poker", 3, [0, 2, 3], "bet pass pass", "Ann wins because the others folded."),
        (
            "kuhn_poker",
            3,
            [0, 2, 3],
            "bet bet bet",
            "Cy wins with a king against a ten and a queen.",
        ),
        (
            "leduc_poker",
            2,
            [0, 4, 1, 1, 1],
            "call call",
            "Ann wins with a pair of jacks against a king.",
        ),
        ("leduc_poker", 2, [5, 4, 1, 1, 1], "call call", "The game is drawn with a king each."),
        (
            "leduc_poker",
            3,
            [6, 2, 7, 1, 1, 1, 0],
            "call call call",
            "Ann and Cy win with a king each against a jack.",
        ),
        (
            "liars_dice",
            2,
            [5, 0],
            "2-1 liar",
            "Ann wins because the bid of two ones was true: the dice show two ones, counting one "
            "six as wild.",
        ),
        (
            "liars_dice",
            2,
            [1, 0],
            "1-6 liar",
            "Bo wins because the bid of one six was false: the dice show no sixes.",
        ),
    ],
)
def test_the_outcome_says_why(name, seats, history, moves, sentence):
    assert named(after(name, history, moves, seats).outcome.text) == sentence


def test_a_showdown_turns_up_only_the_cards_that_are_still_in():
    end = after("kuhn_poker", [0, 3, 2], "bet pass bet", seats=3)
    assert end.ruleset.view(end.state, None)["shown"] == [0, None, 2]
    assert hands(end, None) == hands(end, 0) == [["10♠"], [], ["Q♠"]]
    assert named(end.sight(0).board) == (
        "Your card: 10♠\nBetting: bet, fold, call\nAnn shows: 10♠\nCy shows: Q♠"
    )
    other = after("kuhn_poker", [0, 1, 2], "bet pass bet", seats=3)
    assert (other.sight(0), told(other), other.outcome) == (end.sight(0), told(end), end.outcome)


def test_a_spectator_of_liars_dice_sees_the_bids_and_at_the_end_the_dice():
    game = after("liars_dice", [4, 1, 5, 2], "2-5", numdice=2)
    assert (game.sight(None).board, list(game.scene(None).last_move)) == ("Bids: 2-5", ["2-5"])
    assert hands(game, None) == [[None, None], [None, None]]
    end = play(game, "liar")
    assert hands(end, None) == hands(end, 1) == [[2, 5], [3, 6]]
    assert named(end.sight(None).board) == "Bids: 2-5, Liar\nAnn shows: 2 5\nBo shows: 3 6"


@pytest.mark.parametrize("name", ["kuhn_poker", "leduc_poker"])
def test_the_rules_name_the_cards_as_they_are_drawn(name):
    rules = start(name).ruleset.info.rules
    assert "The king is highest, then the queen and the jack." in rules
    assert "numbered" not in rules


@pytest.mark.parametrize(
    ("name", "moves"),
    [("kuhn_poker", "bet bet"), ("leduc_poker", "call call call call"), ("liars_dice", "1-2 liar")],
)
def test_the_first_version_turns_nothing_up(name, moves):
    [ruleset] = [ruleset_for(entry, FIRST_VERSION) for entry in ENTRIES if entry.name == name]
    end = play(Game.start(ruleset, 2, resolve_options(ruleset.info, {}), "deal"), *moves.split())
    assert [event.text for event in end.events if event.to.includes(None)] == ["Seat 1 moves."]
    assert hands(end, None) == [[None], [None]]
    assert end.outcome.text in ("Seat 0 wins.", "Seat 1 wins.")
