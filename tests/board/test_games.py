"""Real games on the web page, on a phone and by tapping alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.visitor import PHONE
from turnhall import bank, bot

OWN_BOARDS = {"starslide", "planet-blue"}
PLAYED_ABOVE = {"hearts", "openspiel-chess", "openspiel-connect-four", "openspiel-go"}
NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve"]
CONTROLS_IN_VIEW = """board => {
    const parts = board.shadowRoot.querySelectorAll(".table, .prompt, .moves li:first-child");
    return [...parts].every(part => part.getBoundingClientRect().bottom <= innerHeight);
}"""


def tap(visitor, control):
    control.wait_for()
    visitor.let_controls_rest()
    control.tap()


def tap_parts(visitor, *ids):
    for name in ids:
        tap(visitor, visitor.part(name))


def make_move(visitor, match, notation):
    """Tap what the scene says, and then the move's button if the board asks or has no tap."""
    ids = next((t.ids for t in match.scene.taps if t.notation == notation and t.ids), [])
    tap_parts(visitor, *ids)
    if (button := visitor.move_button(notation)).count() or not ids:
        tap(visitor, button)


def shows(visitor, match):
    """Wait until the page has drawn this revision."""
    expect(visitor.page.locator("div[data-revision]")).to_have_attribute(
        "data-revision", str(match.revision)
    )


def moved_on(client, match, token):
    """Wait for the revision after this one."""
    return next(client.watch_match(match.id, after_revision=match.revision, token=token))


def test_chess_is_played_to_mate_with_castling_and_a_promotion(visit, played, client, openspiel):
    made = played("openspiel-chess")
    white = visit(**PHONE).control_time().sit(made, 1)
    game = [
        ("e2 e4", "f5"),
        ("e4 f5", "g6"),
        ("f5 g6", "Nf6"),
        ("g1 f3", "Ng8"),
        ("f1 e2", "a6"),
        ("e1 g1", "a5"),
        ("g6 h7", "a4"),
        ("h7 g8 Queen", "Rh6"),
        ("f3 e5", "Rha6"),
        ("g8 f7", None),
    ]
    for number, (taps, reply) in enumerate(game):
        start, end, *choice = taps.split()
        tap_parts(white, start, end)
        if choice:
            answers = white.page.get_by_role("list", name="Which move?").get_by_role("button")
            assert sorted(answers.all_inner_texts()) == ["Bishop", "Knight", "Queen", "Rook"]
            expect(answers.last).to_be_in_viewport(ratio=1)
            tap(white, white.button(*choice))
        white.sees_moves(2 * number + 1)
        if reply:
            client.make_move(made.match.id, reply, token=made.tokens[0])
            white.sees_moves(2 * number + 2)
    white.sees("You win")
    expect(white.moves).to_contain_text("O-O")
    expect(white.moves).to_contain_text("hxg8=Q")
    expect(white.part("f1")).to_have_accessible_name("f1, white rook")

    black = visit(**PHONE).sit(made, 0)
    for player, near, far in (white, "a1", "a8"), (black, "a8", "a1"):
        assert player.part(near).bounding_box()["y"] > player.part(far).bounding_box()["y"]


def test_looking_back_marks_the_running_clock_and_seats_are_named_in_full(visit, played, openspiel):
    made = played("openspiel-chess", ["e4"], players=["Guest 281", "Guest 282"], clock=bank(600))
    black = visit(**PHONE).control_time().sit(made, 0)
    black.click("Step back")
    black.sees("Looking back")
    note = black.players.locator(".to-move small")
    expect(note).to_have_text("Black · you")
    assert note.evaluate("note => note.scrollWidth <= note.clientWidth")


def test_go_is_played_to_a_result_and_a_small_point_takes_a_second_tap(visit, played, openspiel):
    people = visit(**PHONE).control_time().sit(played("openspiel-go"), 0, 1)
    tap_parts(people, "k10")
    expect(people.page.get_by_text("Tap again to play.")).to_be_visible()
    for number, point in enumerate(["a2", "a1", "b1"], start=1):
        tap_parts(people, point, point)
        people.sees_moves(number)
    expect(people.board.locator(".piece")).to_have_count(2)
    expect(people.part("a1")).to_have_accessible_name("a1")
    for number in 4, 5:
        tap(people, people.button("Pass"))
        people.sees_moves(number)
    people.sees("Ann wins")


