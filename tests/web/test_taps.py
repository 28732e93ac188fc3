"""One gesture is one action, and no control is live in the moment when it comes under a finger."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import DECK, OPEN, PHONE, middle
from turnhall import bot


@pytest.fixture
def revision(client):
    """Ask the server how many changes the match on a visitor's page has had."""
    return lambda visitor: client.get_match(visitor.match_id).match.revision


def test_a_double_tap_on_a_way_to_tip_plays_no_effect(visit, played, revision):
    ann = visit(**PHONE).sit(played("planet-blue", players=["Ann"], options={"deck": DECK}), 0)
    ann.press(ann.card("b1"))
    way = ann.page.get_by_role("button", name="Green to the right")
    way.scroll_into_view_if_needed()
    spot = middle(way)
    ann.double_tap(way)
    ann.sees_moves(1)
    assert revision(ann) == 2

    ann.tap(spot)
    ann.sees_moves(2)


def test_a_double_tap_seals_one_bid(visit, played, client, openspiel):
    made = played("openspiel-goofspiel", players=["Ann", bot("random")])
    ann = visit(**PHONE).sit(made, 0)
    ann.sees_moves(1)
    ann.double_tap(ann.board.locator("[data-target]").nth(3))
    ann.sees_moves(3)
    assert len(client.get_match(made.match.id, token=made.tokens[0]).match.legal_moves) == 12


def test_a_double_tap_takes_back_one_turn(visit, played):
    people = visit(**PHONE).sit(played("starslide", ["place 1-4", "place 2-5"]), 0, 1)
    people.double_tap(people.button("Take back"))
    people.sees("Bob to move")
    expect(people.moves.locator("s")).to_have_text(["place 2-5"])


def test_a_double_tap_seats_one_bot(visit, revision):
    fields = {"Number of players": ["3"], "Orange": OPEN, "Green": OPEN, "List in the hall": True}
    ann = visit(**PHONE).set_up("starslide", fields)
    ann.double_tap(ann.button("Seat bot"))
    ann.sees("Waiting for 1 more player")
    assert revision(ann) == 2


def test_a_double_tap_on_rematch_does_not_leave_the_match(visit, played, client):
    made = played("starslide")
    client.resign(made.match.id, token=made.tokens[0])
    ann = visit(**PHONE).sit(made, 0)
    ann.double_tap(ann.button("Rematch"))
    expect(ann.status).to_contain_text("Ann proposes a rematch")
    assert ann.match_id == made.match.id


def test_two_quick_taps_on_different_spaces_are_one_move(visit, played):
    ann = visit(**PHONE).sit(played("starslide"), 0)
    ann.look()
    ann.tap(middle(ann.space(2)), middle(ann.space(9)))
    expect(ann.moves).to_contain_text("place 2-9")


def test_steps_through_the_moves_may_follow_each_other_quickly(visit, played):
    ann = visit(**PHONE).sit(played("starslide", ["place 1-4", "place 2-5", "place 3-6"]), 0)
    ann.double_tap(ann.button("Step back"))
    expect(ann.moves.locator("[aria-current=true]")).to_contain_text("place 1-4")


def test_an_offer_leaves_the_board_alone_and_is_not_live_at_once(visit, played, client, revision):
    made = played("starslide")
    ann = visit(**PHONE).control_time().sit(made, 0)
    star = ann.page.locator(".star")
    before = star.bounding_box()
    ann.look()
    ann.hold_time()

    client.make_offer(made.match.id, "draw", token=made.tokens[1])
    accept = ann.button("Accept")
    box = accept.bounding_box()
    assert star.bounding_box() == before
    assert box["y"] + box["height"] <= before["y"]
    ann.page.clock.run_for(150)
    ann.page.touchscreen.tap(**middle(accept))
    ann.page.clock.resume()
    ann.look()
    assert revision(ann) == 2

    ann.page.touchscreen.tap(**middle(accept))
    ann.sees("A draw")


def test_a_double_click_or_a_held_key_is_one_action(visit, played):
    moves = ["place 1-4", "place 2-5", "place 3-6"]
    people = visit().sit(played("starslide", moves), 0, 1)
    people.button("Take back").dblclick(delay=40)
    people.look()
    expect(people.moves.locator("s")).to_have_count(1)

    people.button("Take back").focus()
    for _ in range(3):
        people.page.keyboard.down("Enter")
        people.page.wait_for_timeout(250)
        people.look()
    expect(people.moves.locator("s")).to_have_count(2)
