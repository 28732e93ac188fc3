"""The daily deal, rated play, leaderboards and a profile's ratings."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.server import Server, eventually
from tests.web.calls import Calls
from tests.web.visitor import PHONE
from turnhall import Client, Player, Settings
from turnhall.v1.ranking_pb2 import ListRankingsResponse

KEY = "a-long-and-secret-operator-key-for-tests"
MARKUP = "<img src=x>Bob"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Other modules' players stay off these leaderboards."""
    own = Server(tmp_path_factory.mktemp("rankings"), "--operator-key", KEY, "--open-lobby")
    try:
        yield own.start()
    finally:
        own.kill()


@pytest.fixture
def operator(server):
    with Client(server.address, operator_key=KEY) as connected:
        yield connected


def link(visitor, name):
    return visitor.page.get_by_role("link", name=name, exact=True)


def lines(visitor):
    return visitor.page.get_by_role("table", name="Leaderboard").locator("tbody tr")


def beat(winner, loser, game):
    """Play a rated match, and wait until it has counted."""
    seats = [Player(user_id=each.user.id) for each in (winner, loser)]
    match_id = winner.client.create_match(game, seats, settings=Settings(rated=True)).match.id
    loser.client.join_match(match_id, "")
    loser.client.resign(match_id)
    assert winner.client.list_rating_changes(match_id, wait=30).changes


def test_the_daily_deal_is_played_once_and_leads_to_its_scores(visit, operator):
    ann = visit(**PHONE)
    deal = ann.page.get_by_role("region", name="Today’s deal")
    ann.page.get_by_label("Your name").fill("Ann")
    expect(deal).to_contain_text("one try")
    assert ann.account is None
    ann.double_tap(ann.button("Play today’s deal"))
    ann.sees("Your turn")
    [match] = operator.list_matches(ruleset="planet-blue").matches
    expect(ann.page.locator(".table-head")).to_contain_text("Daily deal")
    expect(ann.status).to_contain_text("This is your one try")
    for forbidden in ann.button("Hint"), ann.button("Abort the match"), ann.chat:
        expect(forbidden).to_have_count(0)

    ann.open("#/").press(link(ann, "Go on"))
    ann.click("Resign")
    ann.confirm("Resign")
    expect(ann.status).to_contain_text("You scored 0, and are in 1st place.")
    for forbidden in ann.button("Play again"), ann.page.get_by_label("Spectator link"):
        expect(forbidden).to_have_count(0)
    ann.open("#/")
    expect(deal).to_contain_text("You scored 0, and are in 1st place.The next deal comes in")
    ann.press(link(ann, "Scores"))
    expect(lines(ann)).to_have_text(["1Ann you0"])

    # This server's clock cannot be moved, so today's line is given to the page as yesterday's.
    past = operator.list_rankings("planet-blue", day="today")
    past.rankings[0].match_id = match.id
    yesterday = str(date.fromisoformat(match.day) - timedelta(days=1))

    def add_the_line(request, page):
        if request.day == yesterday:
            page.CopyFrom(ListRankingsResponse(rankings=past.rankings, day=yesterday))

    Calls(ann.page).rewrite("ListRankings", add_the_line)
    ann.page.reload()
    ann.press(link(ann, "The day before"))
    ann.press(link(ann, "Watch Ann"))
    ann.headline.wait_for()
    assert ann.match_id == match.id

    ann.open("#/leaderboard/planet-blue/2026-02-31")
    expect(ann.alert).to_contain_text("A day is written as")
    operator.delete_match(match.id)
    ann.open("#/").click("Play today’s deal")
    expect(ann.alert).to_contain_text("You have had your try")


