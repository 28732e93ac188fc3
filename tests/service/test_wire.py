"""Answers that are put together from serialized parts."""

import pytest

from turnhall.v1 import host_pb2, lobby_pb2, match_pb2, play_pb2
from turnhall_service.api import updates


@pytest.mark.parametrize("size", [0, 1, 127, 128, 16_383, 16_384, 3_000_000])
def test_a_wrapped_part_reads_as_that_field(size):
    part = updates.as_field(match_pb2.Match, "rematch_id")(b"x" * size)
    assert match_pb2.Match.FromString(part) == match_pb2.Match(rematch_id="x" * size)


@pytest.mark.parametrize(
    "response",
    [
        host_pb2.AbortMatchResponse,
        host_pb2.SeatBotResponse,
        lobby_pb2.LeaveMatchResponse,
        play_pb2.AnswerOfferResponse,
        play_pb2.MakeMoveResponse,
        play_pb2.MakeOfferResponse,
        play_pb2.ResignResponse,
        play_pb2.WatchMatchResponse,
    ],
)
def test_a_response_that_is_sent_as_an_update_starts_like_one(response):
    def shape(message):
        return [(each.name, each.number, each.message_type) for each in message.DESCRIPTOR.fields]

    assert shape(response)[:2] == shape(match_pb2.Update)
