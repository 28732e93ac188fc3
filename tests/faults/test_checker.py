"""Every check can fail: each case spoils one detail of a history that is in order."""

from dataclasses import replace

import pytest

from tests.faults.checker import check
from tests.faults.history import Call, History, Message, Sight, Table
from tests.faults.tally import digest_after

CREATED = Sight(1, "")
FIRST = Sight(2, digest_after("", "one"), "one")
SECOND = Sight(3, digest_after(FIRST.digest, "two"), "two")
DOUBLED = Sight(4, digest_after(SECOND.digest, "two"), "two")
HELLO, BYE = Message(1, "hello", 0), Message(2, "bye", 1)


def sound_history():
    played = Table(
        match_ids={"played"},
        moves=[
            Call(0, 1, replace(FIRST, seat=0, secrets_of=(0,)), word="one"),
            Call(2, 4, SECOND, word="two"),
            Call(5, 6, SECOND, word="two"),
            Call(5, 6, refusal="MATCH_OVER", word="late"),
        ],
        reads=[Call(3, 9, FIRST)],
        watches=[[CREATED, FIRST, SECOND]],
        log=[CREATED, FIRST, SECOND],
        reason="done",
        users=("ann", "bo"),
        said=[BYE, HELLO, HELLO],
        chat_watches=[[HELLO]],
        chat_reads=[[HELLO, BYE]],
        chat=[HELLO, BYE],
    )
    timed_out = Table(clock=4, log=[CREATED, Sight(2, "")], reason="timeout", finished=10)
    feed = [("played", 1), ("timed-out", 2), ("played", 3)]
    user_feeds = {"ann": [("played", 1), ("played", 3)], "bo": [("played", 3)], "cy": []}
    return History({"played": played, "timed-out": timed_out}, feed, user_feeds, outages=[(1, 7)])


def test_a_sound_history_passes():
    assert check(sound_history()) == {}


SPOILERS = [
    ("Durable", "is lost", lambda h, t: t.log.pop()),
    ("Durable", "missing or different", lambda h, t: t.reads.append(Call(0, 1, Sight(2, "x")))),
    ("Once", "played 2 times", lambda h, t: t.log.append(DOUBLED)),
    ("Once", "refused or never sent", lambda h, t: t.log.append(Sight(4, "", "late"))),
    ("Once", "another answer", lambda h, t: t.moves.append(Call(7, 8, None, "MATCH_OVER", "one"))),
    ("Once", "created 2 matches", lambda h, t: t.match_ids.add("twin")),
    ("Once", "no request was told", lambda h, t: h.feed.append(("orphan", 1))),
    ("Ordered", "[1, 3]", lambda h, t: t.watches.append([CREATED, SECOND])),
    ("Ordered", "[1, 2]", lambda h, t: t.watches.append([CREATED, FIRST])),
    ("Ordered", "[1, 3, 2]", lambda h, t: t.watches.append([CREATED, SECOND, FIRST])),
    ("Ordered", "[1, 2, 3, 3]", lambda h, t: t.watches[0].append(SECOND)),
    ("Ordered", "other moves", lambda h, t: t.watches.append([CREATED, FIRST, Sight(3, "", "x")])),
    ("Fresh", "revision 2 after 3", lambda h, t: t.reads.append(Call(5, 6, FIRST))),
    ("Fresh", "NOT_FOUND", lambda h, t: t.reads.append(Call(5, 6, None, "MATCH_NOT_FOUND"))),
    (
        "Secret",
        "secrets of {1}",
        lambda h, t: t.reads.append(Call(0, 1, Sight(1, "", "", 0, (1,)))),
    ),
    ("Replayable", "does not follow", lambda h, t: t.log.append(Sight(4, "x"))),
    ("Contained", "reason ''", lambda h, t: setattr(t, "reason", "")),
    ("Contained", "INTERNAL", lambda h, t: t.moves.append(Call(0, 1, None, "INTERNAL", "x"))),
    ("Clocks", "3.000 s", lambda h, t: h.outages.append((8, 9))),
    ("Feed", "[1, 3, 3]", lambda h, t: h.feed.append(("played", 3))),
    ("Feed", "stopped at [1]", lambda h, t: h.feed.pop()),
    ("Chat", "message 2, and is lost", lambda h, t: t.chat.pop()),
    ("Chat", "message 3, and is lost", lambda h, t: t.said.append(replace(BYE, number=3))),
    ("Chat", "said 2 times", lambda h, t: t.chat.append(replace(BYE, number=3))),
    ("Chat", "refused or never sent", lambda h, t: t.chat.append(Message(3, "ghost", 0))),
    ("Chat", "numbered [2, 1]", lambda h, t: t.chat.reverse()),
    ("Chat", "watcher's messages [2]", lambda h, t: t.chat_watches.append([BYE])),
    ("Chat", "watcher's messages [1, 1]", lambda h, t: t.chat_watches[0].append(HELLO)),
    ("Chat", "reader's messages [2, 1]", lambda h, t: t.chat_reads[0].reverse()),
    ("Chat", "reader's messages [1]", lambda h, t: t.chat_reads[0].pop()),
    ("Chat", "INTERNAL", lambda h, t: t.chat_refusals.append("INTERNAL")),
    ("Own feed", "ann, the feed stopped at [1]", lambda h, t: h.user_feeds["ann"].pop()),
    ("Own feed", "bo, the feed stopped at []", lambda h, t: h.user_feeds["bo"].clear()),
    ("Own feed", "[3, 1]", lambda h, t: h.user_feeds["ann"].reverse()),
    ("Own feed", "cy was shown it", lambda h, t: h.user_feeds["cy"].append(("played", 3))),
    ("Own feed", "bo was shown it", lambda h, t: h.user_feeds["bo"].append(("unknown", 1))),
]


@pytest.mark.parametrize(
    ("guarantee", "finding", "spoil"), SPOILERS, ids=[f"{a}: {b}" for a, b, _ in SPOILERS]
)
def test_a_spoilt_history_fails(guarantee, finding, spoil):
    history = sound_history()
    spoil(history, history.tables["played"])
    assert any(finding in sentence for sentence in check(history)[guarantee])
