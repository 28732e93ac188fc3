import pytest
from playwright.sync_api import expect

from tests.web.visitor import PLANET_BLUE


def test_a_known_deal_is_won_by_clicking(visit):
    game = PLANET_BLUE["games"][1]
    assert game["result"] == "won 50"
    ann = visit().set_up("planet-blue", {"Deck": game["deck"]})
    for number, move in enumerate(game["moves"], start=1):
        ann.play_card(move)
        ann.sees_moves(number)

    ann.sees("You win")
    expect(ann.page.locator(".gauges .figure")).to_contain_text(["50", "7 of 7"])


@pytest.mark.firefox
def test_a_move_that_loses_is_played_only_after_a_warning(visit):
    ann = visit()
    ann.click("Deal the cards")
    ann.click("End the main phase and lose")
    expect(ann.dialog).to_contain_text("This move loses the game")
    expect(ann.dialog).to_contain_text("The era takes 1 card, and the hand has 0.")
    ann.click("Go back")
    ann.card("a1").click()
    ann.sees("Your turn")
    ann.sees_moves(0)

    ann.click("End the main phase and lose")
    ann.click("Play it anyway")
    ann.sees("Game over")
    ann.click("Play again")
    ann.sees("Your turn")


@pytest.mark.firefox
def test_a_contact_is_put_in_words_and_a_spectator_sees_no_hand(visit):
    ann = visit().set_up("planet-blue", {"Deck": "GGBBGBBBBGGBGBGBBGGGGBGGGGBBBGBGBBBG"})
    ann.play_card("tip c1 left")
    ann.click("Climate Change: draw 1 card to the hand.")
    expect(ann.page.get_by_role("img", name="1 blue card")).to_be_visible()

    watcher = visit().open(ann.link("Spectator link"))
    expect(watcher.page.get_by_role("img", name="1 face-down card")).to_be_visible()
    expect(watcher.page.get_by_role("region", name="Your choices")).to_have_count(0)


def test_a_hint_is_marked_among_the_choices_and_can_be_played(visit):
    ann = visit().set_up("planet-blue", {"Seed": "hint"})
    ann.click("Hint")
    hint = ann.page.locator(".move.hinted").get_attribute("data-move")
    ann.click(f"Play the hint: {hint}")
    ann.sees_moves(1)
    expect(ann.moves).to_contain_text(hint)


def test_a_bot_can_be_watched(visit, start_server):
    # On a server of its own, the bot stops thinking when the test ends.
    ann = visit(start_server())
    ann.click("Watch a bot play")
    expect(ann.moves.locator(".number").nth(1)).to_be_visible()
    expect(ann.page.get_by_role("region", name="Your choices")).to_have_count(0)
