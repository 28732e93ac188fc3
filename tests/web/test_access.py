"""The page by keyboard alone, with a screen reader and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import DECK, PHONE

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 640}}
CUT_OFF = """dialog => [dialog, ...dialog.querySelectorAll(".scrolls")]
    .filter(box => box.scrollWidth > box.clientWidth).map(box => box.textContent)"""


def tab_to(visitor, target):
    target.wait_for()
    for _ in range(30):
        if target.evaluate("element => element === document.activeElement"):
            return
        visitor.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reached {target}")


def press(visitor, *keys):
    visitor.look()
    for key in keys:
        visitor.page.keyboard.press(key)


def test_starslide_is_played_by_keyboard_alone_and_announced(visit):
    ann = visit()
    tab_to(ann, ann.button("Share a screen"))
    press(ann, "Enter")
    tab_to(ann, ann.space(1))
    press(ann, "Enter", "Escape", "ArrowLeft", "Space", *["ArrowRight"] * 3)
    expect(ann.space(3)).to_have_accessible_name(
        "Space 3: empty, move here, open lines to 6 13 9 10"
    )
    press(ann, "Enter")

    expect(ann.log).to_contain_text("Blue places a piece on 13 and slides it to 3.")
    expect(ann.log).to_contain_text("Player 2 to move")
    expect(ann.space(3)).to_be_focused()
    tab_to(ann, ann.button("Step back"))
    press(ann, "Enter")
    ann.sees("Looking back")


def test_planet_blue_is_played_by_keyboard_alone_and_never_drops_the_focus(visit):
    ann = visit().set_up("planet-blue", {"Deck": DECK})
    tab_to(ann, ann.card("a1"))
    press(ann, "ArrowRight", "ArrowRight", "Enter", "Tab", "Enter")
    expect(ann.moves).to_contain_text("tip c1 left")
    tab_to(ann, ann.page.locator('[data-move="right climate"]'))
    press(ann, "Enter")
    ann.sees_moves(2)

    for made in range(3, 8):
        expect(ann.page.locator(".planet-blue :focus")).to_have_count(1)
        if ann.page.locator(".strata :focus").count():
            break
        press(ann, "Enter")
        ann.sees_moves(made)
    expect(ann.page.locator(".strata :focus")).to_have_count(1)


def test_no_page_scrolls_sideways_on_a_small_phone(visit):
    ann = visit(**SMALL_PHONE)
    ann.page.get_by_label("Your name").fill("W" * 64)
    ann.button("Invite a friend").tap()
    ann.sees("Waiting for 1 more player")
    assert not ann.scrolls_sideways()

    ann.button("Seat bot").tap()
    ann.sees("Your turn")
    ann.space(1).tap()
    ann.space(4).tap()
    ann.sees_moves(2)
    ann.click("Resign")
    ann.dialog.get_by_role("button", name="Resign").tap()
    expect(ann.headline).to_contain_text("wins")
    assert not ann.scrolls_sideways()

    ann.open("#/new/starslide").button("Start the game").wait_for()
    assert not ann.scrolls_sideways()

    ann.set_up("planet-blue", {"Deck": DECK}).play_card("tip c1 left")
    ann.sees_moves(1)
    assert not ann.scrolls_sideways()
    ann.click("Rules")
    assert ann.dialog.evaluate("box => box.scrollWidth <= box.clientWidth")

    ann.open("#/").page.get_by_role("link", name="Review").wait_for()
    assert not ann.scrolls_sideways()


def test_the_theme_follows_the_system_until_it_is_switched(visit):
    def lightness(visitor):
        colour = visitor.page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
        return int(colour.removeprefix("rgb(").partition(",")[0])

    ann = visit(color_scheme="dark")
    assert lightness(ann) < 64
    ann.click("Switch light and dark")
    ann.page.reload()
    assert lightness(ann) > 192


@pytest.mark.parametrize(("game", "words"), [("starslide", "block"), ("planet-blue", "Oasis")])
def test_a_phone_shows_the_whole_width_of_the_guide_and_the_rules(visit, game, words):
    ann = visit(**PHONE).open(f"#/new/{game}")
    ann.click("How to play")
    expect(ann.dialog).to_contain_text("Tap")
    expect(ann.dialog).to_contain_text(words, ignore_case=True)
    assert ann.dialog.locator("figure svg").count() >= 4
    assert ann.dialog.evaluate(CUT_OFF) == []

    ann.click("Close")
    ann.click("Rules")
    expect(ann.dialog.locator("pre")).to_have_count(1)
    assert ann.dialog.evaluate(CUT_OFF) == []
