"""Every call and the typed refusals, from each client to a real server."""

import uuid

import pytest

from tests.clients import builds
from tests.clients.remote import Refused
from turnhall import Client, MatchStatus, OfferKind, unpack
from turnhall_planet_blue.v1 import planet_blue_pb2

pytestmark = builds.MAY_COMPILE

PAIR = [{"name": "Ann"}, {"name": "Bö 象"}]


@pytest.fixture
def hall(keyed_server, connect):
    return connect(keyed_server)


def move(hall, match_id, notation, **more):
    return hall.MakeMove(match_id=match_id, move={"notation": notation}, **more)


def test_a_match_from_the_lobby_to_its_record(hall):
    assert {"starslide", "planet-blue"} <= {game.id for game in hall.ListRulesets().rulesets}
    made = hall.CreateMatch(ruleset="starslide", players=[PAIR[0], {}], settings={"listed": True})
    at, ann = {"match_id": made.match.id}, made.tokens[0]
    assert hall.ListMatches(status="MATCH_STATUS_WAITING").matches[0].id == made.match.id
    bo = hall.JoinMatch(**at, **PAIR[1]).token
    watch = hall.WatchMatch(**at, after_revision=0)

    hint = hall.SuggestMove(**at, bot="random", token=ann).move
    assert hint in hall.GetMatch(**at, token=ann).match.legal_moves
    assert hall.MakeMove(**at, move={"detail": hint.detail}, token=ann).match.to_move == [1]
    [offer] = hall.MakeOffer(**at, kind=OfferKind.OFFER_KIND_DRAW, token=bo).match.offers
    assert not hall.AnswerOffer(**at, offer_revision=offer.revision, token=ann).match.offers
    assert hall.Resign(**at, token=bo).match.outcome.winners == [0]

    history = hall.ListUpdates(**at).updates
    assert [update.match for update in watch] == [update.match for update in history]
    record = hall.ExportMatch(**at).record
    assert hint.notation in record
    for source in ({"record": record}, {"record_file": record.encode("utf-16")}):
        assert hall.ImportMatch(**source).match.board == history[-1].match.board


def test_strangers_meet_at_a_pool_s_table_and_may_leave_it(hall):
    table = {"pool": uuid.uuid4().hex, "ruleset": "starslide", "seats": 3}
    ann, bo = (hall.QuickMatch(**table, **player) for player in PAIR)
    assert (bo.match.id, bo.seat) == (ann.match.id, 1)
    assert hall.LeaveMatch(match_id=bo.match.id, token=bo.token).match.players[1].open


def test_the_host_manages_a_match(hall):
    made = hall.CreateMatch(ruleset="starslide", players=[PAIR[0], {}])
    host = {"match_id": made.match.id, "token": made.host_token}
    assert hall.SeatBot(**host, bot="random").match.status == MatchStatus.MATCH_STATUS_PLAYING
    watch = hall.WatchMatch(match_id=made.match.id, token=made.tokens[0])
    assert next(watch).match.seat == 0
    token = hall.ReplaceToken(**host, seat=0).token
    with pytest.raises(Refused) as revoked:
        list(watch)
    assert (revoked.value.kinds, revoked.value.reason) == ({"Unauthenticated"}, "TOKEN_INVALID")
    assert hall.GetMatch(match_id=made.match.id, token=token).match.legal_moves
    assert hall.AbortMatch(**host).match.outcome.reason == "aborted"
    hall.DeleteMatch(**host)
    with pytest.raises(Refused) as gone:
        hall.GetMatch(**host)
    assert gone.value.reason == "MATCH_NOT_FOUND"


def test_a_back_end_acts_as_a_seat_and_follows_the_feed(keyed_server, connect):
    hall = connect(keyed_server, operator_key=keyed_server.key)
    page = hall.ListChanges()
    while page.changes:
        page = hall.ListChanges(cursor=page.cursor)
    feed = hall.WatchChanges(cursor=page.cursor)
    poll = hall.start("ListChanges", cursor=page.cursor, wait={"seconds": 60})
    match_id = hall.CreateMatch(ruleset="starslide", players=PAIR).match.id
    assert [change.id for change in next(poll).changes] == [match_id]
    moved = move(hall, match_id, "place 1-4", as_seat=0).match
    assert (match_id, moved.revision) in ((c.id, c.revision) for b in feed for c in b.changes)


