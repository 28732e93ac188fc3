from playwright.sync_api import expect

from tests.web.visitor import DECK, PHONE, PLANET_BLUE
from turnhall_planet_blue.v1.planet_blue_pb2 import FACE_UNSEEN, Move, View


def test_a_known_deal_is_won_by_clicking(visit):
    game = PLANET_BLUE["games"][1]
    assert game["result"] == "won 50"
    ann = visit().set_up("planet-blue", {"Deck": game["deck"]}).control_time()
    for number, move in enumerate(game["moves"], start=1):
        ann.play_card(move)
        ann.sees_moves(number)

    ann.sees("You win")
    expect(ann.page.locator(".gauges .figure")).to_contain_text(["50", "7 of 7"])
    expect(ann.page.locator(".planet-blue")).not_to_contain_text("short")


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


def test_a_contact_is_put_in_words_and_a_spectator_sees_no_hand(visit):
    ann = visit().set_up("planet-blue", {"Deck": DECK})
    ann.play_card("tip c1 left")
    ann.click("Climate Change: draw 1 card to the hand.")
    expect(ann.page.get_by_role("img", name="1 blue card")).to_be_visible()

    watcher = visit().open(ann.link("Spectator link"))
    expect(watcher.page.get_by_role("img", name="1 face-down card")).to_be_visible()
    expect(watcher.page.get_by_role("region", name="Your choices")).to_have_count(0)


def test_a_hint_is_marked_among_the_choices_and_can_be_played(visit, client):
    ann = visit().set_up("planet-blue", {"Seed": "hint"})
    ann.click("Hint")
    hint = ann.page.locator(".move.hinted").get_attribute("data-move")
    legal = client.get_match(ann.match_id, token=ann.account["key"]).match.legal_moves
    [move] = [Move.FromString(each.detail.value) for each in legal if each.notation == hint]
    ann.click(f"Play the hint: {move.description}")
    ann.sees_moves(1)
    expect(ann.moves).to_contain_text(hint)


def test_a_bot_can_be_watched(visit, start_server):
    # On a server of its own, the bot stops thinking when the test ends.
    ann = visit(start_server())
    ann.click("Watch a bot play")
    expect(ann.moves.locator(".number").nth(1)).to_be_visible()
    expect(ann.page.get_by_role("region", name="Your choices")).to_have_count(0)


def replayed(played, game, moves):
    return played("planet-blue", game["moves"][:moves], ["Ann"], options={"deck": game["deck"]})


def view_of(match):
    return View.FromString(match.view.value)


def test_a_lost_game_scores_nothing_and_a_drought_shows_its_shortage(visit, played, client):
    game = next(each for each in PLANET_BLUE["games"] if each["result"] == "lost drought")
    made = replayed(played, game, None)
    assert view_of(client.get_match(made.match.id).match).score > 0
    ann = visit().sit(made, 0)
    ann.sees("Game over")
    expect(ann.page.locator(".gauges .figure").first).to_have_text("0")
    expect(ann.page.locator(".supplies")).to_contain_text("short")


def test_unseen_cards_are_counted_as_the_decks_only_where_they_are_in_it(visit, played, client):
    made = replayed(played, PLANET_BLUE["games"][0], None)
    updates = client.list_updates(made.match.id, token=made.tokens[0], page_size=200).updates
    views = [view_of(update.match) for update in updates]
    ann = visit().sit(made, 0)
    gauges = ann.page.locator(".sidebar .gauges")
    assert views[-1].deck.count == 0 < views[-1].unknown_green + views[-1].unknown_blue
    expect(gauges).not_to_contain_text("unseen", ignore_case=True)

    counts = [
        (step, list(view.deck.faces).count(FACE_UNSEEN), view.unknown_green + view.unknown_blue)
        for step, view in enumerate(views)
    ]
    step, in_deck, unseen = next(each for each in counts if 0 < each[1] < each[2])
    ann.moves.get_by_role("listitem").nth(step).get_by_role("button").click()
    expect(gauges).to_contain_text(f"{in_deck} in the deck, and {unseen - in_deck} drawn face down")


def test_a_phone_shows_the_table_hand_water_and_hint_together(visit, played):
    ann = visit(**PHONE).sit(replayed(played, PLANET_BLUE["games"][1], 45), 0)
    ann.click("Hint")
    for part in ".hint", ".strata", ".supplies .fan", ".supplies .drops":
        expect(ann.page.locator(part)).to_be_in_viewport(ratio=1)
