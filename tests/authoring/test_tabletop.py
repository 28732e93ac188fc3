"""Hearts, Werewolf and Caravan, as a package of their own and through a real server."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import Server
from tests.support.tabletop import EXAMPLE, PLUGIN
from turnhall import Client, IllegalMove, StaleRevision, UnreadableMove, bot, form, unpack

ROOT = Path(__file__).parents[2]
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
SHORT_GAMES = [("hearts", 4, {"target": 1}), ("werewolf", 7, {}), ("caravan", 3, {"rounds": 2})]


def run(*arguments, folder=EXAMPLE):
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    """A server that finds the games through the entry point of their installed package."""
    folder = tmp_path_factory.mktemp("tabletop")
    run("uv", "pip", "install", "--python", sys.executable, "--target", folder / "site", ".")
    server = Server(folder, env={"PYTHONPATH": str(folder / "site")})
    try:
        with Client(server.start().address, timeout=60) as client:
            yield client
    finally:
        server.kill()


def seen_by(hall, made, seat):
    return hall.get_match(made.match.id, token=made.tokens[seat]).match


def move(hall, made, seat, what, **more):
    return hall.make_move(made.match.id, what, token=made.tokens[seat], **more)


def told(hall, made, token=""):
    updates = hall.list_updates(made.match.id, token=token).updates
    return [event.text for update in updates for event in update.events]


def wolves_of(hall, made):
    roles = [unpack(seen_by(hall, made, seat).view)["role"] for seat in range(len(made.tokens))]
    return [seat for seat, role in enumerate(roles) if role == "wolf"]


def test_its_own_tests_pass():
    run("pytest", "-p", "no:cacheprovider")


def test_it_passes_strict_type_checks():
    run("mypy", "--strict", EXAMPLE / "turnhall_tabletop", folder=ROOT)


def test_every_recipe_stands_in_the_game_that_it_names():
    def lines(code):
        return "".join(f"\n{line.strip()}" for line in code.splitlines()) + "\n"

    page = (ROOT / "docs/rulesets/recipes.md").read_text()
    recipes = re.findall(r"^```python\n# (\w+\.py)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert 0 < len(recipes) == page.count("```") / 2
    for file, code in recipes:
        source = lines((EXAMPLE / "turnhall_tabletop" / file).read_text())
        for part in re.split(r"^ *\.\.\.\n", code, flags=re.MULTILINE):
            assert lines(part) in source, f"{file} does not hold:\n{part}"


@pytest.mark.parametrize(("game", "seats", "options"), SHORT_GAMES)
def test_bots_play_it_to_the_end_on_a_server(hall, game, seats, options):
    players = [bot("search-easy"), *[bot("random")] * (seats - 1)]
    made = hall.create_match(game, players, options=options)
    *_, last = hall.watch_match(made.match.id)
    outcome = last.match.outcome
    assert (len(outcome.ranks), min(outcome.ranks)) == (seats, 1)
    assert any(player.name in outcome.text for player in last.match.players)
    assert all(player.name in last.match.board for player in last.match.players)


@pytest.mark.parametrize(("game", "seats", "options"), SHORT_GAMES)
def test_the_arena_plays_it_from_the_plugin_file(game, seats, options):
    flags = [f"--option={name}={value}" for name, value in options.items()]
    flags += ["--games=2", f"--seats={seats}", "--seconds=0.005", f"--plugin={PLUGIN}"]
    printed = run("turnhall_service", "arena", game, "search", "random", *flags)
    assert re.search(r"Endings: (points|coins|wolves|villagers) ", printed)


def test_three_cards_are_passed_as_a_form_or_as_text(hall):
    made = hall.create_match("hearts", NAMES[:4])
    gifts = [unpack(seen_by(hall, made, seat).view)["hand"][-3:] for seat in range(4)]
    move(hall, made, 0, form("pass", cards=gifts[0]))
    for seat in (1, 2, 3):
        move(hall, made, seat, f"pass {' '.join(gifts[seat]).lower()}")
    assert f"Ann passes you {' '.join(gifts[0])}." in told(hall, made, made.tokens[1])
    assert not [text for text in told(hall, made) if gifts[0][-1] in text]


def test_a_whisper_that_arrives_after_dawn_is_not_said_aloud(hall):
    made = hall.create_match("werewolf", NAMES)
    wolf, mate = wolves_of(hall, made)
    at_night = move(hall, made, wolf, "whisper Take the seer.").match.revision
    for seat in range(7):
        move(hall, made, seat, seen_by(hall, made, seat).legal_moves[0].notation)
    with pytest.raises(StaleRevision):
        move(hall, made, wolf, "whisper Or the baker.", seen_revision=at_night)
    with pytest.raises(IllegalMove, match="by day nobody can whisper"):
        move(hall, made, wolf, "whisper Or the baker.")
    with pytest.raises(UnreadableMove, match='no form "whisper"'):
        move(hall, made, wolf, form("whisper", text="Or the baker."))
    assert f"{NAMES[wolf]} whispers: Take the seer." in told(hall, made, made.tokens[mate])
    assert "Day 1 breaks." in told(hall, made)
    assert not [text for text in told(hall, made) if "Take" in text or "baker" in text]


def test_the_timer_skips_idle_players_and_a_dropout_is_revealed(hall):
    made = hall.create_match("werewolf", NAMES[:5], options={"night_seconds": 1})
    [wolf] = wolves_of(hall, made)
    watch = hall.watch_match(made.match.id)
    day = next(each.match for each in watch if unpack(each.match.view)["phase"] == "day")
    watch.close()
    assert len(day.to_move) == 4
    outcome = hall.resign(made.match.id, token=made.tokens[wolf]).match.outcome
    assert f"{NAMES[wolf]} leaves the village, and was a wolf." in told(hall, made)
    assert list(outcome.teams) == [seat == wolf for seat in range(5)]
    assert list(outcome.winners) == [seat for seat in range(5) if seat != wolf]


def test_a_price_that_changed_is_refused_although_the_turn_is_the_same(hall):
    made = hall.create_match("caravan", NAMES[:3])
    seen = move(hall, made, 1, form("offer", good="silk", price=2)).match.revision
    move(hall, made, 1, form("offer", good="silk", price=5))
    with pytest.raises(IllegalMove, match="Bo now offers silk for 5"):
        move(hall, made, 0, "accept silk from 1 for 2", seen_revision=seen)
    assert "Ann (salt): 1 coin\n" in move(hall, made, 0, "accept silk from 1 for 5").match.board


def test_deals_at_the_market_are_undone_one_by_one_with_nobodys_consent(hall):
    made = hall.create_match("caravan", [None, "Bo", "Cy"])
    ann = hall.join_match(made.match.id, "Ann", options={"faction": "tea"}).token
    boards = [
        hall.make_move(made.match.id, what, token=ann).match.board
        for what in ("market", "buy silk", "sell silk tea")
    ]
    assert "Ann (tea): 7 coins\n  has 1 tea\n" in boards.pop()
    while boards:
        assert hall.make_offer(made.match.id, "takeback", token=ann).match.board == boards.pop()
