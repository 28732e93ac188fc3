import re

from playwright.sync_api import expect

from tests.web.visitor import OPEN, PHONE
from turnhall import Client, Settings, per_move


def test_two_browsers_meet_by_quick_match_play_on_a_clock_and_agree_a_rematch(visit):
    ann, bob = visit(), visit()
    for visitor, name in (ann, "Ann"), (bob, "Bob"):
        visitor.page.get_by_label("Your name").fill(name)
        visitor.click("Quick match")
        visitor.headline.wait_for()
    ann.sees("Your turn")
    bob.sees("Ann to move")
    expect(bob.players.get_by_role("timer")).to_have_text([re.compile(r"^4:\d\d$"), "5:00"])
    expect(ann.button("Hint")).to_have_count(0)
    expect(bob.status).to_contain_text(re.compile(r"A first move is due in [01]:\d\d"))
    countdown = ann.status.get_by_role("timer", name="Lapses in")
    expect(countdown).to_have_count(1)
    ann.click("Offer draw")
    bob.click("Decline")
    expect(ann.status).to_contain_text("Bob declined the draw")
    expect(countdown).to_have_text([re.compile(r"^[01]:\d\d$")])

    ann.slide("place 1-4")
    bob.slide("place 2-5")
    ann.sees_moves(2)
    expect(ann.status).not_to_contain_text("first move")
    ann.click("Resign")
    ann.dialog.get_by_role("button", name="Resign").click()
    bob.sees("You win")

    first = ann.page.url
    ann.click("Rematch")
    expect(bob.status.get_by_role("timer", name="Lapses in")).to_be_visible()
    ann.click("Withdraw")
    expect(bob.status).to_contain_text("Ann withdrew the proposal of a rematch")
    bob.click("Rematch")
    ann.click("Accept")
    bob.sees("Your turn")
    ann.sees("Bob to move")
    assert ann.page.url == bob.page.url != first
    bob.slide("place 3-6")
    ann.sees_moves(1)


def test_a_timeout_ends_the_game_on_the_page(visit, server):
    ann = visit()
    with Client(server.address) as client:
        made = client.create_match("starslide", ["Bob", None], clock=per_move(1))
    ann.join(f"#/match/{made.match.id}", "Ann")
    ann.sees("You win")
    expect(ann.page.locator(".status")).to_contain_text("Bob ran out of time")


def test_a_listed_table_is_joined_from_the_hall_and_can_be_left(visit):
    fields = {"Number of players": ["3"], "Orange": OPEN, "Green": OPEN, "List in the hall": True}
    ann = visit().set_up("starslide", {"Your name": "Lister"} | fields)
    bob = visit()
    row = bob.page.get_by_role("region", name="Open tables").get_by_role("listitem")
    row.filter(has_text="Lister").get_by_role("button", name="Join").click()
    ann.sees("Waiting for 1 more player")

    bob.click("Leave the table")
    ann.sees("Waiting for 2 more players")
    ann.click("Leave the table")
    expect(ann.page.get_by_role("region", name="Your games")).to_contain_text("Game over")


def test_the_host_fills_a_seat_with_a_bot_and_aborts(visit):
    ann = visit()
    ann.click("Invite a friend")
    ann.page.get_by_label("Or fill a seat with a bot").select_option("random")
    ann.click("Seat bot")
    ann.sees("Your turn")
    expect(ann.players).to_contain_text("Bot 1 (random)")
    ann.click("Abort the match")
    ann.click("Abort")
    ann.sees("Game over")


def test_only_the_invite_link_gives_a_seat_and_only_once(visit):
    ann = visit()
    ann.click("Invite a friend")
    invite = ann.link("Invite link for Orange")
    bob = visit().open(ann.link("Spectator link"))
    expect(bob.page.get_by_text("kept for those invited")).to_be_visible()

    bob.open(f"{invite}x").click("Take a seat")
    expect(bob.alert).to_contain_text("needs an invite link of its own")
    bob.join(invite, "Bob")
    assert bob.page.url == ann.page.url
    expect(visit().open(invite).page.get_by_text("seat has been taken")).to_be_visible()