def test_connect_four_is_won_by_tapping_any_hole_of_a_column(visit, played, openspiel):
    people = visit(**PHONE).control_time().sit(played("openspiel-connect-four"), 0, 1)
    for number, hole in enumerate(["a6", "g1", "b3", "g5", "c1", "f4", "d2"], start=1):
        tap_parts(people, hole)
        people.sees_moves(number)
    people.sees("Ann wins")
    winning = people.board.locator("[data-winning]").all()
    assert [each.get_attribute("data-id") for each in winning] == ["a1", "b1", "c1", "d1"]


def test_hearts_is_played_to_a_result(visit, played, client):
    made = played("hearts", players=["Ann", *[bot("random")] * 3], options={"target": 1})
    ann = visit(**PHONE).control_time().sit(made, 0)
    cards = ann.part("hand").locator(".item")
    expect(cards).to_have_count(13)
    tap(ann, ann.button("Hint"))
    expect(cards.and_(ann.page.locator("[data-hint]"))).to_have_count(3)
    expect(ann.status).to_contain_text(re.compile(r"Play the hint: Pass (\w+ of \w+(, )?){3}"))
    for position in 0, 6, 12:
        tap(ann, cards.nth(position))
    expect(ann.button("Pass")).to_be_in_viewport(ratio=1)
    tap(ann, ann.button("Pass"))
    expect(ann.story).to_contain_text("You pass")
    for held in range(13, 0, -1):
        expect(cards).to_have_count(held)
        tap(ann, cards.and_(ann.page.locator("[data-target]")).last)
    expect(ann.standings.first).to_contain_text("1st")
    assert client.get_match(made.match.id).match.HasField("outcome")


def test_every_game_that_has_a_scene_takes_moves_by_tapping(visit, played, client):
    games = [each for each in client.list_rulesets(with_scene=True).rulesets if each.scene.zones]
    assert {"hearts", "werewolf", "caravan"} <= {game.id for game in games}
    player = visit(**PHONE).control_time()
    too_tall = set()
    for game in games:
        if game.id in OWN_BOARDS | PLAYED_ABOVE:
            continue
        made = played(game.id, players=NAMES[: game.min_seats], seed="taps")
        seat = next(
            seat
            for seat, token in enumerate(made.tokens)
            if client.get_match(made.match.id, token=token).match.legal_moves
        )
        player.sit(made, seat)
        token, tapped = made.tokens[seat], 0
        while tapped < 2:
            match = client.get_match(made.match.id, token=token, with_scene=True).match
            if match.HasField("outcome") or not match.to_move:
                break
            if not match.legal_moves:
                other = made.tokens[match.to_move[0]]
                move = client.suggest_move(match.id, bot="random", token=other).move
                client.make_move(match.id, move, token=other)
                continue
            shows(player, match)
            if not player.page.locator("turnhall-board").evaluate(CONTROLS_IN_VIEW):
                too_tall.add(game.id)
            assert not player.scrolls_sideways(), game.id
            notation = match.legal_moves[len(match.legal_moves) // 2].notation
            make_move(player, match, notation)
            heard = [event.notation for event in moved_on(client, match, token).events]
            assert notation in heard, game.id
            tapped += 1
        assert tapped > 0, game.id
    assert too_tall == set()


def test_the_page_asks_only_for_the_scenes_that_are_looked_at(visit, played, tmp_path):
    drawings = tmp_path / "drawings"
    made = played("stones", ["0", "1", "2"], options={"notes": str(drawings)})
    bob = visit().sit(made, 1)
    expect(bob.board.locator(".piece img")).to_have_count(3)
    assert drawings.read_text().split() == ["1"]

    bob.press(bob.moves.get_by_role("listitem").nth(1).get_by_role("button"))
    expect(bob.board.locator(".piece img")).to_have_count(1)
    expect(bob.board.locator("[data-target]")).to_have_count(0)
    assert drawings.read_text().split() == ["1", "1"]


def test_a_scene_that_fails_leaves_the_text_board_and_buttons(visit, played):
    ann = visit().sit(played("stones", options={"flaw": "raise"}), 0)
    expect(ann.page.get_by_role("region", name="The board")).to_contain_text("cells")
    ann.press(ann.legal_move("2"))
    ann.sees_moves(1)


@pytest.mark.parametrize(("game", "prefix"), [("matchsticks", "Take "), ("broken-matchsticks", "")])
def test_a_plugins_own_element_is_used_unless_it_is_broken(visit, played, game, prefix):
    people = visit().sit(played(game), 0, 1)
    people.click(f"{prefix}2")
    people.sees("Bob to move")
    people.click(f"{prefix}1")
    people.sees("Bob wins")
    expect(people.page.locator("turnhall-board")).to_have_count(0 if prefix else 1)
