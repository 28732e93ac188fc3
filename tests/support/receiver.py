"""An app's end of the webhooks, on loopback. It checks each with the standard's own package."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from turnhall_service.transports.webhooks import WebhookSettings, read_secret

SECRET = "whsec_" + "c2VjcmV0" * 4


class Receiver:
    def __init__(self):
        self.posts = []
        """The path, headers and body of every attempt."""
        self.accepted = {}
        """Each event that was answered with a success, by its id."""
        self.refusals = 0
        self.status = 204
        self.answering = threading.Event()
        """While this is clear, it hangs."""
        self.answering.set()
        outer = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_POST(self):
                length = int(self.headers.get("content-length", -1))
                body, status = self.rfile.read(length), outer.status
                if len(body) != length:
                    raise ConnectionError("the sender went away in the middle of a post")
                outer.posts.append((self.path, dict(self.headers), body))
                event = Webhook(SECRET).verify(body, dict(self.headers))
                outer.answering.wait(30)
                if status < 300:
                    outer.accepted[self.headers["webhook-id"]] = event
                else:
                    outer.refusals += 1
                self.send_response(status)
                self.send_header("location", "/elsewhere")
                self.send_header("content-length", "0")
                self.end_headers()

            def handle(self) -> None:
                # A server that is killed drops its connections.
                with suppress(ConnectionError):
                    super().handle()

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

        self._server = Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/turnhall"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    def settings(self, *more_secrets):
        """Return what `Service` needs to post here."""
        secrets = tuple(map(read_secret, [*more_secrets, SECRET]))
        return {"webhooks": WebhookSettings(self.url, secrets)}

    def flags(self):
        """And what `turnhall serve` needs."""
        return "--webhook-url", self.url, "--webhook-secret", SECRET
