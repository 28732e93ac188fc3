"""People at one screen, in a game with secrets."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import HERE, PHONE
from turnhall import Settings

LEDUC = "openspiel-leduc-poker"

pytestmark = pytest.mark.usefixtures("openspiel")


def assert_no_secret(people):
    people.look()
    assert "Your card" not in people.content()
    expect(people.board.locator(".band:not(.middle) .card:not(.down)")).to_have_count(0)
    for private in people.moves, people.log:
        expect(private).to_have_count(0)


def test_people_at_one_screen_do_not_see_each_others_cards(visit):
    people = visit().set_up("openspiel-kuhn-poker", {"Your name": "Ann", "Seat 1": HERE})
    people.click("Show my side")
    anns = people.held_board()
    people.page.get_by_role("list", name="Legal moves").get_by_role("button").first.click()

    expect(people.page.get_by_text("Pass the screen to Player 2")).to_be_visible()
    for private in people.board, people.moves, people.log:
        expect(private).to_have_count(0)
    people.click("Show my side")
    assert people.held_board() != anns


def test_the_result_shows_no_card_until_a_player_asks_for_their_own(visit, played, client):
    made = played(LEDUC, ["Raise"], seed="1")
    people = visit(**PHONE).sit(made, 0, 1)
    people.click("Show my side")
    people.press(people.move_button("Fold"))
    for _ in "at the end", "after a reload":
        people.sees("Ann wins")
        assert "bet, fold" in people.held_board()
        assert_no_secret(people)
        people.page.reload()

    for name, token in zip(["Ann", "Bob"], made.tokens, strict=True):
        people.click(f"Show {name}’s side")
        people.button("Hide my side").wait_for()
        assert people.held_board() == client.get_match(made.match.id, token=token).match.board
        people.click("Hide my side")
        assert_no_secret(people)


def test_aborting_from_the_cover_shows_no_card(visit):
    people = visit(**PHONE).set_up(LEDUC, {"Seat 1": HERE, "Allow spectators": False})
    people.click("Abort the match")
    people.confirm("Abort")
    people.sees("Game over")
    assert "Pot" in people.held_board()
    assert_no_secret(people)


def test_a_second_enter_does_not_lift_the_cover_however_late_it_comes(visit, played, openspiel):
    people = visit().sit(played(LEDUC), 0, 1)
    people.click("Show my side")
    people.type_move("Raise")
    expect(people.page.get_by_text("Pass the screen to Bob")).to_be_focused()
    for pause in 150, 600:
        people.page.wait_for_timeout(pause)
        people.page.keyboard.press("Enter")
    assert_no_secret(people)

    people.page.keyboard.press("Tab")
    people.page.keyboard.press("Enter")
    assert "Your card" in people.held_board()


def test_the_cover_is_there_again_when_the_turn_comes_back_unseen(visit, played, client):
    made = played(LEDUC, settings=Settings(no_spectators=True))
    people = visit().sit(made, 0, 1)
    people.click("Show my side")
    people.type_move("Raise")
    expect(people.page.get_by_text("Pass the screen to Bob")).to_be_visible()
    client.make_move(made.match.id, "Raise", token=made.tokens[1])
    expect(people.page.get_by_text("Pass the screen to Ann")).to_be_visible()
    assert_no_secret(people)
