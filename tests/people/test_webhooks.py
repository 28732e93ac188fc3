import json

import pytest
from click.testing import CliRunner
from google.protobuf.json_format import MessageToDict, ParseDict
from msgspec.structs import replace
from prometheus_client import REGISTRY
from standardwebhooks import Webhook
from structlog.testing import capture_logs

from tests.store.samples import START, until
from tests.support.receiver import SECRET
from tests.support.service import comes_true, next_of
from turnhall import Player
from turnhall.v1.match_pb2 import MatchSummary
from turnhall_service.api.summaries import in_listing
from turnhall_service.api.summary_json import summary_json
from turnhall_service.cli import main
from turnhall_service.core import log
from turnhall_service.core.access import Caller
from turnhall_service.core.log import Clock, OfferKind, Outcome
from turnhall_service.core.match import Offer, Status
from turnhall_service.hall.summary import SeatSummary, Summary
from turnhall_service.jobs import outbox
from turnhall_service.store.results import Queue
from turnhall_service.transports import webhooks


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr(outbox, "_POLL", 0.02)


@pytest.fixture
async def app(start_site, store, receiver):
    return await start_site(store, **receiver.settings())


def events(receiver, match_id):
    found = [
        event for _, event in sorted(receiver.accepted.items()) if event["data"]["id"] == match_id
    ]
    found.sort(key=lambda event: event["data"]["revision"])
    return [(each["type"], each["data"].get("seat")) for each in found]


async def waiting(app):
    return await app.services[0].server.store.postings_with(b"summary")


async def drained(app):
    async def empty():
        return not await waiting(app)

    await comes_true(empty)


async def test_each_thing_that_happens_is_one_event_even_if_the_match_is_deleted_at_once(
    app, receiver
):
    ann, bo = await app.guests("Ann", "Bo")
    made = await ann.create_match("count", [ann.user, bo.user], labels={"room": "7"})
    match_id = made.match.id
    await bo.join_match(match_id)
    await ann.make_move(match_id, "add 1")
    offer = (await ann.make_offer(match_id, "draw")).match.revision
    await bo.answer_offer(match_id, offer, accept=False)
    await bo.suggest_move(match_id, "random")
    await bo.resign(match_id)
    await ann.make_offer(match_id, "rematch")
    rematch_id = (await bo.make_offer(match_id, "rematch")).match.rematch_id
    listed = (await app.operator.list_matches()).matches[0]
    await app.operator.delete_match(match_id)
    await drained(app)

    assert events(receiver, match_id) == [
        ("challenge.made", 0),
        ("match.started", None),
        ("turn.started", 0),
        ("turn.started", 1),
        ("offer.made", 0),
        ("match.finished", None),
        ("offer.made", 0),
    ]
    assert events(receiver, rematch_id) == [("match.started", None), ("turn.started", 0)]
    assert len(receiver.posts) == 9
    assert ParseDict(receiver.accepted[f"msg_{rematch_id}_1_0"]["data"], MatchSummary()) == listed
    sent = b"".join(body for _, _, body in receiver.posts).decode()
    assert [each for each in ("view", "board", "total", "seat_", ann.key) if each in sent] == []


async def test_a_webhook_names_the_real_mover_of_a_secret_turn(start_site, tmp_path, receiver):
    other = "whsec_" + "b3RoZXIh" * 4
    app = await start_site(tmp_path / "turnhall.db", **receiver.settings(other))
    players = [Player(name=each, external_id=each) for each in "ab"]
    made = await app.operator.create_match("vigil", players, options={"spy": 1})
    await drained(app)
    assert events(receiver, made.match.id)[1] == ("turn.started", 1)
    _, headers, body = receiver.posts[0]
    assert Webhook(other).verify(body, headers)["data"]["players"][1]["externalId"] == "b"
    assert b"spy" not in body


async def test_retries_keep_their_id_back_off_outlast_a_restart_and_follow_no_redirect(
    app, receiver
):
    async def failed(times):
        return [each.failures for each in await waiting(app)] == [times]

    receiver.status = 307
    await app.operator.create_match("count", [Player(external_id="ann")])
    await comes_true(lambda: failed(1))
    receiver.status = 500
    await app.wait(2)
    await comes_true(lambda: failed(2))
    await app.restart()
    receiver.status = 200
    [posting] = await waiting(app)
    assert posting.due_at - app.services[0].time == 10_000
    await app.wait(10)
    await drained(app)
    assert [(path, headers["webhook-id"]) for path, headers, _ in receiver.posts] == [
        ("/turnhall", f"msg_{posting.id}")
    ] * 3
    assert 24 * 3600 <= sum(webhooks.RETRY_AFTER) < 26 * 3600


