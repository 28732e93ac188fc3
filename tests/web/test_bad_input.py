import pytest
from playwright.sync_api import expect

from tests.web.calls import Calls
from tests.web.visitor import TOKEN
from turnhall.v1.lobby_pb2 import ListRulesetsResponse

NAME = "<img src=x onerror=window.hacked=1>"
RULES = f"""# Title

{NAME}

<script>window.hacked = 1</script>

**Bold**, [a trap](javascript:alert(1)), ![a picture](http://127.0.0.1/x.png) and `a < b`.

| head |
|---|
| {NAME} |
"""


def assert_unharmed(visitor):
    expect(visitor.page.locator("main img, main script")).to_have_count(0)
    assert visitor.page.evaluate("window.hacked") is None


def test_a_name_that_looks_like_html_stays_text(visit):
    fields = {"Your name": NAME, "Orange": ["Open seat, by link"], "List in the hall": True}
    ann = visit().set_up("starslide", fields)
    bob = visit()
    expect(bob.page.get_by_role("region", name="Open tables")).to_contain_text(NAME)
    assert_unharmed(bob)

    bob.join(ann.link("Invite link"), "Bob")
    bob.sees(f"{NAME} to move")
    ann.click("Offer draw")
    for place in bob.players, bob.moves, bob.log:
        expect(place).to_contain_text(NAME)
    assert_unharmed(bob)
    assert_unharmed(ann)


def test_html_in_a_games_rules_stays_text(visit):
    def with_other_rules(route):
        listing = ListRulesetsResponse.FromString(route.fetch().body())
        for ruleset in listing.rulesets:
            ruleset.rules = RULES
        route.fulfill(body=listing.SerializeToString(), content_type="application/proto")

    ann = visit()
    ann.page.route("**/ListRulesets", with_other_rules)
    ann.open("#/new/starslide").page.reload()
    ann.click("Rules")
    expect(ann.dialog.get_by_role("cell")).to_have_text(NAME)
    expect(ann.dialog.locator("strong")).to_have_text("Bold")
    expect(ann.dialog).to_contain_text("a trap, a picture and a < b.")
    expect(ann.dialog.get_by_role("link")).to_have_count(0)
    assert_unharmed(ann)


def test_a_token_reaches_no_link_and_no_log(visit, server):
    ann = visit()
    ann.click("Invite a friend")
    links = ann.link("Invite link") + ann.link("Spectator link")
    for token in ann.account["key"], ann.credentials["hostToken"]:
        assert TOKEN.match(token), "the check on every request must know a token when it sees one"
        assert token not in links + ann.page.content() + server.log


def test_a_bad_option_is_refused_in_a_sentence_and_the_form_is_kept(visit):
    ann = visit().open("#/new/planet-blue")
    ann.page.get_by_label("Deck").fill("GB")
    ann.click("Start the game")
    expect(ann.alert).to_contain_text("deck")
    expect(ann.page.get_by_label("Deck")).to_have_value("GB")


def test_a_link_to_nothing_says_so(visit):
    ann = visit()
    for link, title in [
        (f"#/match/{'0' * 32}", "This match cannot be shown"),
        ("#/new/nothing", "No such game"),
        ("#/match/%zz", "This match cannot be shown"),
        ("#/match", "No such page"),
    ]:
        expect(ann.open(link).page.get_by_role("heading", level=1)).to_have_text(title)


def test_a_browser_that_forbids_storage_can_still_play(visit):
    ann = visit()
    ann.page.add_init_script("""for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, { get() { throw new DOMException("forbidden"); } });
    }""")
    ann.page.reload()
    ann.click("Share a screen")
    ann.slide("place 1-4")
    ann.sees_moves(1)


READS_FORWARDS = """(place, words) => {
    const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(words));
    const text = walker.currentNode;
    const lefts = [...words].map((_, index) => {
        const letter = new Range();
        letter.setStart(text, text.data.indexOf(words) + index);
        letter.setEnd(text, letter.startOffset + 1);
        return letter.getBoundingClientRect().left;
    });
    return lefts.every((left, index) => index === 0 || left > lefts[index - 1]);
}"""


@pytest.mark.parametrize("name", ["\u202eBob", "\u2069\u202eBob", "\u202eBob\u2067", "\u202bليلى"])
def test_a_names_direction_does_not_spill_into_the_words_after_it(visit, played, client, name):
    # The name is put in on the way, so that this holds whichever marks the service lets through.
    stand_in = "Q" * len(name.encode())

    def rename(_, page):
        page.ParseFromString(page.SerializeToString().replace(stand_in.encode(), name.encode()))

    made = played("starslide", players=[stand_in, "Ann"])
    client.make_offer(made.match.id, "draw", token=made.tokens[0])
    ann = visit()
    calls = Calls(ann.page)
    calls.rewrite("ListUpdates", rename)
    calls.hold("WatchMatch")
    ann.page.reload()
    ann.sit(made, 1)
    for place, words in (ann.headline, "to move"), (ann.status, "proposes"), (ann.moves, "a draw."):
        expect(place).to_contain_text(name[-3:])
        assert place.evaluate(READS_FORWARDS, words)
    ann.page.unroute_all(behavior="ignoreErrors")
