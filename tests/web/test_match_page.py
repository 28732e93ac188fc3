from playwright.sync_api import expect

from tests.web.visitor import PHONE, Visitor


def occupied(visitor):
    return visitor.page.locator(".star [data-space]").evaluate_all(
        "pieces => pieces.map(piece => Number(piece.dataset.space))"
    )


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
    bob.open(ann.link("Invite link for Orange"))
    bob.press(bob.page.get_by_text("Play that seat in this tab instead"))
    bob.click("Take a seat")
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
    ann.look()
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


def test_a_player_whose_token_is_replaced_is_told_and_watches_on(visit, played, client):
    made = played("starslide")
    ann, bob = (visit().sit(made, seat) for seat in (0, 1))
    client.replace_token(made.match.id, 1, token=made.host_token)
    expect(bob.page.get_by_text("no longer holds its seat")).to_be_visible()
    ann.slide("place 1-4")
    bob.sees("Bob to move")


def test_a_takeback_names_its_moves_and_a_refusal_stays_in_view(visit, played):
    made = played("starslide", ["place 1-4", "place 2-5"])
    ann, bob = (visit(**PHONE).sit(made, seat) for seat in (0, 1))
    ann.click("Take back")
    expect(bob.status).to_contain_text("a takeback of 2 moves: “place 1-4” and “place 2-5”")
    bob.click("Decline")
    expect(ann.status.get_by_text("Bob declined the takeback.")).to_be_in_viewport(ratio=1)

    ann.slide("place 3-6")
    expect(ann.status).not_to_contain_text("declined")
    ann.click("Offer draw")
    expect(bob.status).to_contain_text("Ann proposes a draw")
    bob.slide("place 7-10")
    expect(ann.status).to_contain_text("Bob played on, so there is no draw.")


def test_looking_back_still_tells_of_the_players_turn_and_of_the_end(visit, played, client):
    made = played("starslide", ["place 1-4"])
    ann = visit(**PHONE).sit(made, 0)
    ann.click("Step back")
    client.make_move(made.match.id, "place 2-5", token=made.tokens[1])
    expect(ann.status.get_by_text("Your turn now.")).to_be_in_viewport(ratio=1)
    client.resign(made.match.id, token=made.tokens[1])
    expect(ann.status.get_by_text("The game has ended. You win.")).to_be_in_viewport(ratio=1)
    ann.sees("Looking back")


def test_an_error_covers_no_button_and_goes_when_the_game_moves_on(visit, played, client):
    made = played("starslide")
    bob = visit(**PHONE).sit(made, 1)
    bob.look()
    bob.button("Take back").press("Enter")
    expect(bob.alert).to_contain_text("You have made no move to take back.")
    expect(bob.alert).to_be_in_viewport(ratio=1)
    error, status = bob.alert.bounding_box(), bob.status.bounding_box()
    assert status["y"] <= error["y"] <= status["y"] + status["height"] - error["height"]
    client.make_move(made.match.id, "place 1-4", token=made.tokens[0])
    expect(bob.alert).to_be_empty()
