"""A visitor becomes a guest, takes their games to another device, and leaves."""

import json

from playwright.sync_api import expect

from tests.support.server import eventually
from tests.web.calls import Calls
from tests.web.test_connection import HIDE
from tests.web.visitor import PHONE, Visitor
from turnhall import Player


def test_two_tabs_that_ask_at_once_are_one_guest_and_a_spectator_is_none(visit, played):
    one = visit().open(f"#/match/{played('starslide').match.id}")
    one.sees("Ann to move")
    assert one.account is None

    held = []
    one.page.context.route("**/CreateGuest", lambda route: held.append(route))
    two = Visitor(one.page.context.new_page(), one.home)
    for tab in one, two:
        # A page that has watched nothing has no WebSocket, so it calls over HTTP.
        tab.open("#/").page.reload()
        tab.click("Play a bot")
    eventually(lambda: one.page.wait_for_timeout(20) or len(held) == 2)
    assert held[0].request.post_data_buffer == held[1].request.post_data_buffer
    for route in held:
        route.continue_()
    for tab in one, two:
        tab.sees("Your turn")
    expect(one.open("#/").own_matches).to_have_count(2)


def test_a_linked_device_plays_on_until_it_is_signed_out(visit, new_guest):
    laptop = visit()
    laptop.click("Invite a friend")
    laptop.sees("Waiting for 1 more player")
    match_id = laptop.match_id
    laptop.click("Seat bot")
    laptop.sees("Your turn")
    laptop.open("#/profile").page.get_by_label("Your name").fill("Ann")
    laptop.click("Save")
    laptop.click("Add a device")
    link = laptop.link("Link for your other device")

    other = new_guest("Other")
    other.client.create_match("starslide", [Player(user_id=other.user.id), None])
    phone = visit(**PHONE).become(other).open(link)
    expect(phone.page.get_by_text("This browser has games as Other")).to_be_visible()
    assert phone.page.url.endswith("#/link")
    assert phone.account["key"] == other.key
    phone.click("Replace the guest")
    expect(phone.page.get_by_label("Your name")).to_have_value("Ann")
    expect(phone.own_matches).to_contain_text(["Your turn"])
    phone.press(phone.page.get_by_role("link", name="Resume"))
    phone.slide("place 1-4")
    phone.sees_moves(2)
    assert phone.match_id == match_id

    second_tab = Visitor(phone.page.context.new_page(), phone.home)
    # This tab never meets the refusal itself.
    Calls(second_tab.page).fail("WatchChanges", "ListChanges", "GetUser")
    second_tab.open("#/leaderboard")
    phone.page.bring_to_front()
    phone.page.locator("footer").last.scroll_into_view_if_needed()
    laptop.click("Sign out other devices")
    laptop.confirm("Sign them out")
    expect(phone.players).not_to_contain_text("you")
    expect(phone.page.get_by_text("has been signed out")).to_be_in_viewport()
    expect(second_tab.page.get_by_text("has been signed out")).to_be_visible()
    expect(phone.open("#/").page.get_by_text("has been signed out")).to_be_visible()
    expect(phone.own_matches).to_have_count(0)
    phone.click("Dismiss the notice")
    expect(second_tab.page.get_by_text("has been signed out")).to_have_count(0)
    expect(phone.open(link).alert).to_contain_text("has been used")
    laptop.open(f"#/match/{match_id}").sees("Your turn")


def test_a_key_that_no_longer_works_is_replaced_at_the_next_press(visit, new_guest):
    guest = new_guest("Ann")
    ann = visit()
    Calls(ann.page).fail("WatchChanges", "ListChanges", "GetUser")
    ann.become(guest)
    guest.client.forget_user()
    ann.click("Play a bot")
    ann.sees("Your turn")
    assert ann.account["id"] != guest.user.id
    # Without GetUser, the page cannot learn that the guest was forgotten.
    expect(ann.page.get_by_text("has been signed out")).to_be_visible()


def test_a_forgotten_player_leaves_no_name_on_any_screen(visit, new_guest):
    zelda, bob = new_guest("Zelda"), new_guest("Bob")
    seats = [Player(user_id=zelda.user.id), Player(user_id=bob.user.id)]
    match_id = zelda.client.create_match("starslide", seats).match.id
    bob.client.join_match(match_id, "")
    zelda.client.make_offer(match_id, "draw")
    zelda.client.say(match_id, "I live at number nine")
    bob.client.say(match_id, "Good luck")
    rival = visit().become(bob).open(f"#/match/{match_id}")
    expect(rival.messages).to_have_count(2)
    expect(rival.moves).to_contain_text("Zelda")

    other_device = visit().become(zelda).open(f"#/match/{match_id}")
    leaver = visit().become(zelda).open("#/profile")
    leaver.click("Forget me")
    leaver.confirm("Forget me")
    expect(leaver.button("Play a bot")).to_be_visible()
    stored = json.dumps(leaver.page.evaluate("({ ...localStorage, ...sessionStorage })"))
    assert not any(each in stored for each in ("Zelda", zelda.key, zelda.user.id))

    expect(other_device.page.get_by_text("has forgotten you")).to_be_visible()
    rival.sees("You win")
    expect(rival.players).to_contain_text("Former player")
    expect(rival.messages).to_have_text(["Bob Good luck"])
    assert "Zelda" not in rival.content()


def test_a_quick_match_finds_its_own_table_and_copes_with_losing_the_seat(visit, start_server):
    ann = visit(start_server("--rankings-need-sign-in"))
    ann.click("Rated match")
    expect(ann.alert).to_contain_text("only for players who have signed in")
    ann.click("Quick match")
    ann.sees("Waiting for 1 more player")
    again = Visitor(ann.page.context.new_page(), ann.home).open()
    again.click("Quick match")
    again.sees("Waiting for 1 more player")
    assert again.match_id == ann.match_id

    again.click("Leave the table")
    expect(ann.page.get_by_text("your seat was given up")).to_be_visible()
    ann.click("Look for a game again")
    expect(ann.players).to_contain_text("you")
    expect(ann.button("Leave the table")).to_be_visible()

    # A hidden tab that gave up its watch would lose the seat.
    calls = Calls(ann.page)
    ann.control_time().sees("Waiting for 1 more player")
    ann.page.evaluate(HIDE, True)
    calls.wait_until(lambda: calls.under_way("WatchMatch"))
    checks = calls.asked.count("ListUpdates")
    ann.page.clock.fast_forward(11_000)
    calls.wait_until(lambda: calls.asked.count("ListUpdates") > checks)
    calls.wait_until(lambda: not calls.under_way("ListUpdates"))
    assert calls.under_way("WatchMatch")
