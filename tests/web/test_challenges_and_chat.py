"""What guests do with each other: challenges, presence, chat and blocks."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.calls import Calls
from tests.web.test_bad_input import NAME, assert_unharmed
from tests.web.visitor import OPEN, PHONE
from turnhall import Client, Player, ResourceExhausted


def challenge(by, rival):
    seats = [Player(user_id=each.user.id) for each in (by, rival)]
    return by.client.create_match("starslide", seats).match.id


def test_a_challenge_by_link_is_withdrawn_sent_again_and_accepted(visit, new_guest):
    guest = new_guest("Bob")
    bob = visit(**PHONE).become(guest).open("#/profile")
    link = bob.link("Your challenge link")
    bob.open("#/")
    ann = visit().open(link)
    ann.page.get_by_label("Your name").fill("Ann")
    ann.double_tap(ann.button("Send the challenge"))
    ann.sees("Waiting for Bob to accept")
    expect(ann.players).to_contain_text("reserved")
    expect(ann.page.get_by_role("timer", name="Lapses in")).to_have_text(re.compile("^[67]d"))
    expect(bob.own_matches).to_contain_text(["Ann challenges you"])
    assert len(guest.client.list_matches(mine=True).matches) == 1
    assert not bob.scrolls_sideways()
    ann.click("Withdraw the challenge")
    expect(bob.own_matches).to_contain_text(["Ann withdrew from the challenge"])

    ann.press(ann.page.get_by_role("link", name="Review"))
    ann.click("Challenge or block Bob")
    ann.press(ann.dialog.get_by_role("link", name="Challenge"))
    ann.page.get_by_label("Your seat").select_option(index=2)
    ann.click("Send the challenge")
    bob.click("Accept")
    bob.sees("Your turn")
    expect(ann.players.get_by_role("img", name="here")).to_be_visible()
    bob.open("#/")
    expect(ann.players.get_by_role("img", name="away")).to_be_visible()


def test_a_challenge_is_declined_and_its_sender_blocked_and_unblocked(visit, new_guest):
    pest, guest = new_guest("Pest"), new_guest("Bob")
    bob = visit().become(guest)
    challenge(pest, guest)
    bob.click("Decline")
    expect(bob.own_matches).to_contain_text(["Bob declined the challenge"])

    second = challenge(pest, guest)
    pest.client.say(second, "Play me!")
    bob.press(bob.page.get_by_role("link", name="A challenge"))
    bob.sees("Pest challenges you")
    expect(bob.messages).to_have_text(["Pest Play me!"])
    bob.press(bob.chat.get_by_role("button", name="Pest"))
    bob.confirm("Block")
    expect(bob.status).to_contain_text("Bob declined the challenge")
    expect(bob.messages).to_have_count(0)

    blocked = bob.open("#/profile").page.get_by_role("region", name="Blocked players")
    expect(blocked).to_contain_text("Pest")
    bob.click("Unblock")
    expect(blocked).to_have_count(0)
    assert guest.client.get_user().user.blocked_user_ids == []


def test_chat_stays_text_is_marked_unread_and_keeps_spectators_apart(visit, played, client):
    made = played("starslide")
    ann = visit(**PHONE)
    calls = Calls(ann.page)
    ann.page.reload()
    ann.sit(made, 0)
    watcher = visit().open(f"#/match/{made.match.id}")
    expect(watcher.chat).to_contain_text("The players do not see what spectators say")
    watcher.say("Play 1-4")
    expect(watcher.messages).to_contain_text(["watching Play 1-4"])

    client.say(made.match.id, NAME, token=made.tokens[1])
    unread = ann.button("Chat, 1 unread message")
    expect(unread).to_be_in_viewport(ratio=1)
    ann.press(unread)
    expect(ann.messages).to_have_text([f"Bob {NAME}"])
    expect(ann.button("Chat")).to_have_count(1)
    assert_unharmed(ann)

    ann.say("x" * 503)
    expect(ann.chat).to_contain_text("at most 500 characters. This one has 3 too many")

    calls.lose_answer("Say")
    ann.say("Hello")
    expect(ann.chat).to_contain_text("The server cannot be reached")
    ann.click("Send the message")
    expect(ann.chat.get_by_label("Chat message")).to_have_value("")
    said = client.list_messages(made.match.id, token=made.tokens[1]).messages
    assert [message.text for message in said] == [NAME, "Hello"]

    ann.page.context.set_offline(True)
    ann.say("Still there?")
    expect(ann.chat).to_contain_text("The server cannot be reached", timeout=20_000)
    expect(ann.page.get_by_text("Connection lost")).to_be_visible()
    ann.page.context.set_offline(False)
    expect(ann.chat).not_to_contain_text("The server cannot be reached")
    expect(ann.chat.get_by_label("Chat message")).to_have_value("Still there?")


def test_writing_too_fast_is_explained_and_the_message_is_kept(visit, start_server):
    server = start_server(env={"TURNHALL_RATE_LIMITS": "on"})
    with Client(server.address, retry_for=0) as client:
        made = client.create_match("starslide", ["Ann", "Bob"])

        def write_until_refused():
            with pytest.raises(ResourceExhausted):
                [client.say(made.match.id, "Hi", token=made.tokens[0]) for _ in range(200)]

        ann = visit(server)
        calls = Calls(ann.page)
        calls.precede("Say", write_until_refused)
        ann.page.reload()
        ann.sit(made, 0)
        calls.wait_until(lambda: calls.under_way("WatchMatch"))
        ann.say("One more")
        expect(ann.chat).to_contain_text("You are writing too fast")
    expect(ann.chat.get_by_label("Chat message")).to_have_value("One more")


def test_a_table_can_do_without_chat_and_takebacks(visit, client):
    fields = {"Orange": OPEN, "List in the hall": True}
    ann = visit().set_up("starslide", fields | {"Allow chat": False, "Allow takebacks": False})
    settings = client.join_match(ann.match_id, "Bob").match.settings
    assert settings.no_chat
    assert settings.no_takebacks
    expect(ann.button("Resign")).to_be_visible()
    expect(ann.button("Take back")).to_have_count(0)
    expect(ann.chat).to_have_count(0)
