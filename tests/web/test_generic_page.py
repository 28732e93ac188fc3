import pytest
from playwright.sync_api import expect

from tests.web.visitor import HERE

pytest.importorskip("pyspiel", reason="install the openspiel extra")


def test_a_game_is_found_on_the_shelf_and_played_against_a_bot(visit):
    ann = visit()
    ann.page.get_by_label("Find a game").fill("connect f")
    shelf = ann.page.get_by_role("region", name="More games").get_by_role("link")
    expect(shelf).to_have_count(1)
    shelf.scroll_into_view_if_needed()
    expect(shelf.locator(".place")).to_have_count(6 * 7)
    shelf.click()
    ann.click("Start the game")

    expect(ann.board.locator(".piece")).to_have_count(0)
    ann.press(ann.board.locator("[data-target]").first)
    ann.sees_moves(2)
    expect(ann.board.locator(".piece")).to_have_count(2)


def test_a_typed_move_is_played_and_a_wrong_one_is_refused_in_a_sentence(visit):
    people = visit().set_up("openspiel-chess", {"White": HERE})
    box = people.page.get_by_label("Type a move")
    people.type_move("e9")
    expect(people.alert).to_contain_text("That is no move of Chess.")
    expect(box).to_have_value("e9")

    for number, move in enumerate(["f3", "e5", "g4", "Qh4#"], start=1):
        box.fill(move)
        box.press("Enter")
        people.sees_moves(number)
    expect(people.headline).to_contain_text("wins")
    expect(people.alert).to_be_empty()


def test_the_search_forgives_spaces_and_hyphens_and_finds_featured_games(visit):
    ann = visit()
    found = ann.page.get_by_role("region", name="More games").locator("strong")
    for typed, titles in [
        ("tic tac", ["Tic-tac-toe", "Ultimate Tic-tac-toe"]),
        ("ULTIMATE tictactoe", ["Ultimate Tic-tac-toe"]),
        ("star slide", ["StarSlide"]),
    ]:
        ann.page.get_by_label("Find a game").fill(typed)
        expect(found).to_contain_text(titles)
        expect(found.filter(has_text="Chess")).to_have_count(0)
