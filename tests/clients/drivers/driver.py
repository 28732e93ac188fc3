"""Carries out the orders of tests/clients/remote.py with the Python client."""

import base64
import json
import sys
import threading
import time

from google.protobuf import message_factory
from google.protobuf.duration_pb2 import Duration

from turnhall import Client, TurnhallError, form, unpack
from turnhall.v1 import service_pb2
from turnhall_starslide.v1 import starslide_pb2

METHODS = service_pb2.DESCRIPTOR.services_by_name["GameService"].methods_by_name
_printing = threading.Lock()


def tell(to, **news):
    with _printing:
        print(json.dumps({"to": to, **news}), flush=True)


def send(order, message):
    tell(order["id"], message=base64.b64encode(message.SerializeToString()).decode())


def describe(error):
    if not isinstance(error, TurnhallError):
        return {"sentence": repr(error)}
    kinds = type(error).__mro__
    return {
        "kinds": [kind.__name__ for kind in kinds[: kinds.index(TurnhallError)]],
        "code": error.code.value[0],
        "reason": error.reason,
        "sentence": str(error),
    }


def one_at_a_time(credentials):
    def fresh():
        time.sleep(0.02)
        if not credentials:
            raise LookupError("signed out")
        return credentials.pop(0)

    return fresh


def connect(order):
    settings = order["settings"]
    credential = settings.pop("credential", "")
    if "credentials" in settings:
        credential = one_at_a_time(settings.pop("credentials"))
    return Client(
        order["address"],
        user_credential=credential,
        on_retry=lambda error: tell(order["client"], error=describe(error)),
        **settings,
    )


def arguments(order):
    kind = message_factory.GetMessageClass(METHODS[order["method"]].input_type)
    request = kind.FromString(base64.b64decode(order["request"]))
    given = dict(order["caller"])
    for field in request.DESCRIPTOR.fields:
        if not field.has_presence or request.HasField(field.name):
            value = getattr(request, field.name)
            name = field.name.removesuffix("_file")
            given[name] = value.ToTimedelta() if isinstance(value, Duration) else value
    given.pop("early_heartbeat", None)  # The client always asks for one.
    if filled := order["form"]:
        given["move"] = form(filled["name"], **filled["values"])
    return given


def call(client, order):
    name = "".join(f"_{c.lower()}" if c.isupper() else c for c in order["method"])[1:]
    answer = getattr(client, name)(**arguments(order))
    for message in answer if METHODS[order["method"]].server_streaming else [answer]:
        send(order, message)
        time.sleep(order["dawdle"])


def play(client, order):
    """Watch a StarSlide match, and move whenever the seat may, by the game's own messages."""
    match_id, token = arguments(order)["match_id"], order["caller"]["token"]
    for update in client.watch_match(match_id, after_revision=0, token=token):
        send(order, update)
        if moves := update.match.legal_moves:
            view = unpack(update.match.view, starslide_pb2.View)
            move = unpack(moves[view.moves_made % len(moves)].detail, starslide_pb2.Move)
            client.make_move(match_id, move, token=token, seen_revision=update.match.revision)


def obey(client, order):
    try:
        (play if order["play"] else call)(client, order)
    except Exception as error:
        tell(order["id"], error=describe(error))
    else:
        tell(order["id"])


def main():
    clients = {}
    for order in map(json.loads, sys.stdin):
        if order.get("close"):
            clients.pop(order["client"]).close()
        elif "address" in order:
            clients[order["client"]] = connect(order)
        else:
            threading.Thread(
                target=obey, args=(clients[order["client"]], order), daemon=True
            ).start()


if __name__ == "__main__":
    main()