async def test_the_log_says_once_that_the_receiver_fails_and_then_that_it_is_back(
    start_site, tmp_path, receiver
):
    receiver.status = 503
    app = await start_site(tmp_path / "turnhall.db", **receiver.settings())
    with capture_logs() as lines:
        for tries in (2, 4):
            await app.operator.create_match("count", ["Ann", "Bo"])

            async def all_failed(tries=tries):
                return [each.failures for each in await waiting(app)] == [1] * tries

            await comes_true(all_failed)
        receiver.status = 204
        await app.wait(2)
        await drained(app)
    assert [(each["event"], each.get("cause")) for each in lines if "webhook" in each["event"]] == [
        ("the webhook's receiver failed", "it answered 503"),
        ("the webhook's receiver recovered", None),
    ]


async def test_a_receiver_that_hangs_delays_no_move_and_what_was_abandoned_is_sent_again(
    app, receiver
):
    receiver.answering.clear()
    receiver.status = 500
    made = await app.operator.create_match("count", ["Ann", "Bo"])
    await until(lambda: receiver.posts)
    for seat in (0, 1):
        await app.operator.make_move(made.match.id, "add 1", as_seat=seat)
    await app.restart()
    receiver.status = 200
    receiver.answering.set()
    await app.wait(12)
    await until(lambda: len(receiver.accepted) == 4)


async def test_a_post_that_is_not_answered_in_time_has_failed_and_those_behind_it_have_not(
    start_site, store, receiver, monkeypatch
):
    monkeypatch.setattr(webhooks, "_START_SECONDS", 0.1)
    monkeypatch.setattr(webhooks, "_ANSWER_SECONDS", 0.1)
    monkeypatch.setattr(webhooks, "_AT_ONCE", 1)
    receiver.answering.clear()
    app = await start_site(store, **receiver.settings())
    await app.operator.create_match("count", ["Ann", "Bo"])

    async def each_failed_once():
        return [each.failures for each in await waiting(app)] == [1, 1]

    await comes_true(each_failed_once)
    await until(lambda: len({headers["webhook-id"] for _, headers, _ in receiver.posts}) == 2)


async def test_the_backlog_is_bounded_and_measured_and_an_event_is_given_up(
    start_site, store, receiver, monkeypatch
):
    monkeypatch.setattr(outbox, "MOST_WEBHOOKS", 3)
    monkeypatch.setattr(outbox, "_TRIM_EVERY", 0.05)
    monkeypatch.setattr(webhooks, "RETRY_AFTER", (2,))
    receiver.status = 503
    app = await start_site(store, **receiver.settings())
    for _ in range(3):
        await app.operator.create_match("count", ["Ann"])

    async def trimmed():
        return [each.failures for each in await waiting(app)] == [1, 1, 1]

    await comes_true(trimmed)
    await until(
        lambda: REGISTRY.get_sample_value("turnhall_outbox_backlog", {"queue": Queue.WEBHOOKS}) == 3
    )
    await app.wait(2)
    await drained(app)


async def test_a_forgotten_user_leaves_the_outbox_and_the_app_still_hears_the_result(app, receiver):
    receiver.status = 503
    zed, bo = await app.guests("Zebedee", "Bo")
    made = await zed.create_match("count", [zed.user, None])
    await bo.join_match(made.match.id)
    await zed.forget_user()
    kept = b"".join(each.document for each in await waiting(app))
    assert (b"Zebedee" in kept, zed.user.id.encode() in kept, bo.user.id.encode() in kept) == (
        False,
        False,
        True,
    )
    receiver.status = 200

    async def all_sent():
        await app.wait(4)
        return not await waiting(app)

    await comes_true(all_sent)
    [result] = [each for each in receiver.accepted.values() if each["type"] == "match.finished"]
    assert result["data"]["outcome"]["text"] == "Former player resigned, so Bo wins."


async def test_without_a_url_nothing_is_kept(small_site):
    await small_site.operator.create_match("count", ["Ann"])
    assert await waiting(small_site) == []


