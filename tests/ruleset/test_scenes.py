"""What a scene may hold, and the files that go with it."""

import pytest

from turnhall_ruleset import Item, Link, Place, Scene, Tap, Zone, grid
from turnhall_ruleset.hosting.scenes import checked_scene
from turnhall_ruleset.hosting.static_files import static_files

STONE = Item("piece", owner=0)
BOARD = grid("squares", [[STONE, None]])


def with_item(**fields):
    return Scene([Zone("row", [Item(**{"kind": "card"} | fields)])])


@pytest.mark.parametrize(
    ("scene", "saying"),
    [
        ([BOARD], "expected a Scene, but got a list"),
        (Scene([BOARD, BOARD]), "two parts of the scene have the id 'board'"),
        (Scene([BOARD], [Tap("go", ["z9"])]), "names 'z9', which is no id"),
        (Scene([BOARD], [Tap("go", "a1")]), "needs a list of ids"),
        (Scene([BOARD], [Tap("fly", ["a1"])]), "'fly', which is not among the moves"),
        (Scene([BOARD], winning=["c1"]), "winning names 'c1'"),
        (Scene([BOARD], colours=["#ffffff"]), "to all 2 seats, or to none"),
        (Scene([Zone("circle")]), "a zone's kind is one of squares"),
        (Scene([Zone("squares", [STONE])]), "a board has places"),
        (Scene([Zone("points", places=[Place("p", float("nan"), 0)])]), "must lie within"),
        (Scene([Zone("points", places=BOARD.places, links=[Link("a1", "c1")])]), "must be places"),
        (with_item(kind="meeple"), "an item's kind is one of piece"),
        (with_item(owner=2), "a seat from 0 to 1"),
        (with_item(colour="red;background:url(x)"), "#rrggbb"),
        (with_item(picture="https://example.com/x.svg"), "no picture .* it has star.svg"),
        (with_item(glyph=7), "expected text"),
        (with_item(count=2.5), "a whole number"),
        (with_item(caption="x" * 200_001), "at most 200000 characters"),
    ],
)
def test_a_scene_that_no_front_end_could_use_is_refused_with_the_cause(scene, saying):
    with pytest.raises((TypeError, ValueError), match=saying):
        checked_scene(scene, 2, ["go"], ["star.svg"])


def test_a_flipped_grid_keeps_its_ids_and_the_shape_of_its_hexes():
    cells = [[None] * 3] * 2
    usual, flipped = grid("hexes", cells), grid("hexes", cells, flipped=True)
    assert [place.id for place in flipped.places] == ["a2", "b2", "c2", "a1", "b1", "c1"]
    assert [(2.5 - place.x, 1 - place.y) for place in usual.places] == [
        (place.x, place.y) for place in flipped.places
    ]
    assert (flipped.columns, flipped.rows) == (["c", "b", "a"], ["1", "2"])


def test_a_link_does_not_lead_out_of_a_games_folder(tmp_path):
    (folder := tmp_path / "static").mkdir()
    for path in (
        folder / "own.png",
        folder / "board.js",
        folder / "rules.py",
        tmp_path / "other.png",
    ):
        path.write_bytes(b"bytes")
    (folder / "linked.png").symlink_to(tmp_path / "other.png")
    assert list(static_files(folder)) == ["board.js", "own.png"]
