"""Plain HTTP, as curl would speak it."""

import http.client
import json
from dataclasses import dataclass
from urllib.parse import urlsplit


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def fetch(url, method="GET", body=None, headers=None):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=90)
    try:
        connection.request(method, url.partition(parts.netloc)[2], body, headers or {})
        reply = connection.getresponse()
        return Reply(reply.status, reply.headers, reply.read())
    finally:
        connection.close()


def post(server, call, request, **headers):
    """Send a call as JSON, or as these exact bytes."""
    body = request if isinstance(request, bytes) else json.dumps(request).encode()
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    url = f"{server.http_url}/turnhall.v1.GameService/{call}"
    return fetch(url, "POST", body, {"content-type": "application/json"} | named)
