"""A person at the web page, in a browser context of their own."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

TOKEN = re.compile(r"(seat|host)_[0-9a-f]{8}")
TESTS = Path(__file__).parents[1]
STARSLIDE = json.loads((TESTS / "starslide/starslide.json").read_text())
PLANET_BLUE = json.loads((TESTS / "planet_blue/planet-blue.json").read_text())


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

    def open(self, link=""):
        self.page.goto(link if "://" in link else f"{self.home}/{link}")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name):
        self.button(name).click()

    def sees(self, headline):
        expect(self.headline).to_have_text(headline)

    def set_up(self, game, fields=None):
        """Start a game from its options form, with these values by label."""
        self.open(f"#/new/{game}")
        for label, value in (fields or {}).items():
            role = {bool: "checkbox", int: "spinbutton", list: "combobox", str: "textbox"}
            field = self.page.get_by_role(role[type(value)], name=re.compile(f"^{label}"))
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

    @property
    def keys(self):
        """What the page keeps for the match that it shows."""
        stored = "JSON.parse(localStorage['turnhall.match.' + location.hash.split('/')[2]])"
        return self.page.evaluate(stored)

    def sees_moves(self, count):
        """Wait until the list holds this many moves, those taken back included."""
        expect(self.moves.locator(".number")).to_have_count(count)

    def space(self, number):
        return self.page.locator(f'.space[aria-label^="Space {number}:"]')

    def slide(self, notation):
        """Make a StarSlide move by clicking its spaces."""
        for number in re.findall(r"\d+", notation):
            self.space(number).and_(self.page.locator(".origin, .target")).click()

    def card(self, cell):
        return self.page.locator(f'button[aria-label^="{cell}:"]')

    def cultivate(self, notation):
        """Make a Planet Blue move by clicking its card, its count and its button."""
        page = self.page
        match notation.split():
            case ["place", colour, cell]:
                if (choice := self.button(colour.title())).count():
                    choice.click()
                self.click(f"Place a {colour} card on {cell}.")
                return
            case ["tip", cell, _]:
                self.card(cell).click()
            case [_, _, _] if (count := page.locator(f'input[value="{notation}"]')).count():
                count.check()
        page.locator(f'[data-move="{notation}"]').click()

    def scrolls_sideways(self):
        page = "document.documentElement"
        return self.page.evaluate(f"{page}.scrollWidth > {page}.clientWidth")
