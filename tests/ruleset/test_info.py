from dataclasses import replace

import pytest

from turnhall_ruleset import (
    EVERYONE,
    BadOptions,
    Choice,
    Flag,
    Info,
    Messages,
    Number,
    all_but,
    only,
)

INFO = Info(id="a-game_2", title="A game", min_seats=1, max_seats=2, hidden=False)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        *(({"id": name}, "must start with a to z") for name in ("", "Go", "2go", "go\n", "g" * 65)),
        ({"options": [Flag("Fast")]}, "must start with a to z"),
        ({"options": [Flag("fast"), Flag("fast")]}, "two options of one name"),
        *(({"version": version}, "a version is text") for version in (2, "", "v2", "1.", "1-rc")),
        ({"min_seats": 0}, "min_seats <= max_seats"),
        ({"min_seats": 3}, "min_seats <= max_seats"),
        ({"max_seats": 65}, "max_seats <= 64"),
        ({"max_seats": 2.0}, "whole numbers"),
        ({"seat_names": ["Black"]}, "must name all of its 2 seats"),
        ({"palette": {"X": "red"}}, "#rrggbb"),
        ({"title": None}, "not text"),
        ({"options": [Flag("fast", help=1)]}, "not text"),
        ({"options": [Number("size", 0, low=1, high=9)]}, "size must be a whole number from 1"),
        ({"options": [Number("size", 1, low=1, high=2**31)]}, "32 bits"),
        ({"options": [Choice("side", "up", ["left", "right"])]}, "side must be one of"),
        ({"messages": Messages(view=dict)}, "protobuf classes"),
    ],
)
def test_a_bad_description_is_refused_when_it_is_made(change, words):
    with pytest.raises((ValueError, TypeError, BadOptions), match=words):
        replace(INFO, **change)


def test_a_game_must_say_whether_it_hides_anything():
    with pytest.raises(TypeError, match="hidden"):
        Info(id="go", title="Go", min_seats=2, max_seats=2)


@pytest.mark.parametrize(
    ("audience", "hearers"),
    [
        (EVERYONE, [0, 1, 2, None]),
        (only(2, 0, 2), [0, 2]),
        (only(), []),
        (all_but(1), [0, 2, None]),
    ],
)
def test_an_audience_includes_spectators_only_when_it_is_everyone_but_some(audience, hearers):
    assert [one for one in (0, 1, 2, None) if audience.includes(one)] == hearers
