"""A TCP proxy that fails in the ways that networks do, when a test says so."""

import contextlib
import re
import socket
import threading
from dataclasses import dataclass, field

from tests.clients import wire
from tests.support import http2

_GZIP = b"\x1f\x8b\x08"


@dataclass(eq=False)
class _Link:
    client: socket.socket
    server: socket.socket
    silent: bool = False

    def cut(self):
        for end in (self.client, self.server):
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


@dataclass
class _Trap:
    """Springs once, on the first bytes that match `marker` and travel the given way."""

    fault: str
    marker: re.Pattern
    to_server: bool
    sprung: threading.Event = field(default_factory=threading.Event)


class Proxy:
    """Stands before one port. `address` is written as `target` is, with or without a scheme.

    `requests` counts the HTTP requests that it has met. A lasting connection is just one.
    `sprung_after` is what that count was when the last trap sprang.
    """

    def __init__(self, target, *, refuses_multiplex=False):
        self.requests = 0
        self.sprung_after = None
        self._refuses_multiplex = refuses_multiplex
        self._port = int(target.rpartition(":")[2])
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"{target.rpartition(':')[0]}:{self._listener.getsockname()[1]}"
        self._links = []
        self._trap = None
        self._statuses = []
        self._lock = threading.Lock()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Break every connection."""
        for link in list(self._links):
            link.cut()

    def fail_with(self, *statuses):
        """Break every connection, and answer the next requests itself, with these HTTP statuses."""
        self._statuses = list(statuses)
        self.cut()

    def go_silent(self):
        """Let the present connections carry nothing more, not even word of their closing."""
        for link in list(self._links):
            link.silent = True

    def lose_request(self, marker):
        """Break the connection instead of passing on the request that holds this text."""
        return self._set("cut", [marker.encode()], to_server=True)

    def swallow_answer(self, marker):
        """Pass on the request that holds this text, and then let its connection go silent."""
        return self._set("silence", [marker.encode()], to_server=True)

    def tear_answer(self, marker):
        """Break the connection midway through an answer that holds this text, or is compressed."""
        return self._set("tear", [marker.encode(), _GZIP], to_server=False)

    def stop(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()

    def _set(self, fault, markers, to_server):
        marker = re.compile(b"|".join(map(re.escape, markers)))
        trap = self._trap = _Trap(fault, marker, to_server)
        return trap.sprung

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=(client,), daemon=True).start()

    def _fail(self, client):
        with client, contextlib.suppress(OSError):
            start = client.recv(3, socket.MSG_PEEK)
            if start == http2.PREFACE[:3]:
                http2.answer_with_status(client, self._statuses.pop(0))
            elif start:
                body = '{"message": "Internal server error"}'
                # A client tells nobody that its WebSocket was refused, so that uses up no status.
                status = self._statuses[0] if start == b"GET" else self._statuses.pop(0)
                client.sendall(
                    f"HTTP/1.1 {status} Failed\r\nconnection: close\r\n"
                    f"content-type: application/json\r\ncontent-length: {len(body)}\r\n"
                    f"\r\n{body}".encode()
                )
            while client.recv(1 << 16):
                pass

    def _serve(self, client):
        if self._statuses:
            self._fail(client)
            return
        with client, socket.socket() as server:
            if server.connect_ex(("127.0.0.1", self._port)):
                return
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            link = _Link(client, server)
            self._links.append(link)
            answers = threading.Thread(target=self._pump, args=(link, False), daemon=True)
            answers.start()
            self._pump(link, True)
            answers.join()

    def _pump(self, link, to_server):
        sink = link.server if to_server else link.client
        pieces = self._asked(link.client) if to_server else _answered(link.server)
        with contextlib.suppress(OSError):
            for data, readable in pieces:
                if link.silent:
                    continue
                trap = self._spring(readable, to_server)
                fault = trap and trap.fault
                if fault == "silence":
                    link.silent = True
                if fault == "tear":
                    data = data[: trap.marker.search(data).end()]
                if fault != "cut":
                    sink.sendall(data)
                if fault in ("cut", "tear"):
                    break
        if not link.silent:
            link.cut()

    def _asked(self, client):
        for data, readable, requests in wire.pieces(client):
            with self._lock:
                self.requests += requests
            yield wire.misdirected(data) if self._refuses_multiplex else data, readable

    def _spring(self, data, to_server):
        with self._lock:
            trap = self._trap
            if not (trap and trap.to_server == to_server and trap.marker.search(data)):
                return None
            self._trap, self.sprung_after = None, self.requests
        trap.sprung.set()
        return trap


def _answered(server):
    while data := server.recv(1 << 16):
        yield data, data
