"""A match's chat."""

from turnhall._plans import Call, new_id
from turnhall._values import Seconds, duration, seconds
from turnhall.v1 import chat_pb2


def say(
    match_id: str, text: str, *, token: str = "", as_seat: int | None = None, request_id: str = ""
) -> Call[chat_pb2.SayResponse]:
    """Add a message to a match's chat."""
    request = chat_pb2.SayRequest(match_id=match_id, text=text, request_id=request_id or new_id())
    return Call(request, chat_pb2.SayResponse, token, as_seat)


def list_messages(
    match_id: str,
    *,
    after_message: int = 0,
    page_size: int = 0,
    wait: Seconds = 0,
    token: str = "",
    as_seat: int | None = None,
) -> Call[chat_pb2.ListMessagesResponse]:
    """List one page of messages. If there is none yet, wait up to `wait` for the next."""
    request = chat_pb2.ListMessagesRequest(
        match_id=match_id,
        after_message=after_message,
        page_size=page_size,
        wait=duration(wait) if wait else None,
    )
    return Call(request, chat_pb2.ListMessagesResponse, token, as_seat, wait=seconds(wait))
