"""A match's chat."""

from contextlib import aclosing

from turnhall.v1 import chat_pb2 as pb
from turnhall_service.api import fields, updates
from turnhall_service.api.call import Call
from turnhall_service.core.chat import Message
from turnhall_service.core.names import without_direction_controls

LONGEST_MESSAGE = 500


async def say(call: Call, request: pb.SayRequest) -> pb.SayResponse:
    typed = without_direction_controls(request.text).replace("\t", " ")
    text = fields.text(typed, "a message", LONGEST_MESSAGE, needed=True)
    said = await call.chat.say(request.match_id, call.caller, text, fields.request_of(request))
    return pb.SayResponse(message=chat_message(*said))


async def list_messages(call: Call, request: pb.ListMessagesRequest) -> pb.ListMessagesResponse:
    size, wait = fields.page_size(request.page_size), fields.wait(request.wait)
    after = fields.after_message(request.after_message)
    role = call.hall.admit((await call.hall.history(request.match_id)).match, call.caller)
    with call.presence.visit(request.match_id, polling=True) as visit:
        if wait:
            visit.take(role)
        async with aclosing(
            call.chat.follow(request.match_id, call.caller, after, size, wait)
        ) as pages:
            page = await anext(pages)
    return pb.ListMessagesResponse(messages=[chat_message(*each) for each in page])


def chat_message(number: int, message: Message) -> pb.ChatMessage:
    return pb.ChatMessage(
        number=number,
        text=message.text,
        name=message.name,
        user_id=message.user_id,
        seat=message.seat,
        time=updates.timestamp(message.time),
    )
