import pytest
from playwright.sync_api import expect

from tests.support.server import eventually
from tests.web.visitor import Visitor
from turnhall import Client

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def occupied(visitor):
    return visitor.page.locator(".star [data-space]").evaluate_all(
        "pieces => pieces.map(piece => Number(piece.dataset.space))"
    )


@pytest.mark.firefox
def test_a_seat_survives_a_reload_and_a_closed_tab(pair):
    ann, bob = pair()
    ann.slide("place 1-4")
    bob.page.reload()
    bob.slide("place 2-5")
    ann.sees_moves(2)

    again = Visitor(ann.page.context.new_page(), ann.home)
    ann.page.close()
    again.open().page.get_by_role("link", name="Resume").click()
    again.slide("place 3-6")
    bob.sees_moves(3)


def test_two_tabs_of_one_browser_can_play_each_other(visit):
    ann = visit()
    ann.click("Invite a friend")
    bob = Visitor(ann.page.context.new_page(), ann.home)
    bob.open(ann.link("Invite link for Orange")).click("Take a seat")
    ann.slide("place 1-4")
    bob.sees("Your turn")
    ann.page.reload()
    expect(ann.headline).to_contain_text("to move")
    expect(ann.page.locator(".space.origin")).to_have_count(0)


def test_the_move_list_steps_back_through_a_takeback(pair):
    ann, bob = pair()
    ann.slide("place 1-4")
    bob.slide("place 2-5")
    bob.sees_moves(2)
    bob.click("Take back")
    ann.click("Accept")
    bob.slide("place 3-6")
    ann.sees_moves(3)

    ann.page.reload()
    expect(ann.moves.locator("s")).to_have_text(["place 2-5"])
    expect(ann.moves.locator(".number")).to_have_text(["1", "2", "2"])
    for pieces in [4], [4, 5], [4], []:
        ann.click("Step back")
        assert occupied(ann) == pieces
    ann.sees("Looking back")
    expect(ann.page.locator(".space.origin")).to_have_count(0)
    ann.click("Back to the present")
    assert occupied(ann) == [4, 6]


def test_a_draw_is_declined_and_later_agreed(pair):
    ann, bob = pair()
    ann.click("Offer draw")
    bob.click("Decline")
    expect(ann.moves).to_contain_text("Bob declined the draw")
    ann.button("Offer draw").press("Enter")
    expect(ann.alert).to_have_text(
        "You have proposed a draw already; make a move before you ask again."
    )

    bob.click("Offer draw")
    ann.click("Accept")
    ann.sees("A draw")
    bob.sees("A draw")


def test_at_one_screen_a_takeback_undoes_the_last_move_and_a_rematch_needs_one_click(visit):
    people = visit()
    people.page.get_by_label("Your name").fill("Ann")
    people.click("Share a screen")
    people.slide("place 1-4")
    people.sees("Player 2 to move")
    people.click("Take back")
    people.sees("Ann to move")
    assert occupied(people) == []

    people.click("Resign")
    people.dialog.get_by_role("button", name="Resign").click()
    people.click("Rematch")
    people.sees("Player 2 to move")


@pytest.mark.firefox
def test_a_lost_connection_is_shown_and_heals_with_no_move_lost(visit, start_server):
    server = start_server()
    ann = visit(server)
    ann.click("Share a screen")
    ann.slide("place 1-4")
    ann.sees("Player 2 to move")

    server.kill()
    notice = ann.page.get_by_text("Connection lost")
    expect(notice).to_be_visible()
    server.start()
    ann.slide("place 2-5")
    ann.sees_moves(2)
    expect(notice).to_have_count(0)
    ann.slide("place 3-6")
    ann.sees_moves(3)


def test_a_long_hidden_tab_drops_its_stream_and_still_hears_of_its_turn(pair):
    ann, bob = pair()
    dropped = []
    bob.page.clock.install()
    bob.page.on("requestfailed", lambda request: dropped.append(request.url))
    with bob.page.expect_request("**/WatchMatch"):
        bob.page.reload()
    dropped.clear()

    def later(condition):
        bob.page.clock.fast_forward(5000)
        return condition()

    bob.page.evaluate(HIDE, True)
    eventually(lambda: later(lambda: any(url.endswith("WatchMatch") for url in dropped)))
    ann.slide("place 1-4")
    eventually(lambda: later(lambda: bob.page.title().startswith("Your turn")))
    with bob.page.expect_request("**/WatchMatch"):
        bob.page.evaluate(HIDE, False)


def test_moves_still_arrive_where_a_proxy_holds_streams_back(pair):
    ann, bob = pair()
    bob.page.route("**/WatchMatch", lambda route: None)
    with bob.page.expect_request("**/WatchMatch"):
        bob.page.reload()
    ann.slide("place 1-4")
    bob.sees("Your turn")


def test_a_player_whose_token_is_replaced_is_told_and_watches_on(pair, server):
    ann, bob = pair()
    with Client(server.address) as client:
        client.replace_token(ann.credentials["id"], 1, token=ann.credentials["hostToken"])
    expect(bob.page.get_by_text("no longer holds its seat")).to_be_visible()
    ann.slide("place 1-4")
    bob.sees("Bob to move")