async def test_the_feed_starts_from_now_and_tells_turns_offers_and_rematches_apart(site):
    hall, [ann] = site.operator, await site.guests("Ann")
    await ann.create_match("count", [ann.user])
    match_id = (await ann.create_match("count", [ann.user, "Bo"])).match.id
    for reader in (ann, hall):
        page = await reader.list_changes(from_now=True)
        assert not page.changes
    feed = hall.watch_changes(page.cursor, from_now=True)

    async def after(change):
        revision = (await change).match.revision
        pages = await next_of(
            feed, lambda each: (match_id, revision) in [(c.id, c.revision) for c in each.changes]
        )
        return next(each for each in pages.changes if each.id == match_id)

    turn = await after(ann.make_move(match_id, "add 1"))
    offered = await after(ann.make_offer(match_id, "draw"))
    assert turn.to_move_since == offered.to_move_since == [2]
    assert [each.revision for each in offered.offers] == [3]
    await hall.make_move(match_id, "add 1", as_seat=1)
    again = await after(ann.make_move(match_id, "add 1"))
    assert (again.to_move, again.to_move_since) == ([1], [5])
    await ann.resign(match_id)
    await ann.make_offer(match_id, "rematch")
    assert (await after(hall.make_offer(match_id, "rematch", as_seat=1))).rematch_id
    await feed.aclose()


@pytest.mark.parametrize(
    ("flags", "saying"),
    [
        (["--webhook-url", "https://example.com"], "give both"),
        (["--webhook-secret", SECRET], "give both"),
        (
            ["--webhook-url", "https://example.com", "--webhook-secret", "whsec_c2hvcnQ="],
            "at least 16",
        ),
        (
            [
                "--webhook-url",
                "https://example.com",
                "--webhook-secret",
                "a-plain-phrase-of-some-length",
            ],
            "base64",
        ),
        *(
            (["--webhook-url", url, "--webhook-secret", SECRET], "must look like https://")
            for url in (
                "example.com/x",
                "ftp://example.com",
                "http://",
                "http://a:b@example.com",
                "http://a:99999",
                "http://[",
                "http://a b",
                "http://a..b",
            )
        ),
    ],
)
def test_a_url_or_secret_that_cannot_work_stops_the_start(flags, saying):
    result = CliRunner().invoke(main, ["serve", *flags])
    assert (result.exit_code, saying in result.output) == (2, True)
    assert flags[-1] not in result.output


@pytest.mark.parametrize("clock", [None, Clock(1500, per_move=True), Clock(60_000), Clock(1, 2050)])
def test_a_webhooks_json_is_that_of_the_operators_summary_in_every_field(clock):
    seats = (
        SeatSummary("Ann", "best", "ann", True, True, 1250, START + 7, (("a", "b"),), "id", True),
        SeatSummary(),
    )
    bare = Summary(
        id="a",
        revision=1,
        status=Status.WAITING,
        ruleset="count",
        seats=seats[1:],
        options={},
        to_move=(),
        settings=log.Settings(),
        labels={},
        create_time=START,
        update_time=START + 20,
        clock=clock,
    )
    full = replace(
        bare,
        seats=seats,
        options={"goal": "5"},
        labels={"é": ""},
        secretly_to_move=(0,),
        to_move_since=(3,),
        offers=(Offer(OfferKind.DRAW, 0, 4, (1,)), Offer(OfferKind.REMATCH, 1, 5, (0,))),
        rematch_id="b",
        day="2027-01-15",
        lapse_at=START,
        chosen_deal=True,
        settings=log.Settings(True, answer_within=1500),
        outcome=Outcome(
            reason="r",
            text="t",
            scores=(0.5, 0),
            winners=(0,),
            draw=True,
            forfeited=(1,),
            teams=(0, 1),
        ),
    )
    for stored in (bare, full):
        message = in_listing(stored, Caller(operator=True), downtime=30)
        assert json.loads(log.encode(summary_json(stored, 30))) == MessageToDict(message)
    unset = {field.name for field in message.DESCRIPTOR.fields} - {
        f.name for f, _ in message.ListFields()
    }
    assert unset <= {"deleted", "seat", *(() if clock else ["clock"])}
    assert len(message.players[0].ListFields()) == len(Player.DESCRIPTOR.fields) - (
        1 if clock else 2
    )
