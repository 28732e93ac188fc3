"""The element by itself, with scenes that are made by hand."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.server import eventually
from tests.web.visitor import PHONE, middle
from turnhall.v1.match_pb2 import Form, Match, Move, Player
from turnhall.v1.ruleset_pb2 import Option
from turnhall.v1.scene_pb2 import Item, Place, Scene, Tap, Zone

SHOW = """async bytes => {
    const { fromBinary, MatchSchema } = await import("/turnhall.js");
    if (!window.board) {
        await import("/turnhall-board.js");
        window.board = document.createElement("turnhall-board");
        window.moves = [];
        addEventListener("move", ({ detail: m }) => moves.push(m.form?.values ?? m.notation));
        document.body.replaceChildren(board);
    }
    board.match = fromBinary(MatchSchema, new Uint8Array(bytes));
    const animated = board.shadowRoot.getAnimations().map(({ effect }) => effect);
    return animated.map(effect => [effect.target.dataset.item, effect.getKeyframes()[0]]);
}"""


def squares(**pieces):
    """Nine squares from a1 to c3, with these glyphs on them."""
    places = []
    for y in range(3):
        for x, column in enumerate("abc"):
            name = f"{column}{3 - y}"
            piece = Item(
                id=f"{name}/0", kind="ITEM_KIND_PIECE", glyph=pieces.get(name), label="man"
            )
            items = [piece] if name in pieces else []
            places.append(Place(id=name, label=name, x=x, y=y, width=1, height=1, items=items))
    return Zone(id="board", kind="ZONE_KIND_SQUARES", places=places)


def hand(name, *cards, owner=0):
    items = [Item(id=card, label=card, kind="ITEM_KIND_CARD", glyph=card) for card in cards]
    return Zone(id=name, kind="ZONE_KIND_FAN", items=items, owner=owner)


def taps(*moves, **more):
    return [Tap(notation=move, ids=move.split(), **more) for move in moves]


class Table:
    def __init__(self, visitor):
        self.visitor, self.page, self.part = visitor, visitor.page, visitor.part
        self.revision = 0

    def show(self, zones, taps=(), forms=(), seat=0):
        """Give the element the next revision, and return the animations that this starts."""
        self.revision += 1
        match = Match(
            id="m",
            revision=self.revision,
            seat=seat,
            to_move=[seat],
            players=[Player(), Player()],
            legal_moves=[Move(notation=each) for each in dict.fromkeys(t.notation for t in taps)],
            forms=forms,
            scene=Scene(zones=zones, taps=taps),
        )
        return self.page.evaluate(SHOW, list(match.SerializeToString()))

    def click(self, *ids):
        for name in ids:
            self.part(name).click()

    def marked(self, mark):
        found = self.visitor.board.locator(f"[data-{mark}]").all()
        return sorted(each.get_attribute("data-id") for each in found)

    @property
    def moves(self):
        return self.page.evaluate("moves")


@pytest.fixture
def sit(visit):
    return lambda **settings: Table(visit(**settings))


def test_taps_narrow_and_a_move_that_could_go_on_is_confirmed(sit):
    table = sit()
    table.show([squares(a1="♞", c1="♞")], taps("a1 b2", "a1 b2 c3", "c1 c2"))
    assert table.marked("target") == ["a1", "c1"]
    table.click("c1", "a1")
    assert (table.marked("chosen"), table.marked("target")) == (["a1"], ["b2"])
    table.click("b2")
    assert table.moves == []
    # Nothing shows that these taps carry the piece, so it stays, and they are numbered.
    expect(table.part("a1").locator(".piece")).to_have_count(1)
    expect(table.part("b2")).to_have_text("2")
    table.visitor.press(table.visitor.move_button("a1 b2"))
    assert table.moves == ["a1 b2"]


def test_a_piece_makes_its_step_at_once_only_where_taps_are_known_to_carry_it(sit):
    table = sit()
    board = squares(a1="♞", c1="♜")
    for place in board.places:
        for piece in place.items:
            piece.owner = 0

    def standing():
        places = table.visitor.board.locator(".place:has(.piece)").all()
        return sorted(each.get_attribute("data-id") for each in places)

    table.show([board], taps("a1 a2 c1 c2"))
    table.click("a1", "a2")
    assert standing() == ["a1", "c1"]
    table.show([board], taps("a1 a2 c1 c2", "a1 a2 a2 a3"))
    assert standing() == ["a2", "c1"]
    table.visitor.click("Cancel")
    assert standing() == ["a1", "c1"]
    table.page.evaluate("board.hint = 'a1 a2 c1 c2'")
    expect(table.visitor.board.locator(".arrow.hinted")).to_have_count(2)
    table.click("a1", "a2", "c1", "c2")
    assert (table.moves, standing()) == (["a1 a2 c1 c2"], ["a2", "c2"])


def test_a_man_leaves_its_stack_and_joins_another_or_stands_by_a_rival(sit):
    table = sit()
    places = [
        Place(
            id=name,
            x=x,
            width=1,
            height=5,
            items=[Item(id=f"{name}/0", kind="ITEM_KIND_PIECE", owner=owner, count=count)],
        )
        for x, (name, owner, count) in enumerate([("a", 0, 3), ("b", 0, 1), ("c", 1, 1)])
    ]
    table.show([Zone(id="board", kind="ZONE_KIND_SPIKES", places=places)], taps("a b a c a b"))
    table.click("a", "b", "a", "c")
    assert [table.part(name).locator(".piece").count() for name in "abc"] == [1, 2, 2]


def test_a_double_tap_chooses_once_and_a_later_tap_takes_the_choice_back(sit):
    table = sit(**PHONE)
    table.visitor.control_time().hold_time()
    table.show([squares(a1="♞")], taps("a1 b3"))
    for wait, chosen in (0, ["a1"]), (150, ["a1"]), (300, []):
        table.page.clock.run_for(wait)
        table.page.touchscreen.tap(**middle(table.part("a1")))
        assert table.marked("chosen") == chosen


def test_a_card_that_comes_first_is_named_and_reached_and_its_picture_is_large(sit):
    table = sit(**PHONE)
    cards = hand("hand", "Boar", "Crab")
    for card in cards.items:
        card.picture, card.caption = "/turnhall.js", card.label
    table.show([squares(a1="♞"), cards], taps("Boar a1 a2", "Crab a1 b1"))
    assert table.part("Boar").locator("img").bounding_box()["width"] > 56
    table.part("a1").click(force=True)
    expect(table.page.get_by_text("Start with Boar or Crab.")).to_be_visible()
    for key, reached in ("PageDown", "Boar"), ("Enter", "Boar"), ("PageDown", "a1"):
        table.page.keyboard.press(key)
        expect(table.part(reached)).to_be_focused()


def test_what_is_half_chosen_outlasts_other_moves_but_not_a_change_of_seat(sit):
    table = sit()
    pair = taps("2♣ 3♣ 4♣", any_order=True)
    table.show([hand("hand", "2♣", "3♣", "4♣")], pair)
    table.click("4♣")
    table.show([hand("hand", "2♣", "3♣", "4♣")], pair, seat=1)
    assert table.marked("chosen") == []
    table.click("4♣", "2♣")
    table.show([hand("hand", "A♠", "2♣", "3♣", "4♣")], pair, seat=1)
    table.click("3♣")
    assert table.moves == ["2♣ 3♣ 4♣"]


def test_a_piece_is_dragged_and_an_illegal_drop_plays_nothing(sit):
    table = sit()
    table.show([squares(a1="♞")], taps("a1 b3"))
    for target in "c3", "b3":
        table.page.mouse.move(**middle(table.part("a1")))
        table.page.mouse.down()
        table.page.mouse.move(**middle(table.part(target)), steps=3)
        table.page.mouse.up()
    assert table.moves == ["a1 b3"]


def test_a_finger_drags_a_piece_that_is_already_chosen(sit):
    table = sit(**PHONE)
    table.show([squares(a1="♞")], taps("a1 a3"))
    table.part("a1").tap()
    screen = table.page.context.new_cdp_session(table.page)
    for kind, names in ("Start", ["a1"]), ("Move", ["a2"]), ("Move", ["a3"]), ("End", []):
        points = [middle(table.part(name)) for name in names]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    assert eventually(lambda: table.moves) == ["a1 a3"]


def test_a_double_tap_sends_one_move_even_if_the_next_turn_comes_between(sit):
    table = sit(**PHONE)
    table.visitor.control_time().hold_time()
    table.show([squares()], taps("b2"))
    table.page.evaluate(
        """addEventListener("move", () =>
            setTimeout(() => board.match = { ...board.match, revision: 2 }))"""
    )
    spot = middle(table.part("b2"))
    for _ in range(2):
        table.page.touchscreen.tap(**spot)
        table.page.clock.run_for(150)
    assert table.moves == ["b2"]


def test_a_disabled_board_offers_nothing_and_a_hint_is_marked(sit):
    table = sit()
    table.show([squares(a1="♞")], [*taps("a1 b3"), Tap(notation="pass", label="Let it go")])
    table.page.evaluate("board.hint = 'a1 b3'")
    assert table.marked("hint") == ["a1", "b3"]
    expect(table.visitor.button("Let it go")).to_be_visible()
    table.page.evaluate("board.setAttribute('disabled', '')")
    expect(table.visitor.button("Let it go")).to_have_count(0)
    for name in "a1", "b3":
        table.part(name).click(force=True)
    assert table.moves == []


def test_a_board_is_one_tab_stop_and_is_played_with_the_arrow_keys(sit):
    table = sit()
    table.show([squares(a1="♞")], taps("a1 b3"))
    expect(table.visitor.board.locator("[tabindex='0']")).to_have_count(1)
    table.page.keyboard.press("Tab")
    expect(table.part("a1")).to_be_focused()
    expect(table.part("a1")).to_have_accessible_name("a1, man, can be chosen")
    for key in "Enter", "ArrowUp", "ArrowRight", "ArrowUp", "Space":
        table.page.keyboard.press(key)
    assert table.moves == ["a1 b3"]


def test_the_keyboard_goes_on_to_the_next_card_when_one_is_played(sit):
    table = sit()
    table.show([hand("hand", "2♣", "3♣")], taps("2♣", "3♣"))
    for key in "Tab", "Enter":
        table.page.keyboard.press(key)
    table.show([hand("hand", "3♣")], taps("3♣"))
    expect(table.part("3♣")).to_be_focused()


def test_a_pick_of_ids_is_made_on_the_table_and_the_own_hand_lies_nearest(sit):
    table = sit()
    cards = ["2♣", "3♣", "4♣"]
    pick = Option(name="cards", type="OPTION_TYPE_PICK", choices=cards, min_value=2, max_value=2)
    zones = [hand("mine", *cards), hand("theirs", "A♠", owner=1)]
    table.show(zones, forms=[Form(name="give", fields=[pick])])
    assert middle(table.part("mine"))["y"] > middle(table.part("theirs"))["y"]
    table.page.evaluate("board.hint = `give cards=${JSON.stringify(['2♣', '4♣'])}`")
    assert table.marked("hint") == ["2♣", "4♣"]
    table.click("3♣", "4♣", "3♣", "2♣")
    table.visitor.click("Give")
    assert table.moves == [{"cards": '["4♣","2♣"]'}]


def test_a_pick_shows_its_labels_and_a_draft_refills_it_for_one_seat_only(sit):
    table = sit()
    pick = Option(
        name="team", type="OPTION_TYPE_PICK", choices=["0", "1"], labels=["Ann", "<b>"], max_value=2
    )
    forms = [Form(name="send", fields=[pick])]
    table.show([squares()], forms=forms)
    table.page.evaluate("""board.draft = { form: { name: "send", values: { team: '["0"]' } } }""")
    table.visitor.click("<b>")
    table.visitor.click("Send")
    assert table.moves == [{"team": '["0","1"]'}]
    table.show([squares()], forms=forms, seat=1)
    expect(table.visitor.button("Ann")).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_look_alike_slides_and_a_card_turns_unless_motion_is_reduced(sit, motion):
    table = sit(reduced_motion=motion)
    hidden = Zone(id="pile", kind="ZONE_KIND_PILE", items=[Item(id="A♠", kind="ITEM_KIND_CARD")])
    table.show([squares(a1="♞", c1="♜"), hidden])
    started = dict(table.show([squares(a3="♞", c1="♜"), hand("pile", "A♠", owner=None)]))
    if motion == "reduce":
        assert started == {}
        return
    assert started.keys() == {"a3/0", "A♠"}
    across, down = map(float, re.findall(r"(-?[\d.]+)px", started["a3/0"]["translate"]))
    assert (across, down) == pytest.approx(
        (0, 2 * table.part("a1").bounding_box()["height"]), abs=2
    )
    assert started["A♠"]["scale"] == "0 1"


def test_text_stays_text_and_unknown_kinds_are_passed_over(sit):
    table = sit()
    markup = "<img src=x><b>bold</b>"
    items = [
        Item(id="new", kind=99, caption="new"),
        Item(id="t", kind="ITEM_KIND_TEXT", caption=markup),
    ]
    table.show([Zone(id="z", kind=99, label=markup, items=items)])
    expect(table.visitor.board).to_have_text(markup * 2)
    expect(table.visitor.board.locator("img, b")).to_have_count(0)