def test_a_private_match_admits_the_invited_and_no_spectator(pair, visit):
    ann, bob = pair({"Allow spectators": False})
    bob.sees("Ann to move")
    stranger = visit().open(ann.page.url)
    expect(stranger.page.get_by_text("only its players may see it")).to_be_visible()


def test_a_lobby_that_needs_the_operator_key_says_so_and_invite_links_still_work(
    visit, start_server
):
    key = "a-long-and-secret-operator-key-for-tests"
    server = start_server("--operator-key", key)
    with Client(server.address, operator_key=key) as app:
        made = app.create_match("starslide", [None, "Bob"], settings=Settings(invite_only=True))

    ann = visit(server)
    expect(ann.page.get_by_text("only its own app can open tables")).to_be_visible()
    expect(ann.button("Play a bot")).to_have_count(0)
    ann.open("#/new/starslide").click("Start the game")
    expect(ann.alert).to_contain_text("only its own app can open tables")

    ann.join(f"#/match/{made.match.id}/invite/{made.invite_codes[0]}", "Ann")
    ann.slide("place 1-4")
    ann.sees("Bob to move")
    ann.say("No guest is needed")
    expect(ann.messages).to_have_text(["Ann No guest is needed"])
    assert ann.account is None


def test_a_listed_table_has_open_seats_by_default_and_its_spectator_link_offers_none(visit):
    ann = visit(**PHONE).set_up("starslide", {"List in the hall": True})
    ann.sees("Waiting for 1 more player")
    watcher = visit().open(ann.link("Spectator link"))
    expect(watcher.page.get_by_text("You are watching")).to_be_visible()
    expect(watcher.button("Take a seat")).to_have_count(0)
    visit().join(ann.link("Invite link"), "Bob")
    ann.sees("Your turn")


def test_a_quick_match_says_what_it_cannot_do_and_does_not_start(visit):
    ann = visit(**PHONE).open("#/new/starslide")
    ann.page.get_by_label("Allow spectators").uncheck()
    ann.click("Quick match")
    expect(ann.alert).to_contain_text("A quick match cannot keep spectators out")
    expect(ann.alert).to_be_in_viewport(ratio=1)
    ann.click("Start the game")
    ann.sees("Your turn")
    expect(ann.page.get_by_label("Spectator link")).to_have_count(0)


def test_an_invite_says_that_it_is_used_or_that_its_table_was_cancelled(visit, played, client):
    made = played("starslide", players=["Ann", None, None], settings=Settings(invite_only=True))
    used, unused = (f"#/match/{made.match.id}/invite/{code}" for code in made.invite_codes[1:])
    client.join_match(made.match.id, "Bob", invite_code=made.invite_codes[1])
    late = visit().open(used)
    expect(late.page.get_by_text("seat has been taken")).to_be_visible()
    expect(late.button("Take a seat")).to_have_count(0)
    expect(late.open(unused).button("Take a seat")).to_be_visible()
    assert client.get_match(made.match.id).match.revision == 2, "looking took no seat"

    client.abort_match(made.match.id, token=made.host_token)
    expect(late.page.get_by_text("This table was cancelled")).to_be_visible()
    expect(late.page.get_by_text("has been taken")).to_have_count(0)


def test_a_private_matchs_used_invite_is_not_offered(visit, played, client):
    settings = Settings(invite_only=True, no_spectators=True)
    made = played("starslide", players=["Ann", None], settings=settings)
    client.join_match(made.match.id, "Bob", invite_code=made.invite_codes[1])
    late = visit().open(f"#/match/{made.match.id}/invite/{made.invite_codes[1]}")
    expect(late.page.get_by_text("seat has been taken")).to_be_visible()
    expect(late.button("Take a seat")).to_have_count(0)


def test_a_host_who_opens_their_own_invite_is_told_to_send_it_on(visit):
    ann = visit()
    ann.click("Invite a friend")
    invite = ann.link("Invite link for Orange")
    expect(ann.open(invite).page.get_by_text("This invite is for someone else")).to_be_visible()
    expect(ann.button("Take a seat")).to_have_count(0)
    visit().join(invite, "Bob")
    ann.sees("Your turn")
