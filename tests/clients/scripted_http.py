"""Gives the scripted gRPC server an HTTP port and Multiplex, so one script serves every way."""

import base64
import contextlib
import json
import queue
import struct
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import grpc
from google.protobuf import message_factory
from google.rpc.error_details_pb2 import ErrorInfo
from websockets.frames import Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from tests.client.scripted import HANG, SERVICE, Heard, Refuse, Scripted
from tests.clients.remote import METHODS
from tests.clients.scripted_multiplex import Frames
from turnhall.v1.multiplex_pb2 import MultiplexRequest, MultiplexResponse

_END_OF_STREAM = 2
_STATUSES = {"INTERNAL": 500, "UNAVAILABLE": 503}


class ScriptedWithHttp(Scripted):
    def __init__(self):
        super().__init__()
        self.ignores_multiplex = False
        codecs = MultiplexRequest.FromString, MultiplexResponse.SerializeToString
        handlers = {"Multiplex": grpc.stream_stream_rpc_method_handler(self._multiplex, *codecs)}
        self._server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(SERVICE.full_name, handlers)]
        )
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Connect)
        self._http.fake = self
        self.http_url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        super().stop()
        self._http.shutdown()
        self._http.server_close()

    def hear(self, heard):
        """Note a request, and return the script's step for it."""
        self.heard.append(heard)
        return self.script.pop(0) if len(self.script) > 1 else next(iter(self.script), None)

    def _multiplex(self, messages, context):
        answers = queue.SimpleQueue()
        frames = Frames(self, context.peer(), answers.put)

        def read():
            with contextlib.suppress(grpc.RpcError):
                for message in messages:
                    frames.receive(message)
            frames.close()
            answers.put(None)

        threading.Thread(target=read, daemon=True).start()
        return iter(answers.get, None)


class _Connect(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_GET(self):
        if self.path != "/ws":
            self.send_error(404)
            return
        protocol, lock = ServerProtocol(), threading.Lock()

        def send(message=None):
            with lock, contextlib.suppress(OSError):
                if message is not None and protocol.state is State.OPEN:
                    protocol.send_binary(message.SerializeToString())
                self.connection.sendall(b"".join(protocol.data_to_send()))

        head = "".join(f"{name}: {value}\r\n" for name, value in self.headers.items())
        protocol.receive_data(f"{self.requestline}\r\n{head}\r\n".encode())
        protocol.send_response(protocol.accept(*protocol.events_received()))
        send()
        frames = Frames(self.server.fake, str(self.client_address), send)
        with contextlib.closing(frames), contextlib.suppress(ConnectionError):
            while protocol.state is State.OPEN and (data := self.rfile.read1()):
                with lock:
                    protocol.receive_data(data)
                for event in protocol.events_received():
                    if event.opcode is Opcode.BINARY:
                        frames.receive(MultiplexRequest.FromString(bytes(event.data)))
                send()

    def do_POST(self):
        fake, method = self.server.fake, METHODS[self.path.rpartition("/")[2]]
        body = self.rfile.read(int(self.headers["content-length"]))
        request = message_factory.GetMessageClass(method.input_type).FromString(
            body[5:] if method.server_streaming else body
        )
        headers = {name.lower(): value for name, value in self.headers.items()}
        time_left = float(headers.get("connect-timeout-ms", "inf")) / 1000
        step = fake.hear(Heard(method.name, request, headers, time_left, str(self.client_address)))
        with contextlib.suppress(ConnectionError):
            if method.server_streaming:
                self._stream(step or [])
            else:
                self._answer(step)

    def log_message(self, *arguments):
        pass

    def _answer(self, step):
        if step is HANG:
            self._hang()
        elif isinstance(step, Refuse):
            own = step.reason and step.domain == "turnhall"
            status = _STATUSES.get(step.code, 400) if own else 400
            self._begin(status, "application/json", step.reason if own else "")
            self.wfile.write(json.dumps(_error(step)).encode())
        else:
            self._begin(200, "application/proto")
            self.wfile.write(b"" if step is None else step.SerializeToString())

    def _stream(self, steps):
        self._begin(200, "application/connect+proto")
        end = {}
        for step in steps:
            if step is HANG:
                self._hang()
                return
            if isinstance(step, Refuse):
                end = {"error": _error(step)}
                break
            self._envelope(0, step.SerializeToString())
        self._envelope(_END_OF_STREAM, json.dumps(end).encode())

    def _begin(self, status, content_type, reason=""):
        self.send_response(status)
        if reason:
            self.send_header("turnhall-reason", reason)
        self.send_header("content-type", content_type)
        self.end_headers()

    def _envelope(self, flags, data):
        self.wfile.write(struct.pack(">BI", flags, len(data)) + data)

    def _hang(self):
        self.server.fake.hanging.set()
        with contextlib.suppress(ConnectionError):
            self.rfile.read()
        self.server.fake.hung_up.set()


def _error(refusal):
    info = ErrorInfo(reason=refusal.reason, domain=refusal.domain).SerializeToString()
    detail = {"type": "google.rpc.ErrorInfo", "value": base64.b64encode(info).decode()}
    return {
        "code": refusal.code.lower(),
        "message": refusal.sentence,
        "details": [detail] if refusal.reason else [],
    }
