"""The page when the network or the server fails."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.clients.proxy import Proxy
from tests.support.server import eventually
from tests.web.calls import Calls
from tests.web.visitor import PHONE, Visitor, middle
from turnhall import Client, OfferKind, Player, bank

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
FOLLOW = """async seats => {
    const hall = new (await import("./turnhall.js")).Client(location.origin);
    const watches = seats.map(([id]) => hall.watchMatch(id));
    await Promise.all(watches.map(watch => watch.next()));
    await Promise.all(seats.map(([id, token]) => hall.makeMove(id, "place 1-4", { token })));
    return Promise.all(watches.map(async watch => (await watch.next()).value.match.revision));
}"""


def is_watched(client, made):
    return client.get_match(made.match.id, with_presence=True).presence.seats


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


def test_a_page_follows_and_plays_forty_matches_on_one_connection(visit, played):
    made = [played("starslide") for _ in range(40)]
    page, opened = visit().page, []
    page.get_by_role("button", name="Play a bot").wait_for()
    page.on("websocket", lambda socket: opened.append("WebSocket"))
    page.on(
        "request",
        lambda request: request.url.endswith(("Match", "Move")) and opened.append(request.url),
    )
    assert page.evaluate(FOLLOW, [(each.match.id, each.tokens[0]) for each in made]) == [2] * 40
    assert opened == ["WebSocket"]


def test_eight_hidden_tabs_each_stay_at_their_match_and_hear_of_their_turn(visit, played, client):
    first = visit().control_time()
    made = [played("starslide") for _ in range(8)]
    tabs = [first, *(Visitor(first.page.context.new_page(), first.home).open() for _ in made[1:])]
    for tab, each in zip(tabs, made, strict=True):
        tab.sit(each, 1).page.evaluate(HIDE, True)
    eventually(lambda: all(is_watched(client, each) for each in made))
    first.page.clock.fast_forward(11_000)
    # From here on no tab makes a check, so only a watch can bring news.
    first.hold_time()
    for tab, each in zip(tabs, made, strict=True):
        client.make_move(each.match.id, "place 1-4", token=each.tokens[0])
        tab.sees("Your turn")


def test_a_match_its_chat_and_the_feed_share_the_tab_s_one_connection(visit, new_guest):
    guest, ann, opened = new_guest("Ann"), visit(), []
    seats = [Player(user_id=guest.user.id), "Bob"]
    made = guest.client.create_match("starslide", seats)
    ann.page.on("websocket", lambda socket: opened.append("WebSocket"))
    ann.become(guest).open(f"#/match/{made.match.id}")
    eventually(lambda: is_watched(guest.client, made))
    ann.sees("Your turn")
    ann.page.on("request", lambda request: request.method == "POST" and opened.append(request.url))
    ann.slide("place 1-4")
    ann.sees("Bob to move")
    ann.say("Your move")
    expect(ann.messages).to_have_count(1)
    guest.client.create_match("starslide", seats, clock=bank(600))
    expect(ann.page.get_by_role("banner")).to_contain_text("Your turn")
    assert opened == ["WebSocket"]


def test_the_page_plays_where_a_proxy_refuses_its_websocket(visit, server, new_guest):
    guest, proxy = new_guest("Ann"), Proxy(server.http_url, refuses_multiplex=True)
    seats = [Player(user_id=guest.user.id), "Bob"]
    made = guest.client.create_match("starslide", seats)
    with ExitStack() as stack:
        stack.callback(proxy.stop)
        ann = visit(SimpleNamespace(http_url=proxy.address))
        calls = Calls(ann.page)
        ann.become(guest).open(f"#/match/{made.match.id}").slide("place 1-4")
        ann.sees("Bob to move")
        guest.client.make_move(made.match.id, "place 2-5", token=made.tokens[1])
        ann.sees("Your turn")
        guest.client.create_match("starslide", seats, clock=bank(600))
        expect(ann.page.get_by_role("banner")).to_contain_text("Your turn")
        # A browser has only six connections for all its tabs.
        calls.wait_until(lambda: calls.under_way("WatchMatch"))
        assert not calls.under_way("WatchChanges")
        expect(ann.page.get_by_text("Connection lost")).to_have_count(0)


def test_moves_still_arrive_where_a_proxy_holds_streams_back(pair):
    ann, bob = pair()
    bob.page.add_init_script("delete window.WebSocket")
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


def test_the_notice_of_a_lost_connection_does_not_cover_whose_turn_it_is(visit, played):
    ann = visit(**PHONE).sit(played("starslide"), 0)
    ann.sees("Your turn")
    ann.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    ann.page.context.set_offline(True)
    notice = ann.page.get_by_text("Connection lost")
    expect(notice).to_be_visible()
    above, heading = notice.bounding_box(), ann.headline.bounding_box()
    assert above["y"] + above["height"] <= heading["y"] < 50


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


def time_passer(visitor, calls):
    """Return a function that lets time pass on the page, and none while a check is under way."""

    def answered():
        return not calls.under_way("ListUpdates")

    def let_pass(seconds):
        for _ in range(seconds * 2):
            calls.wait_until(answered)
            visitor.page.clock.run_for(500)
        calls.wait_until(answered)

    return let_pass


def test_with_a_clock_a_silent_stream_hides_no_move_for_five_seconds(visit, played, client):
    made = played("starslide", clock=bank(600))
    bob = visit()
    calls = Calls(bob.page)
    calls.hold("WatchMatch")
    let_pass = time_passer(bob.control_time(), calls)
    bob.sit(made, 1)
    calls.wait_until(lambda: calls.under_way("WatchMatch"))
    bob.hold_time()
    let_pass(1)
    client.make_move(made.match.id, "place 1-4", token=made.tokens[0])
    let_pass(4)
    bob.sees("Your turn")
    # The first may have been luck, by coming just before a check.
    client.make_offer(made.match.id, "draw", token=made.tokens[0])
    let_pass(4)
    expect(bob.status).to_contain_text("Ann proposes a draw")


def test_with_a_clock_a_silent_network_is_noticed_in_five_seconds(visit, played, proxy):
    bob = visit(SimpleNamespace(http_url=proxy.address))
    calls = Calls(bob.page)
    let_pass = time_passer(bob.control_time(), calls)
    bob.sit(played("starslide", clock=bank(600)), 1)
    calls.wait_until(lambda: calls.under_way("WatchMatch"))
    bob.hold_time()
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