def test_a_rated_match_a_daily_deal_and_a_ban(keyed_server, hall, connect):
    guests = [hall.CreateGuest(**player) for player in PAIR]
    ann, bo = (connect(keyed_server, credential=guest.key) for guest in guests)
    table = {"pool": uuid.uuid4().hex, "ruleset": "starslide", "settings": {"rated": True}}
    ann.QuickMatch(**table)
    at = {"match_id": bo.QuickMatch(**table).match.id}
    bo.Resign(**at)
    changes = ann.ListRatingChanges(**at, wait={"seconds": 60}).changes
    [won] = ann.ListRatingChanges(ruleset="starslide").changes
    assert won in changes
    [line] = hall.ListRankings(user_id=guests[0].user.id).rankings
    assert line.rating == won.rating > won.rating_before

    daily = bo.PlayDaily(ruleset="planet-blue").match
    assert daily.day
    assert daily.legal_moves

    operator = connect(keyed_server, operator_key=keyed_server.key)
    operator.BanUser(user_id=guests[1].user.id)
    with pytest.raises(Refused) as banned:
        bo.GetUser()
    assert (banned.value.kinds, banned.value.reason) == ({"PermissionDenied"}, "BANNED")
    operator.UnbanUser(user_id=guests[1].user.id)
    assert bo.GetUser().user.name == PAIR[1]["name"]


def test_a_seat_s_view_of_a_secretive_game_arrives_whole(keyed_server, hall):
    made = hall.CreateMatch(ruleset="planet-blue", players=PAIR[:1])
    with Client(keyed_server.address) as truth:
        view = truth.get_match(made.match.id, token=made.tokens[0]).match.view
    assert unpack(made.match.view, planet_blue_pb2.View) == unpack(view, planet_blue_pb2.View)


def test_refusals_have_a_type_a_code_a_reason_and_the_server_s_sentence(hall):
    made = hall.CreateMatch(ruleset="starslide", players=PAIR)
    match_id, (ann, bo) = made.match.id, made.tokens
    at = {"match_id": match_id}

    def refused(call, *arguments, **fields):
        with pytest.raises(Refused) as caught:
            call(*arguments, **fields)
        error = caught.value
        return " ".join([*sorted(error.kinds), "/", error.code, error.reason])

    def play(notation, **more):
        return refused(move, hall, match_id, notation, **more)

    assert play("dance", token=ann) == (
        "InvalidArgument UnreadableMove / INVALID_ARGUMENT UNREADABLE_MOVE"
    )
    assert play("slide 1-4", token=ann) == (
        "FailedPrecondition IllegalMove / FAILED_PRECONDITION ILLEGAL_MOVE"
    )
    assert play("place 1-4", token=bo) == (
        "FailedPrecondition NotYourTurn / FAILED_PRECONDITION NOT_YOUR_TURN"
    )
    assert play("place 1-4") == "Unauthenticated / UNAUTHENTICATED TOKEN_MISSING"
    move(hall, match_id, "place 1-4", token=ann)
    assert play("place 2-5", token=bo, seen_revision=1) == (
        "Aborted StaleRevision / ABORTED STALE_REVISION"
    )
    assert refused(hall.JoinMatch, **at, name="Cy") == (
        "FailedPrecondition SeatTaken / FAILED_PRECONDITION SEAT_TAKEN"
    )
    assert refused(hall.AbortMatch, **at, token=ann) == (
        "PermissionDenied / PERMISSION_DENIED HOST_REQUIRED"
    )
    assert refused(list, hall.WatchMatch(**at, after_revision=99)) == (
        "OutOfRange / OUT_OF_RANGE REVISION_AHEAD"
    )
    assert refused(list, hall.WatchChanges()) == (
        "Unauthenticated / UNAUTHENTICATED OPERATOR_KEY_MISSING"
    )
    hall.Resign(**at, token=bo)
    assert play("place 2-5", token=ann) == (
        "FailedPrecondition MatchOver / FAILED_PRECONDITION MATCH_OVER"
    )
    with pytest.raises(Refused, match=r"^[^[]*象棋 100%") as unknown:
        hall.CreateMatch(ruleset="象棋 100%", players=PAIR)
    assert (unknown.value.kinds, unknown.value.reason) == ({"NotFound"}, "UNKNOWN_RULESET")
    assert hall.retried == []
