"""Lets a test hear and change a page's calls, whether they go over HTTP or on its WebSocket."""

from urllib.parse import urlsplit

from google.protobuf import message_factory

from tests.clients.remote import METHODS
from tests.support.server import eventually
from turnhall.v1.multiplex_pb2 import MultiplexRequest, MultiplexResponse


class Calls:
    """It sees frames from the next time that the page is loaded. `asked` names each call."""

    def __init__(self, page):
        self.asked = []
        self._page = page
        self._open = {}
        self._held, self._failed, self._losses = set(), set(), set()
        self._rewrites, self._preludes = {}, {}
        page.on("request", self._on_request)
        for ending in "requestfinished", "requestfailed":
            page.on(ending, lambda request: self._open.pop(request, None))
        page.route_web_socket("**/ws", self._on_socket)

    def under_way(self, name):
        return name in self._open.values()

    def wait_until(self, condition):
        # Playwright runs handlers only while it is being waited for.
        eventually(lambda: self._page.wait_for_timeout(20) or condition())

    def hold(self, *names):
        """Keep these calls from the server, and never answer them."""
        self._held.update(names)
        for name in names:
            self._page.route(f"**/{name}", lambda route: None)

    def fail(self, *names):
        """Keep these calls from the server, and tell the page at once that it is out of reach."""
        self._failed.update(names)
        for name in names:
            self._page.route(f"**/{name}", lambda route: route.abort())

    def precede(self, name, prelude):
        """Run `prelude` just before each such call on the WebSocket reaches the server."""
        self._preludes[name] = prelude

    def rewrite(self, name, change):
        """Have `change(request, response)` edit each answer to this call."""
        self._rewrites[name] = change

        def answer(route):
            response = _class(METHODS[name].output_type).FromString(route.fetch().body())
            change(_request_of(name, route.request), response)
            route.fulfill(body=response.SerializeToString(), content_type="application/proto")

        self._page.route(f"**/{name}", answer)

    def lose_answer(self, name):
        """Let the next such call on the WebSocket act, and tell the page that it got no answer."""
        self._losses.add(name)

    def _on_request(self, request):
        if (name := urlsplit(request.url).path.rpartition("/")[2]) in METHODS:
            self.asked.append(name)
            self._open[request] = name

    def _on_socket(self, socket):
        server, sent = socket.connect_to_server(), {}

        def to_server(data):
            message = MultiplexRequest.FromString(data)
            if not message.frames:
                server.send(data)
            for frame in message.frames:
                if passes(frame):
                    server.send(MultiplexRequest(frames=[frame]).SerializeToString())

        def passes(frame):
            if (kind := frame.WhichOneof("request")) == "cancel":
                self._open.pop((socket, frame.id), None)
                return True
            request = getattr(frame, kind)
            name = request.DESCRIPTOR.name.removesuffix("Request")
            sent[frame.id] = name, request
            self.asked.append(name)
            self._open[socket, frame.id] = name
            if name in self._preludes:
                self._preludes[name]()
            if name in self._failed:
                refused = {"id": frame.id, "done": True, "refusal": {"code": "unavailable"}}
                to_page(MultiplexResponse(frames=[refused]).SerializeToString())
            return name not in self._held | self._failed

        def to_page(data):
            message = MultiplexResponse.FromString(data)
            for frame in message.frames:
                name, request = sent[frame.id]
                if frame.done:
                    self._open.pop((socket, frame.id), None)
                if name in self._losses:
                    self._losses.remove(name)
                    frame.refusal.code = "unavailable"
                if name in self._rewrites and (kind := frame.WhichOneof("response")):
                    self._rewrites[name](request, getattr(frame, kind))
            socket.send(message.SerializeToString())

        socket.on_message(to_server)
        server.on_message(to_page)


def _class(descriptor):
    return message_factory.GetMessageClass(descriptor)


def _request_of(name, request):
    return _class(METHODS[name].input_type).FromString(request.post_data_buffer or b"")