def test_a_rated_quick_match_drops_what_it_forbids_and_tells_each_their_change(visit):
    ann, bob = visit(), visit(**PHONE)
    ann.page.get_by_label("Your name").fill("Ann")
    ann.click("Rated match")
    ann.sees("Waiting for 1 more player")
    bob.open("#/new/starslide").page.get_by_label("Your name").fill(MARKUP)
    bob.field("textbox", "Seed").fill("7")
    bob.field("checkbox", "List in the hall").check()
    bob.field("checkbox", "Rated quick match").check()
    expect(bob.field("textbox", "Seed")).to_have_count(0)
    bob.field("combobox", "Clock").select_option(label="5 min + 3 s")
    bob.click("Find a rated match")
    expect(bob.page.locator(".table-head")).to_contain_text("Rated")
    bob.click("Resign")
    expect(bob.button("Take back")).to_have_count(0)
    bob.confirm("Resign")
    expect(bob.status).to_contain_text("Your rating: 1500 to 1395 (−105) provisional")
    expect(ann.status).to_contain_text("Your rating: 1500 to 1605 (+105) provisional")
    expect(ann.status).to_contain_text(f"{MARKUP}: 1500 to 1395")

    ann.press(link(ann, "Leaderboard"))
    ann.press(link(ann, MARKUP))
    expect(ann.page.get_by_role("img", name="From 1500 to 1395 in 1 game")).to_be_visible()
    ann.press(link(ann, "Challenge"))
    ann.field("checkbox", "Rated").check()
    ann.click("Send the challenge")
    expect(bob.open("#/").own_matches.first).to_contain_text("challenges you · Rated · 3 days")

    ann.open("#/profile")
    expect(ann.page.get_by_role("img", name="From 1500 to 1605 in 1 game")).to_be_visible()
    past = ann.page.get_by_role("region", name="Past games").get_by_role("listitem")
    expect(past).to_contain_text(["You win · Rated"])


def test_a_leaderboard_comes_in_pages_and_shows_an_own_place_far_down(visit, new_guest, openspiel):
    last = new_guest("W" * 64)
    for number in range(21):
        beat(new_guest(f"Winner {number}"), last, "openspiel-connect-four")
    phone = visit(**PHONE).become(last)
    phone.press(link(phone, "Leaderboards"))
    phone.press(link(phone, "Connect Four: Ratings"))
    expect(lines(phone)).to_have_count(20)
    expect(lines(phone).first).to_have_text("1Winner 0 provisional16051")
    own = phone.page.locator("tr.own")
    expect(own).to_contain_text(f"22{last.user.name} you")
    expect(own).not_to_contain_text("provisional")
    assert not phone.scrolls_sideways()
    phone.double_tap(phone.button("Show more"))
    expect(lines(phone)).to_have_count(22)
    expect(own).to_have_count(1)


def test_a_host_has_the_controls_on_a_second_device(visit, new_guest):
    ann = new_guest("Ann")
    settings = Settings(invite_only=True)
    made = ann.client.create_match("starslide", [None, None], settings=settings)
    phone = visit().become(ann).open(f"#/match/{made.match.id}")
    expect(phone.page.get_by_text("The invite links are on the device")).to_be_visible()
    phone.click("Take a seat")
    expect(phone.players).to_contain_text("you")
    phone.click("Seat bot")
    phone.sees("Your turn")
    phone.click("Abort the match")
    phone.confirm("Abort")
    eventually(lambda: ann.client.get_match(made.match.id).match.outcome.reason == "aborted")


def test_a_banned_guest_is_told_so_and_is_not_replaced(visit, new_guest, operator):
    guest = new_guest("Ann")
    ann = visit()
    calls = Calls(ann.page)
    ann.become(guest)
    calls.wait_until(lambda: calls.under_way("WatchChanges"))
    operator.ban_user(guest.user.id)
    expect(ann.page.get_by_role("status").filter(has_text="has banned you")).to_be_visible()
    ann.click("Play a bot")
    expect(ann.alert).to_contain_text("has banned you")
    assert ann.account["key"] == guest.key

    operator.unban_user(guest.user.id)
    ann.click("Play a bot")
    ann.sees("Your turn")
    assert ann.account["key"] == guest.key
