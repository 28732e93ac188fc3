"""Scenes are drawn for those who ask, and one that fails costs only itself."""

import asyncio
import urllib.error
import urllib.request

import pytest

from tests.support.service import GAMES
from turnhall import Client
from turnhall_service.api import scenes

PLUGIN = GAMES.with_name("scene_games.py")


@pytest.fixture
async def service(start_service, tmp_path):
    return await start_service(tmp_path / "turnhall.db", plugins=(GAMES, PLUGIN))


async def scene_of(client, made, seat=None):
    token = "" if seat is None else made.tokens[seat]
    return (await client.get_match(made.match.id, token=token, with_scene=True)).match.scene


def taps(scene):
    return {tap.notation: list(tap.ids) for tap in scene.taps}


async def test_each_caller_gets_the_scene_of_its_own_view(service):
    client = service.client
    made = await client.create_match("stones", ["Ann", "Bo"])
    await client.make_move(made.match.id, "0", token=made.tokens[0])
    ann, bo, nobody = [await scene_of(client, made, seat) for seat in (0, 1, None)]
    assert (taps(ann), taps(bo), taps(nobody)) == ({}, {"1": ["b2"], "2": ["a1"], "3": ["b1"]}, {})
    assert [str(scene).count("caption") for scene in (ann, bo, nobody)] == [1, 1, 0]
    assert [zone.label for zone in nobody.zones] == ["", "Ann", "Bo"]
    first, turned = ann.zones[0].places[0], bo.zones[0].places[0]
    assert [(place.id, place.x, place.y) for place in (first, turned)] == [
        ("a2", 0, 0),
        ("a2", 1, 1),
    ]
    [stone] = first.items
    assert (stone.id, stone.owner, stone.picture) == ("a2/0", 0, "/games/stones/1/art/star.svg")
    assert nobody.zones[1].items[0].label == "face-down card"


async def test_watching_and_history_give_each_revisions_scene(service):
    client = service.client
    made = await client.create_match("stones", ["Ann", None])
    await client.join_match(made.match.id, "Bo")
    await client.resign(made.match.id, token=made.tokens[0])
    asked = {"token": made.tokens[0], "with_scene": True, "after_revision": 0}
    watched = [update.match async for update in client.watch_match(made.match.id, **asked)]
    listed = (await (await service.restart()).list_updates(made.match.id, **asked)).updates
    assert watched == [update.match for update in listed]
    # Sitting down shows nothing of a hand, and a game that is over offers no move.
    assert [("secret" in str(each.scene), len(each.scene.taps)) for each in watched] == [
        (False, 0),
        (True, 4),
        (True, 0),
    ]


async def test_a_scene_is_drawn_once_and_only_on_request(service, tmp_path):
    client, notes = service.client, tmp_path / "notes"
    made = await client.create_match("stones", ["Ann", "Bo"], options={"notes": str(notes)})
    await client.make_move(made.match.id, "0", token=made.tokens[0])
    assert not (await client.get_match(made.match.id)).match.HasField("scene")
    await client.list_updates(made.match.id)
    assert not notes.exists()
    await asyncio.gather(*(scene_of(client, made) for _ in range(10)))
    assert notes.read_text() == "None\n"


async def test_only_the_latest_scenes_are_kept(service, tmp_path, monkeypatch):
    monkeypatch.setattr(scenes, "MOST_KEPT", 2)
    client, notes = service.client, tmp_path / "notes"
    made = await client.create_match("stones", ["Ann", "Bo"], options={"notes": str(notes)})
    for seat in (0, 1, None, 1, 0):
        assert (await scene_of(client, made, seat)).zones
    assert notes.read_text().split() == ["0", "1", "None", "0"]


async def test_a_game_with_no_scene_has_only_its_text(service):
    made = await service.client.create_match("count", ["Ann"])
    match = (await service.client.get_match(made.match.id, with_scene=True)).match
    assert (match.HasField("scene"), match.board) == (False, "total 0")


async def test_the_list_of_games_shows_openings_on_request(service):
    for with_scene in (False, True):
        games = {
            each.id: each
            for each in (await service.client.list_rulesets(with_scene=with_scene)).rulesets
        }
        assert (games["stones"].HasField("scene"), games["count"].HasField("scene")) == (
            with_scene,
            False,
        )
    assert [zone.label for zone in games["stones"].scene.zones] == ["", "Seat 0", "Seat 1"]


@pytest.mark.parametrize(("flaw", "saying"), [("raise", "no brush"), ("huge", "at most 5000")])
async def test_a_scene_that_fails_is_logged_and_the_text_board_serves(
    service, capsys, flaw, saying
):
    made = await service.client.create_match("stones", ["Ann", "Bo"], options={"flaw": flaw})
    match = (await service.client.get_match(made.match.id, with_scene=True)).match
    assert (match.HasField("scene"), "cells" in match.board) == (False, True)
    assert saying in "".join(capsys.readouterr())
    await service.client.make_move(made.match.id, "0", token=made.tokens[0])


async def test_a_scene_that_hangs_is_waited_for_once_and_delays_no_move(
    service, monkeypatch, tmp_path
):
    monkeypatch.setattr(scenes, "LONGEST_WAIT", 0.5)
    client, notes = service.client, tmp_path / "notes"
    options = {"flaw": "loop", "notes": str(notes)}
    made = await client.create_match("stones", ["Ann", "Bo"], options=options)
    for cell in range(4):
        assert not (await scene_of(client, made)).zones
        await client.make_move(made.match.id, str(cell), token=made.tokens[cell % 2])
    assert notes.read_text() == "None\n"


def fetch(url, **headers):
    try:
        return urllib.request.urlopen(urllib.request.Request(url, headers=headers), timeout=30)
    except urllib.error.HTTPError as refusal:
        return refusal


def test_only_a_games_pictures_are_served_and_none_can_run_script(start_server):
    server = start_server("--plugin", PLUGIN, "--allow-origin", "https://app.example")
    folder = f"{server.http_url}/games/stones/1"
    picture = fetch(f"{folder}/art/star.svg", origin="https://app.example")
    assert (picture.read()[:4], picture.headers["content-type"]) == (b"<svg", "image/svg+xml")
    assert picture.headers["content-security-policy"].startswith("sandbox; default-src 'none'")
    assert picture.headers["access-control-allow-origin"] == "https://app.example"
    assert fetch(picture.url, **{"if-none-match": picture.headers["etag"]}).status == 304
    others = ["notes.txt", "../scene_games.py", "%2e%2e/scene_games.py", "art", "../2/art/star.svg"]
    assert [fetch(f"{folder}/{name}").status for name in others] == [404] * len(others)
    with Client(server.address) as client:
        assert [
            each.element for each in client.list_rulesets().rulesets if each.id == "stones"
        ] == [""]
