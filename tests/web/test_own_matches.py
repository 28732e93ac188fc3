"""What the page says of the player's matches while it shows something else."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.visitor import PHONE
from turnhall import Settings, bank


def agree_rematch(client, made):
    [offer] = client.get_match(made.match.id).match.offers
    answer = client.answer_offer(made.match.id, offer.revision, accept=True, token=made.tokens[0])
    return answer.match.rematch_id


@pytest.fixture
def proposed(visit, played, client):
    """Bob has proposed a rematch, in which he would move first, and has gone to the hall."""
    made = played("starslide", clock=bank(600))
    client.resign(made.match.id, token=made.tokens[0])
    bob = visit(**PHONE).sit(made, 1)
    bob.press(bob.page.get_by_role("link", name="Back to the hall"))
    bob.press(bob.page.get_by_role("link", name="Review"))
    bob.click("Rematch")
    expect(bob.status).to_contain_text("Bob proposes a rematch")
    bob.press(bob.page.get_by_role("link", name="Back to the hall"))
    expect(bob.own_matches).to_have_count(1)
    return made, bob


def test_a_rematch_that_starts_while_its_proposer_is_in_the_hall_is_listed(proposed, client):
    made, bob = proposed
    rematch = agree_rematch(client, made)
    expect(bob.own_matches.first).to_contain_text("Your turn · 9 min left")
    expect(bob.own_matches.first).to_be_in_viewport(ratio=1)
    expect(bob.page).to_have_title("Your turn · Turnhall")
    bob.press(bob.page.get_by_role("link", name="Resume"))
    bob.sees("Your turn")
    assert bob.match_id == rematch


def test_the_link_to_a_rematch_that_started_unseen_gives_the_seat(proposed, client):
    made, bob = proposed
    bob.page.goto("about:blank")
    bob.open(f"#/match/{agree_rematch(client, made)}").sees("Your turn")


def test_another_match_tells_of_a_turn_and_the_hall_tells_of_an_end(visit, played, client):
    made = played("starslide")
    bob = visit(**PHONE).sit(made, 1).open("#/")
    bob.click("Play a bot")
    bob.sees("Your turn")
    client.make_move(made.match.id, "place 1-4", token=made.tokens[0])
    bob.press(bob.page.get_by_role("link", name="Your turn in a game"))
    expect(bob.players).to_contain_text("Ann")

    expect(bob.open("#/").own_matches).to_have_count(2)
    client.resign(made.match.id, token=made.tokens[0])
    expect(bob.own_matches.filter(has_text="Ann")).to_contain_text("You win · just now")


def test_the_players_turn_comes_first_and_a_row_can_be_removed(visit, played, client):
    ann = visit(**PHONE).sit(played("starslide", players=["Ann", "Waiting"]), 0)
    over = played("starslide", players=["Ann", "Beaten"])
    client.resign(over.match.id, token=over.tokens[1])
    ann.sit(over, 0).sit(played("starslide", ["place 1-4"], ["Ann", "Thinking"]), 0).open("#/")
    expect(ann.own_matches).to_contain_text(["Waiting", "Thinking", "Beaten"])

    ann.press(ann.own_matches.last.get_by_role("button", name="Remove"))
    expect(ann.own_matches).to_have_count(2)
    ann.press(ann.own_matches.last.get_by_role("button", name="Remove"))
    expect(ann.dialog).to_contain_text("It is not over")
    ann.confirm("Remove")
    expect(ann.own_matches).to_have_count(1)
    ann.page.reload()
    expect(ann.own_matches).to_have_text([re.compile("Waiting")])


def test_all_that_the_first_release_stored_still_opens(visit, played, client):
    """The keys and values are written as release 0.1.0 wrote them. Never change them."""
    hosted = played("starslide", players=["Ann", None], settings=Settings(invite_only=True))
    shared = played("starslide")
    stored = {
        "turnhall.name": '"Ann"',
        "turnhall.guest": '"Guest 123"',
        "turnhall.theme": '"dark"',
    }
    for made in hosted, shared:
        stored[f"turnhall.match.{made.match.id}"] = json.dumps(
            {
                "id": made.match.id,
                "tokens": [token for token in made.tokens if token],
                "hostToken": made.host_token,
                "invites": list(made.invite_codes),
                "time": 1_700_000_000_000,
            }
        )
    ann = visit()
    ann.store(stored)
    taken = [f"turnhall.taken.{shared.match.id}", json.dumps([shared.tokens[1]])]
    ann.page.evaluate("([key, value]) => sessionStorage.setItem(key, value)", taken)
    ann.page.reload()

    expect(ann.own_matches).to_have_count(2)
    expect(ann.page.get_by_label("Your name")).to_have_value("Ann")
    expect(ann.page.get_by_label("Your name")).to_have_attribute("placeholder", "Guest 123")
    expect(ann.page.locator("html")).to_have_attribute("data-theme", "dark")
    ann.open(f"#/match/{shared.match.id}").sees("Ann to move")
    expect(ann.players.get_by_role("listitem").last).to_contain_text("you")
    assert sorted(ann.credentials["tokens"]) == sorted(shared.tokens)
    ann.open(f"#/match/{hosted.match.id}")
    assert ann.link("Invite link for Orange").endswith(f"/invite/{hosted.invite_codes[1]}")
    ann.click("Seat bot")
    ann.sees("Your turn")


def test_a_deleted_match_no_longer_calls_for_a_move(visit, played, client):
    made = played("starslide")
    ann = visit().sit(made, 0).open("#/")
    call = ann.page.get_by_role("link", name="Your turn in a game")
    expect(call).to_be_visible()
    client.delete_match(made.match.id, token=made.host_token)
    expect(call).to_have_count(0)
    expect(ann.own_matches).to_have_count(0)
