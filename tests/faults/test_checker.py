"""Every check can fail: each case spoils one detail of a history that is in order."""

from dataclasses import replace

import pytest

from tests.faults.checker import check
from tests.faults.history import (
    Call,
    Event,
    History,
    Message,
    Post,
    RatingChange,
    Sight,
    Stage,
    Table,
)
from tests.faults.tally import digest_after

CREATED = Sight(1, "")
FIRST = Sight(2, digest_after("", "one"), "one")
SECOND = Sight(3, digest_after(FIRST.digest, "two"), "two")
DOUBLED = Sight(4, digest_after(SECOND.digest, "two"), "two")
HELLO, BYE = Message(1, "hello", 0), Message(2, "bye", 1)
WON = RatingChange("played", rank=1, games=1, before=1500, after=1605)
LOST = RatingChange("played", rank=2, games=1, before=1500, after=1395)
WON_AGAIN = replace(WON, games=2, before=1605, after=1680)
EVENTS = [
    Event("played", 1, "challenge.made", 0),
    Event("played", 2, "match.started"),
    Event("played", 2, "turn.started", 0),
    Event("played", 3, "turn.started", 1),
    Event("played", 3, "offer.made", 0),
    Event("played", 4, "match.finished"),
]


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
        rated=True,
        ranks=(1, 2),
        stages=[
            Stage(1, reserved=True),
            Stage(2, started=True, to_move=(0,)),
            Stage(3, started=True, to_move=(0, 1), offered_by=(0,)),
            Stage(4, started=True, finished=True),
        ],
    )
    timed_out = Table(clock=4, log=[CREATED, Sight(2, "")], reason="timeout", finished=10)
    feed = [("played", 1), ("timed-out", 2), ("played", 3)]
    user_feeds = {"ann": [("played", 1), ("played", 3)], "bo": [("played", 3)], "cy": []}
    posts = [Post(f"msg_{number}", event) for number, event in enumerate(EVENTS)]
    return History(
        {"played": played, "timed-out": timed_out},
        feed,
        user_feeds,
        outages=[(1, 7)],
        posts=[posts[2], *posts],
        rating_changes={"ann": [WON], "bo": [LOST], "cy": []},
        leaderboard={"ann": (1, 1605), "bo": (1, 1395)},
    )


def with_changes(user, *changes):
    return lambda h, t: h.rating_changes.update({user: list(changes)})


def without_event(event):
    return lambda h, t: setattr(h, "posts", [post for post in h.posts if post.event != event])


def with_post(webhook_id, event):
    return lambda h, t: h.posts.append(Post(webhook_id, event))


def refuse_the_last_post(history, table):
    history.posts[-1] = replace(history.posts[-1], accepted=False)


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
    ("Contained", "reason 'done'", lambda h, t: setattr(t, "aborted", True)),
    ("Rated", "0 times for bo, and not 1", with_changes("bo")),
    ("Rated", "2 times for ann, and not 1", with_changes("ann", WON, WON_AGAIN)),
    ("Rated", "1 times for cy, and not 0", with_changes("cy", WON)),
    ("Rated", "1 times for ann, and not 0", lambda h, t: setattr(t, "rated", False)),
    ("Rated", "1 times for bo, and not 0", lambda h, t: setattr(t, "reason", "aborted")),
    ("Rated", "wrong rank for bo", with_changes("bo", WON)),
    ("Rated", "ann does not follow", with_changes("ann", WON, replace(WON_AGAIN, before=1500))),
    ("Rated", "bo does not follow", with_changes("bo", replace(LOST, games=2))),
    ("Rated", "line for ann", lambda h, t: h.leaderboard.update(ann=(1, 1500))),
    ("Rated", "line for bo", lambda h, t: h.leaderboard.pop("bo")),
    ("Rated", "line for cy", lambda h, t: h.leaderboard.update(cy=(1, 1605))),
    *(("Webhooks", f"{event} was never delivered", without_event(event)) for event in EVENTS),
    ("Webhooks", "never delivered", refuse_the_last_post),
    ("Webhooks", "did not happen", with_post("msg_9", Event("played", 3, "turn.started", 0))),
    ("Webhooks", "'unknown'", with_post("msg_9", Event("unknown", 1, "match.started"))),
    ("Webhooks", "under 2 ids", with_post("msg_9", EVENTS[0])),
    ("Webhooks", "msg_1 was the id of 2 events", with_post("msg_1", EVENTS[0])),
    ("Webhooks", "3 left", lambda h, t: setattr(h, "left_in_outbox", 3)),
]


@pytest.mark.parametrize(
    ("guarantee", "finding", "spoil"), SPOILERS, ids=[f"{a}: {b}" for a, b, _ in SPOILERS]
)
def test_a_spoilt_history_fails(guarantee, finding, spoil):
    history = sound_history()
    spoil(history, history.tables["played"])
    assert any(finding in sentence for sentence in check(history)[guarantee])
