import random
import re

import pytest
from playwright.sync_api import expect

from tests.starslide.playing import legal, play, start
from tests.web.visitor import GAMES, PHONE


def test_two_browsers_play_a_game_to_the_end_while_a_third_watches(pair, visit):
    players = ann, bob = [visitor.control_time() for visitor in pair()]
    moves = GAMES["a game with a block"]["moves"]
    for number, move in enumerate(moves):
        players[number % 2].slide(move)
        if number == len(moves) - 1:
            ann.confirm("Play it anyway")
        rival = players[(number + 1) % 2]
        rival.sees_moves(number + 1)
        if move.startswith("block"):
            expect(rival.page.locator(".chord.closed")).to_have_count(13)
            expect(rival.page.locator("[data-space='0']")).to_be_visible()

    watcher = visit().open(ann.link("Spectator link"))
    assert GAMES["a game with a block"]["result"] == "winner 1"
    bob.sees("You win")
    ann.sees("Bob wins")
    watcher.sees("Bob wins")
    watcher.sees_moves(len(moves))
    expect(watcher.button("Rematch")).to_have_count(0)
    expect(ann.log).to_contain_text("cannot slide")


def test_a_picked_space_shows_where_it_may_go(visit):
    ann = visit()
    ann.click("Share a screen")
    expect(ann.page.locator(".legend")).to_contain_text("cannot move")
    ann.space(1).click()
    expect(ann.page.locator(".space.target")).to_have_text(["4", "7", "8", "11"])
    ann.space(1).click()
    expect(ann.page.locator(".space.target")).to_have_count(0)


def test_three_people_at_one_screen_see_markers_and_frozen_pieces(visit):
    here = ["Someone at this screen"]
    fields = {"Number of players": ["3"], "Orange": here, "Green": here, "Triple freeze": True}
    people = visit().set_up("starslide", {"Your name": "Ann"} | fields).control_time()
    for number, move in enumerate(GAMES["three players, Triple Freeze"]["moves"]):
        people.sees(f"{['Ann', 'Player 2', 'Player 3'][number % 3]} to move")
        people.slide(move)

    people.sees("Ann wins")
    star = people.page.locator(".star")
    expect(star.locator(".marker")).to_have_count(3)
    frozen = star.get_by_role("button", name=re.compile("frozen")).count()
    assert star.locator(".snowflake").count() == frozen > 0
    outlines = star.locator(".piece-top").evaluate_all("all => all.map(p => p.getAttribute('d'))")
    assert len(set(outlines)) == 3, "each seat's pieces have a shape of their own"


def test_one_click_starts_a_game_against_a_bot_and_a_hint_can_be_played(visit):
    ann = visit()
    ann.click("Play a bot")
    ann.click("Hint")
    advice = ann.page.get_by_role("button", name="Play the hint")
    words = r"Play the hint: Place a piece on (\d+) and slide it to (\d+)\."
    origin, target = re.fullmatch(words, advice.inner_text().strip()).groups()
    expect(ann.page.locator("line.advised")).to_have_count(1)
    advice.click()

    ann.sees_moves(2)
    ann.sees("Your turn")
    expect(ann.moves).to_contain_text(f"place {origin}-{target}")
    expect(ann.players).to_contain_text("used a hint")
    expect(advice).to_have_count(0)


def test_pieces_slide_unless_the_visitor_asks_for_less_motion(visit):
    for motion, slides in [("no-preference", 1), ("reduce", 0)]:
        ann = visit(reduced_motion=motion)
        ann.page.evaluate("""() => {
            const animate = Element.prototype.animate;
            window.slides = 0;
            Element.prototype.animate = function (...given) {
                window.slides += 1;
                return animate.apply(this, given);
            };
        }""")
        ann.click("Share a screen")
        ann.slide("place 1-4")
        ann.sees_moves(1)
        assert ann.page.evaluate("window.slides") == slides


def choice_of_returns(seats, **options):
    """Find a random game in which one return would end it and another would not."""
    chance = random.Random(1)
    while True:
        game, moves = start(seats, **options), []
        while not game.outcome:
            choices = sorted(legal(game))
            ends = {bool(play(game, move).outcome): move for move in choices if "return" in move}
            if len(ends) == 2 and len(moves) < 60:
                return moves, ends[True], ends[False]
            moves.append(chance.choice(choices))
            game = play(game, moves[-1])


@pytest.mark.parametrize(("seats", "options"), [(2, {}), (3, {"triple_freeze": True})])
def test_only_a_return_that_loses_at_once_brings_a_warning(visit, played, seats, options):
    moves, losing, safe = choice_of_returns(seats, **options)
    made = played("starslide", moves, ["Ann", "Bob", "Cy"][:seats], options=options)
    mover = visit(**PHONE).sit(made, len(moves) % seats)
    mover.slide(losing)
    expect(mover.dialog).to_contain_text("A return is not a slide")
    mover.confirm("Go back")
    mover.slide(safe)
    mover.sees_moves(len(moves) + 1)
    expect(mover.moves.get_by_role("listitem").last).to_contain_text(safe)


def test_a_return_that_wins_brings_no_warning(visit, played):
    game = GAMES["stuck after a return, which counts"]
    bob = visit().sit(played("starslide", game["moves"][:-1], options=game["options"]), 1)
    bob.slide(game["moves"][-1])
    bob.sees("You win")
