"""Games with forms, timers, optional and secret turns, seat options and ranks."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import tabletop
from tests.support.server import Server
from tests.web.visitor import OPEN, PHONE, REST_MS, middle
from turnhall import Player, Settings, form

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve"]
LONG_PHASES = {"day_seconds": 3600, "night_seconds": 3600}
NIGHT_SECONDS = 25
"""The idle player makes the night last this long. A busy machine must fit a restart into it."""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    plugins = "--plugin", tabletop.PLUGIN, "--plugin", Path(__file__).with_name("bazaar_game.py")
    own = Server(tmp_path_factory.mktemp("tabletop"), *plugins)
    try:
        yield own.start()
    finally:
        own.kill()


def role_of(visitor):
    expect(visitor.story).to_contain_text("You are a")
    return re.search(r"You are a (\w+)", visitor.story.inner_text())[1]


def test_five_browsers_play_werewolf_with_an_idle_player_and_a_restart_in_the_night(visit, server):
    table = {"Your name": "Ann", "Number of players": ["12"]}
    host = visit(**PHONE).set_up(
        "werewolf", table | {"Day seconds": 3600, "Night seconds": NIGHT_SECONDS}
    )
    link = host.link("Invite link")
    people = [host, *(visit(**PHONE).join(link, name) for name in NAMES[1:])]
    host.click("Start with 5 players")

    roles = [role_of(each) for each in people]
    wolf, seer, idler = (people[roles.index(role)] for role in ("wolf", "seer", "villager"))
    wolf_seat, idle_seat = people.index(wolf), people.index(idler)
    living = [each for each in people if each is not idler]
    wolf.press(wolf.part(f"player {idle_seat}"))
    wolf.sees("You may move")
    wolf.field("textbox", "Whisper").fill("Nobody suspects me")

    server.kill()
    expect(wolf.status).to_contain_text("Connection lost")
    expect(wolf.timer).to_contain_text("?")
    server.start()
    wolf.click("Whisper")
    seer.press(seer.part(f"player {wolf_seat}"))
    expect(wolf.story).to_contain_text("whispers: Nobody suspects me")
    expect(seer.story).to_contain_text(f"{NAMES[wolf_seat]} is a wolf.")
    seer.sees("Nothing to do for now")

    for each in people:
        expect(each.story).to_contain_text(f"{NAMES[idle_seat]} is found dead")
    expect(idler.moves).to_contain_text("The time is up.")
    for secret in "Nobody suspects me", "is a wolf", "moved":
        assert secret not in idler.content()

    say = seer.field("textbox", "Say")
    say.fill(f"It is <b>{NAMES[wolf_seat]}</b>")
    say.press("Enter")
    expect(say).to_have_value("")
    expect(wolf.story.get_by_text(f"says: It is <b>{NAMES[wolf_seat]}</b>")).to_be_in_viewport()
    expect(wolf.field("textbox", "Say")).to_be_in_viewport()
    for each in living:
        each.press(each.button("Abstain") if each is wolf else each.part(f"player {wolf_seat}"))
    expect(idler.moves.locator("li:has(.number)", has_text="votes")).to_have_count(3)
    expect(idler.moves).not_to_contain_text("moved.")
    villagers = ".*".join(name for seat, name in enumerate(NAMES) if seat != wolf_seat)
    for each in people:
        each.sees(re.compile(f"{villagers} win" if each is wolf else "You win"))
    expect(host.standings).to_have_text(
        [re.compile(f"1st {villagers} as a team"), f"2nd {NAMES[wolf_seat]}"]
    )


def test_three_cards_are_passed_by_tapping_while_the_others_pass(visit, played, client):
    made = played("hearts", players=NAMES[:4])
    match_id = made.match.id

    def hand(seat):
        return client.get_match(match_id, token=made.tokens[seat]).match.forms[0].fields[0].choices

    ann, cards = visit(**PHONE).sit(made, 0), hand(0)
    for card in cards[1], cards[0], cards[1], cards[5]:
        ann.part(card).tap()
    for seat in 1, 2, 3:
        client.make_move(match_id, form("pass", cards=hand(seat)[:3]), token=made.tokens[seat])
    ann.sees_moves(3)
    expect(ann.page.get_by_text("2 of 3 chosen")).to_be_visible()
    expect(ann.button("Pass")).to_be_disabled()

    ann.part(cards[12]).tap()
    expect(ann.part(cards[2])).to_be_disabled()
    ann.double_tap(ann.button("Pass"))
    expect(ann.story).to_contain_text(f"You pass {cards[0]} {cards[5]} {cards[12]} to Bob.")
    expect(ann.alert).to_be_empty()
    assert client.get_match(match_id).match.revision == 5
    assert not ann.scrolls_sideways()


def test_an_offer_is_made_out_of_turn_and_a_purchase_is_undone_before_it_is_confirmed(
    visit, played
):
    made = played("caravan", players=NAMES[:3])
    ann, bob = (visit(**PHONE).sit(made, seat) for seat in (0, 1))
    expect(bob.status).to_contain_text("You may move too")
    expect(bob.page).to_have_title("Ann to move · Caravan · Turnhall")
    bob.click("Lower Price")
    bob.click("Offer")
    expect(bob.story).to_contain_text("Bob offers silk for 2.")
    expect(bob.open("#/").own_matches).to_contain_text("Ann to move")

    expect(ann.button("Offer")).to_be_hidden()
    ann.press(ann.page.get_by_text("Offer…"))
    expect(ann.button("Offer")).to_be_visible()
    ann.press(ann.part("offer 1"))
    ann.click("Go to the market")
    ann.press(ann.part("market tea"))
    expect(ann.part("stall 0").locator(".counter")).to_have_text("0coins")
    ann.click("Undo")
    expect(ann.part("stall 0").locator(".counter")).to_have_text("4coins")
    expect(ann.story.locator("s")).to_have_text("Ann buys tea for 4.")
    expect(ann.story).to_contain_text("Ann buys tea for 4. taken back")
    expect(ann.status).not_to_contain_text("proposes")
    for good in "salt", "silk":
        ann.press(ann.part(good))
    for name in "Sell", "End your turn":
        ann.click(name)
    expect(ann.story).to_contain_text("Ann leaves with 9 coins")
    expect(ann.button("Undo")).to_have_count(0)
    expect(bob.own_matches).to_contain_text("Your turn")


def test_a_form_keeps_its_input_through_a_refusal_other_moves_and_an_undo(visit, played, client):
    made = played("bazaar", players=NAMES[:3])
    bob = visit(**PHONE).sit(made, 1)
    figs = bob.button("fig")
    for copy in 2, 0:
        figs.nth(copy).tap()
    bob.field("combobox", "Sample").select_option("nut")
    bob.click("Raise Price")
    bob.press(bob.field("checkbox", "Wrapped"))
    bob.field("textbox", "Note").fill("now")
    bob.click("Order")
    expect(bob.alert).to_have_text("Say please.")

    client.make_move(made.match.id, "eat the nut", token=made.tokens[0])
    expect(bob.button("nut")).to_have_count(0)
    expect(bob.alert).to_have_text("Say please.")
    assert [each.get_attribute("aria-pressed") for each in figs.all()] == ["true", "false", "true"]
    expect(bob.field("combobox", "Sample")).to_have_value("")
    bob.field("combobox", "Sample").select_option("fig")
    expect(bob.field("textbox", "Note")).to_have_value("now")
    bob.field("textbox", "Note").fill("now, please")
    bob.click("Order")
    expect(bob.story).to_have_text("Bob: ('fig', 'fig') fig 2 True now, please")
    expect(bob.field("textbox", "Note")).to_have_value("")

    bob.click("Undo")
    expect(bob.field("textbox", "Note")).to_have_value("now, please")
    bob.click("Raise Price")
    bob.click("Order")
    expect(bob.story.locator(".latest")).to_have_text("Bob: ('fig', 'fig') fig 3 True now, please")
    expect(bob.field("textbox", "Note")).to_have_value("")

    bob.field("textbox", "Shout").fill("Figs!")
    bob.click("Shout")
    expect(bob.alert).to_have_text("Say please.")
    expect(bob.field("textbox", "Shout")).to_have_value("Figs!")


def test_a_second_tap_misses_the_move_list_that_a_closing_form_pulls_under_it(visit, played):
    ann = visit(**PHONE).control_time().sit(played("bazaar", players=NAMES[:3]), 0)
    ann.click("Order…")
    ann.press(ann.button("nut"))
    ann.field("textbox", "Note").fill("please")
    ann.button("Order").scroll_into_view_if_needed()
    ann.let_controls_rest()
    ann.hold_time()
    spot = middle(ann.button("Order"))
    ann.page.touchscreen.tap(**spot)
    expect(ann.button("Order…")).to_be_visible()
    # Where the list lands depends on the fonts, so the test brings its first line to the very spot.
    start = ann.moves.get_by_role("button", name="The start")
    lands = middle(start)
    shift = f"{spot['x'] - lands['x']}px {spot['y'] - lands['y']}px"
    ann.moves.evaluate("(list, by) => { list.style.translate = by; list.className += ' ' }", shift)
    ann.page.clock.run_for(120)
    ann.page.touchscreen.tap(**spot)
    ann.page.clock.run_for(REST_MS)
    expect(start).to_have_attribute("aria-current", "false")
    ann.sees("Your turn")

    ann.page.touchscreen.tap(**spot)
    ann.sees("Looking back")


def test_at_one_screen_a_seat_moves_out_of_turn_and_the_result_has_every_place(visit, played):
    players = [Player(name=name, options={"password": "sesame"}) for name in NAMES[:3]]
    people = visit().sit(played("bazaar", players=players), 0, 1, 2)
    people.click("Move as Cy")
    expect(people.status).to_contain_text("Cy may move too")
    people.field("textbox", "Shout").fill("Figs, please")
    people.click("Shout")
    expect(people.story).to_have_text("Cy: Figs, please")
    expect(people.players).not_to_contain_text("sesame")
    people.click("close")
    expect(people.standings).to_have_text(
        ["1st Cy in a team with Ann", "2nd Ann in a team with Cy", "3rd Bob"]
    )


def test_a_shared_screen_does_not_show_who_may_move_in_a_secret_turn(visit, played):
    made = played("werewolf", players=NAMES, options=LONG_PHASES)
    people = visit(**PHONE).sit(made, *range(5))
    expect(people.timer).to_have_text(re.compile(r"59:\d\d"))

    def what_the_room_sees():
        people.sees("Pass the screen round")
        texts = people.page.locator(".stage, .players, .sidebar").all_text_contents()
        return people.page.title(), texts, people.page.locator(".to-move").count()

    before = what_the_room_sees()
    for name in NAMES:
        people.click(f"Show {name}’s side")
        people.sees(f"{name} to move")
        if name == NAMES[-1]:
            break
        people.press(people.page.locator("[data-target], [data-move]").first)
        expect(people.page.locator("[data-target], [data-move]")).to_have_count(0)
        people.click("Hide my side")
        assert what_the_room_sees() == before
    expect(people.open("#/").own_matches).to_contain_text("Pass the screen round")


def test_seats_close_up_under_a_shared_screen_when_the_host_starts_early(visit):
    table = {"Your name": "Ann", "Faction": ["tea"], "Number of players": ["4"], "Seat 1": OPEN}
    ann = visit().set_up("caravan", table | {"Seat 2": ["Someone at this screen"], "Seat 3": OPEN})
    expect(ann.players).to_contain_text("Faction tea")
    ann.sees("Waiting for 2 more players")
    expect(ann.page.get_by_text("all 2: you can start once 1 of them has joined.")).to_be_visible()
    expect(ann.page.locator("turnhall-board .frame")).to_be_attached()
    expect(ann.page.get_by_label("Type a move")).to_have_count(0)
    ann.field("combobox", "The bot’s seat").select_option(label="Seat 3")
    ann.click("Seat bot")
    expect(ann.players.get_by_role("listitem").last).to_contain_text("Bot 3 (")
    ann.click("Remove the bot from Seat 3")

    bob = visit().open(ann.link("Invite link for Seat 3"))
    bob.field("combobox", "Faction").select_option("tea")
    bob.click("Take a seat")
    expect(bob.alert).to_contain_text("one player may have the faction tea")
    bob.field("combobox", "Faction").select_option("salt")
    bob.click("Take a seat")
    ann.click("Start with 3 players")
    expect(bob.players.get_by_role("listitem").last).to_contain_text("Seat 2 · you · Faction salt")

    ann.click("Show Player 3’s side")
    ann.click("Offer")
    expect(bob.story).to_contain_text("Player 3 offers")
    expect(ann.page.get_by_text("Pass the screen to Ann")).to_be_visible()
    expect(ann.story).to_have_count(0)


def test_a_quick_match_and_a_private_one_take_the_players_seat_options(visit, played):
    ann = visit().open("#/new/caravan")
    ann.field("combobox", "Faction").select_option("silk")
    ann.click("Quick match")
    expect(ann.players).to_contain_text("you · Faction silk")

    made = played("caravan", players=["Bob", None, None], settings=Settings(no_spectators=True))
    ann.open(f"#/match/{made.match.id}").field("combobox", "Faction").select_option("tea")
    ann.click("Take a seat")
    expect(ann.players).to_contain_text("you · Faction tea")
