"""A person at the web page, in a browser context of their own."""

import json
import re
import time
from pathlib import Path

from playwright.sync_api import expect

TOKEN = re.compile(r"(seat|host|guest)_[0-9a-f]{8}")
TESTS = Path(__file__).parents[1]
STARSLIDE = json.loads((TESTS / "starslide/starslide.json").read_text())
PLANET_BLUE = json.loads((TESTS / "planet_blue/planet-blue.json").read_text())

GAMES = {game["about"]: game for game in STARSLIDE["games"]}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
DECK = "GGBBGBBBBGGBGBGBBGGGGBGGGGBBBGBGBBBG"
HERE = ["Someone at this screen"]
OPEN = ["Open seat, by link"]
GAP_SECONDS = 0.15
REST_MS = 400

UNTIL_LIVE = """async control => {
    while (control.isConnected && control.closest("[data-resting]")) {
        await new Promise(requestAnimationFrame);
    }
}"""
UNTIL_NONE_RESTS = """async () => {
    const roots = () => [document, document.querySelector(".generic > *")?.shadowRoot];
    const resting = root => root?.querySelector("[data-resting], [aria-busy=true], .shield");
    do await new Promise(requestAnimationFrame);
    while (roots().some(resting));
}"""


def middle(control):
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


class Visitor:
    def __init__(self, page, home):
        self.page = page
        self.home = home
        self.headline = page.locator(".status h2")
        self.alert = page.get_by_role("alert")
        self.dialog = page.get_by_role("dialog")
        self.players = page.get_by_role("list", name="Players")
        self.moves = page.get_by_role("region", name="Moves")
        self.log = page.get_by_role("log")
        self.status = page.locator(".status")
        self.board = page.get_by_role("region", name=re.compile("^The (board|table)$"))
        self.story = page.get_by_role("region", name="The story so far")
        self.timer = page.get_by_role("timer", name="Time left")
        self.standings = page.get_by_role("list", name="Standings").get_by_role("listitem")
        self.own_matches = page.get_by_role("region", name="Your games").get_by_role("listitem")
        self.chat = page.get_by_role("region", name="Chat")
        self.messages = self.chat.get_by_role("listitem")
        self._controls_time = False

    def open(self, link=""):
        self.page.goto(link if "://" in link else f"{self.home}/{link}")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def look(self):
        """Take in the page as a person would, until no control is resting."""
        self.page.evaluate(UNTIL_NONE_RESTS)

    def let_controls_rest(self):
        """As `look`, but at once if the test moves the page's clock."""
        if self._controls_time:
            self.page.clock.fast_forward(REST_MS)
        self.look()

    def control_time(self):
        """Give the page a clock that the test can move. A press then waits for no rest."""
        self.page.clock.install()
        self.page.reload()
        self._controls_time = True
        return self

    def hold_time(self):
        """Stop that clock, so that the test alone says how much time passes on the page."""
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 5)

    def press(self, control):
        # Playwright would wait for a resting control by itself, but in steps of half a second.
        control.wait_for()
        if self._controls_time:
            self.page.clock.fast_forward(REST_MS)
        control.evaluate(UNTIL_LIVE)
        control.click()

    def click(self, name):
        self.press(self.button(name))

    def double_tap(self, control):
        """Tap twice at one spot, whatever is there the second time."""
        control.scroll_into_view_if_needed()
        self.look()
        self.tap(middle(control), middle(control))

    def tap(self, *points):
        """Touch these points of the screen one after another, with a real gap between them."""
        screen = self.page.context.new_cdp_session(self.page)
        began = time.time()
        for number, point in enumerate(points):
            # Each touch carries its own time, so a busy machine cannot stretch the gap.
            moment = began + number * GAP_SECONDS
            self.page.wait_for_timeout(max(0, moment - time.time()) * 1000)
            for kind, touches in ("touchStart", [point]), ("touchEnd", []):
                touch = {"type": kind, "touchPoints": touches, "timestamp": moment}
                screen.send("Input.dispatchTouchEvent", touch)
        self.look()

    def sees(self, headline):
        expect(self.headline).to_have_text(headline)

    def set_up(self, game, fields=None):
        """Start a game from its options form, with these values by label."""
        self.open(f"#/new/{game}")
        for label, value in (fields or {}).items():
            role = {bool: "checkbox", int: "spinbutton", list: "combobox", str: "textbox"}
            field = self.field(role[type(value)], label)
            if isinstance(value, bool):
                field.set_checked(value)
            elif isinstance(value, list):
                field.select_option(label=value)
            else:
                field.fill(str(value))
        self.click("Start the game")
        self.headline.wait_for()
        return self

    def link(self, label):
        return self.page.get_by_label(label).input_value()

    def join(self, link, name):
        self.open(link)
        self.page.get_by_label("Your name").fill(name)
        self.click("Take a seat")
        expect(self.players).to_contain_text("you")
        return self

    def sit(self, made, *seats):
        """Open a match that a client created, with the tokens of these seats."""
        tokens = [made.tokens[seat] for seat in seats]
        held = {"id": made.match.id, "tokens": tokens, "hostToken": "", "invites": [], "time": 1}
        self.store({f"turnhall.match.{made.match.id}": json.dumps(held)})
        self.open(f"#/match/{made.match.id}").headline.wait_for()
        return self

    def store(self, items):
        self.page.evaluate("items => Object.assign(localStorage, items) && null", items)

    @property
    def match_id(self):
        return self.page.evaluate("location.hash.split('/')[2]")

    @property
    def credentials(self):
        """What the page keeps for the match that it shows."""
        stored = "JSON.parse(localStorage['turnhall.match.' + location.hash.split('/')[2]])"
        return self.page.evaluate(stored)

    @property
    def account(self):
        """What the page keeps of its guest, or None."""
        return self.page.evaluate("JSON.parse(localStorage['turnhall.account'] ?? 'null')")

    def become(self, guest):
        """Hold the key of a guest that a client created."""
        user = guest.user
        held = {"id": user.id, "key": guest.key, "name": user.name, "blocked": [], "since": 1}
        self.store({"turnhall.account": json.dumps(held), "turnhall.name": json.dumps(user.name)})
        self.page.reload()
        return self

    def say(self, text):
        box = self.chat.get_by_label("Chat message")
        box.fill(text)
        box.press("Enter")

    def sees_moves(self, count):
        """Wait until the list holds this many moves, those taken back included."""
        expect(self.moves.locator(".number")).to_have_count(count)

    def space(self, number):
        return self.page.locator(f'.space[aria-label^="Space {number}:"]')

    def slide(self, notation):
        """Make a StarSlide move by clicking its spaces."""
        for number in re.findall(r"\d+", notation):
            self.press(self.space(number).and_(self.page.locator(".origin, .target")))

    def card(self, cell):
        return self.page.locator(f'button[aria-label^="{cell}:"]')

    def play_card(self, notation):
        """Make a Planet Blue move by clicking its card, its count and its button."""
        page = self.page
        match notation.split():
            case ["place", colour, cell]:
                if (choice := self.button(colour.title())).count():
                    self.press(choice)
                self.click(f"Place a {colour} card on {cell}.")
                return
            case ["tip", cell, _]:
                self.press(self.card(cell))
            case [_, _, _] if (count := page.locator(f'input[value="{notation}"]')).count():
                self.press(count)
        self.press(page.locator(f'[data-move="{notation}"]'))

    def type_move(self, text):
        box = self.page.get_by_label("Type a move")
        box.wait_for(state="attached")
        if not box.is_visible():
            self.press(self.page.get_by_text("Type instead"))
        box.fill(text)
        box.press("Enter")

    def legal_move(self, text):
        moves = self.page.get_by_role("list", name="Legal moves")
        return moves.get_by_role("button", name=re.compile(f"{text}$"))

    def held_board(self):
        """The text board of the match that the board element has been given."""
        self.board.wait_for()
        return self.page.locator("turnhall-board").evaluate("board => board.match.board")

    def content(self):
        """All that the page holds, with what is inside its board elements."""
        inside = "boards => boards.map(each => each.shadowRoot.innerHTML + each.match?.board)"
        boards = self.page.locator("turnhall-board").evaluate_all(inside)
        return "".join([self.page.content(), *boards])

    def part(self, name):
        """The part of a scene that has this id."""
        return self.board.locator(f"[data-id={json.dumps(name, ensure_ascii=False)}]")

    def move_button(self, notation):
        return self.page.locator(f"[data-move={json.dumps(notation, ensure_ascii=False)}]")

    def field(self, role, label):
        return self.page.get_by_role(role, name=re.compile(f"^{label}"))

    def confirm(self, name):
        self.press(self.dialog.get_by_role("button", name=name, exact=True))

    def scrolls_sideways(self):
        page = "document.documentElement"
        return self.page.evaluate(f"{page}.scrollWidth > {page}.clientWidth")
