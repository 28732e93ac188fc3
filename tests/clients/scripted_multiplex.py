"""Answers the frames of one Multiplex connection from the scripted server's script."""

import threading

from tests.client.scripted import HANG, Heard, Refuse
from turnhall.v1.multiplex_pb2 import MultiplexResponse, Refusal

HELD = "held"
"""A watch of this match takes no step of the script, and lasts until it is cancelled."""

_HEARTBEAT = 0.1


class Frames:
    def __init__(self, fake, peer, send):
        self._fake, self._peer, self._send = fake, peer, send
        self._cancelled = {}

    def receive(self, message):
        if self._fake.ignores_multiplex:
            return
        if not message.frames:
            self._send(MultiplexResponse())
        for frame in message.frames:
            kind = frame.WhichOneof("request")
            if kind == "cancel":
                self._cancelled[frame.id].set()
                continue
            self._cancelled[frame.id] = threading.Event()
            if frame.watch_match.match_id == HELD:
                work = {"target": self._hold, "args": [frame.id]}
            else:
                work = {"target": self._answer, "args": [frame.id, kind, self._steps(frame, kind)]}
            threading.Thread(**work, daemon=True).start()

    def close(self):
        for cancelled in self._cancelled.values():
            cancelled.set()

    def _steps(self, frame, kind):
        request = getattr(frame, kind)
        headers = {
            "authorization": frame.credential and f"Bearer {frame.credential}",
            "turnhall-operator-key": frame.operator_key,
            "turnhall-seat": str(frame.seat) if frame.HasField("seat") else "",
        }
        given = {name: value for name, value in headers.items() if value}
        method = request.DESCRIPTOR.name.removesuffix("Request")
        step = self._fake.hear(Heard(method, request, given, None, self._peer))
        if kind.startswith("watch_"):
            return step or []
        return [{} if step is None else step]

    def _hold(self, number):
        self._reply(id=number, watch_match={"match": {"revision": 1}})
        while not self._cancelled[number].wait(_HEARTBEAT):
            self._reply(id=number, watch_match={"heartbeat_time": {"seconds": 1}})
        self._reply(id=number, done=True)

    def _answer(self, number, kind, steps):
        last = {}
        for step in steps:
            if step is HANG:
                self._fake.hanging.set()
                self._cancelled[number].wait()
                self._fake.hung_up.set()
                break
            if isinstance(step, Refuse):
                reason = step.reason if step.domain == "turnhall" else ""
                refusal = Refusal(code=step.code.lower(), reason=reason, message=step.sentence)
                last = {"refusal": refusal}
                break
            if kind.startswith("watch_"):
                self._reply(id=number, **{kind: step})
            else:
                last = {kind: step}
        self._reply(id=number, done=True, **last)

    def _reply(self, **frame):
        self._send(MultiplexResponse(frames=[frame]))
