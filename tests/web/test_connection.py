"""The page when the network or the server fails."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.clients.proxy import Proxy
from tests.support.server import eventually
from tests.web.visitor import PHONE, middle
from turnhall import Client, OfferKind, bank

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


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
        bob.control_time()
    ann.slide("place 1-4")
    ann.sees("Bob to move")
    bob.page.clock.fast_forward(5000)
    bob.sees("Your turn")


def test_a_move_on_its_way_is_shown_and_locks_the_board(visit, played):
    ann = visit(**PHONE).sit(played("starslide"), 0)
    ann.look()
    ann.page.context.set_offline(True)
    ann.slide("place 2-9")
    expect(ann.status).to_contain_text("Sending “place 2-9”")
    expect(ann.page.locator("line.advised")).to_have_count(1)
    for space in 10, 4:
        expect(ann.space(space)).to_be_disabled()
        ann.page.touchscreen.tap(**middle(ann.space(space)))
    expect(ann.page.locator(".space.picked")).to_have_count(0)

    ann.page.context.set_offline(False)
    ann.sees("Bob to move")
    ann.sees_moves(1)
    expect(ann.status).not_to_contain_text("Sending")


def test_losing_the_connection_does_not_move_the_board(visit, played, client):
    made = played("starslide")
    client.make_offer(made.match.id, OfferKind.OFFER_KIND_DRAW, token=made.tokens[1])
    ann = visit(**PHONE).sit(made, 0)
    expect(ann.button("Accept")).to_be_visible()
    before = ann.space(9).bounding_box()
    ann.page.context.set_offline(True)
    expect(ann.status).to_contain_text("Connection lost")
    assert ann.space(9).bounding_box() == before


def test_a_move_that_never_arrives_is_reported_and_can_be_played_again(visit, played):
    ann = visit(**PHONE).control_time().sit(played("starslide"), 0)
    ann.page.context.set_offline(True)
    ann.slide("place 2-9")
    expect(ann.status).to_contain_text("Sending")
    ann.page.clock.fast_forward(30_000)
    expect(ann.alert).to_contain_text("The server never confirmed “place 2-9”")

    ann.page.context.set_offline(False)
    expect(ann.status).not_to_contain_text("Connection lost")
    expect(ann.alert).to_contain_text("never confirmed")
    ann.slide("place 2-9")
    ann.sees_moves(1)
    expect(ann.alert).to_be_empty()


@pytest.fixture
def proxy(server):
    started = Proxy(server.http_url)
    yield started
    started.stop()


def time_passer(visitor):
    """Return a function that lets time pass on the page, and none while a check is under way."""
    page, checks = visitor.page, set()
    page.on("request", lambda request: "ListUpdates" in request.url and checks.add(request))
    for ending in "requestfinished", "requestfailed":
        page.on(ending, lambda request: checks.discard(request))

    def answered():
        page.wait_for_timeout(20)
        return not checks

    def let_pass(seconds):
        for _ in range(seconds * 2):
            eventually(answered)
            page.clock.run_for(500)
        eventually(answered)

    return let_pass


def test_with_a_clock_a_silent_stream_hides_no_move_for_five_seconds(visit, played, client):
    made = played("starslide", clock=bank(600))
    bob = visit().control_time()
    let_pass = time_passer(bob)
    bob.page.route("**/WatchMatch", lambda route: None)
    bob.sit(made, 1).hold_time()
    let_pass(1)
    client.make_move(made.match.id, "place 1-4", token=made.tokens[0])
    let_pass(4)
    bob.sees("Your turn")
    # The first may have been luck, by coming just before a check.
    client.make_offer(made.match.id, "draw", token=made.tokens[0])
    let_pass(4)
    expect(bob.status).to_contain_text("Ann proposes a draw")


def test_with_a_clock_a_silent_network_is_noticed_in_five_seconds(visit, played, proxy):
    bob = visit(SimpleNamespace(http_url=proxy.address)).control_time()
    let_pass = time_passer(bob)
    bob.sit(played("starslide", clock=bank(600)), 1).hold_time()
    let_pass(1)
    expect(bob.status).not_to_contain_text("Connection lost")
    proxy.go_silent()
    # A new connection would get through, so the page must not be given time to try again.
    for _ in range(10):
        if "Connection lost" not in bob.status.inner_text():
            bob.page.clock.run_for(500)
    expect(bob.status).to_contain_text("Connection lost")


def test_clocks_stand_still_while_the_server_is_away(visit, start_server):
    server = start_server()
    with Client(server.address) as client:
        made = client.create_match("starslide", ["Ann", "Bob"], clock=bank(600))
    ann = visit(server).control_time().sit(made, 0)
    clock = ann.page.get_by_role("timer").first
    server.kill()
    expect(clock).to_contain_text("?")
    last_known = clock.inner_text()
    ann.page.clock.run_for(3000)
    expect(clock).to_have_text(last_known)
    assert last_known.startswith(("9:", "10:"))


def test_the_hall_says_that_the_server_is_away_and_no_button_acts_later(visit, start_server):
    server = start_server()
    ann = visit(server, **PHONE)
    ann.button("Play a bot").wait_for()
    server.kill()
    notice = ann.page.get_by_text("Connection lost")
    ann.click("Play a bot")
    expect(ann.alert).to_have_text("The server cannot be reached.", timeout=20_000)
    expect(ann.alert).to_be_in_viewport(ratio=1)
    expect(notice).to_be_in_viewport(ratio=1)

    server.start()
    expect(notice).to_have_count(0)
    expect(ann.alert).to_be_empty()
    assert ann.match_id is None
