"""One face for every client, so that a test is written once and run in each language.

A driver is a small program, in drivers/, that uses its language's client as an app would. It
reads orders and writes results as lines of JSON, with the contract's messages in base64.
"""

import base64
import itertools
import json
import queue
import subprocess
import sys
import threading

import grpc
from google.protobuf import message_factory

from tests.client.scripted import CALLS
from tests.clients import builds

METHODS = {method.name: method for method in CALLS}
CODES = {code.value[0]: code.name for code in grpc.StatusCode}
PATIENCE = 120

LANGUAGES = ["python", "go", "typescript"]
MULTIPLEXED = [f"{language}/multiplexed" for language in LANGUAGES]
PLAIN = [f"{language}/plain" for language in LANGUAGES]
"""These are behind a proxy that refuses Multiplex."""
BOTH_WAYS = [*MULTIPLEXED, *PLAIN]
WITHOUT_STREAMS = ["react-native/multiplexed", "react-native/plain"]
"""The TypeScript client where fetch cannot stream. The plain one is left with long polls."""
GRPC_WEB = "typescript/grpc-web"
FLAVOURS = [*BOTH_WAYS, *WITHOUT_STREAMS, GRPC_WEB]

_numbers = itertools.count(1)


class Refused(Exception):
    """`kinds` names each of the client's own error types that the error counts as."""

    def __init__(self, sentence, kinds=(), code=None, reason=""):
        super().__init__(sentence)
        self.kinds, self.code, self.reason = set(kinds), CODES.get(code), reason


class Driver:
    def __init__(self, language):
        self._process = subprocess.Popen(
            _command(language), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self._listeners = {}
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def order(self, **order):
        print(json.dumps(order), file=self._process.stdin, flush=True)

    def listen(self, listener):
        """Return a new number, whose news goes to `listener`."""
        number = next(_numbers)
        self._listeners[number] = listener
        return number

    def stop(self):
        self._process.kill()
        self._reader.join()
        self._process.communicate()

    def _read(self):
        for news in map(json.loads, self._process.stdout):
            self._listeners[news["to"]](news)
        for listener in list(self._listeners.values()):
            listener({"error": {"sentence": "the driver exited"}})


def _command(language):
    if language == "go":
        return [builds.go_driver()]
    if language == "python":
        return [sys.executable, builds.DRIVERS / "driver.py"]
    platform = ["--import", builds.DRIVERS / "react-native.mjs"] * (language == "react-native")
    return ["node", "--experimental-websocket", "--no-warnings", *platform, builds.node_driver()]


class Remote:
    """A client in a driver. Lengths of time are in seconds.

    `credential` is text. `credentials` is a list, which a slow function gives out one at a time.
    """

    def __init__(self, driver, address, **settings):
        self.retried = []
        self.held = None
        self._driver = driver
        self._number = driver.listen(lambda news: self.retried.append(Refused(**news["error"])))
        driver.order(client=self._number, address=address, settings=settings)

    def __getattr__(self, method):
        """`hall.MakeMove(...)` waits for the answer, and `hall.WatchMatch(...)` is an iterator."""
        if METHODS[method].server_streaming:
            return lambda **fields: self.start(method, **fields)
        return lambda **fields: next(self.start(method, **fields))

    def start(self, method, *, play=False, dawdle=0, form=None, **fields):
        """Begin a call, and return an iterator of its answers.

        `form` has a name and plain values, of which the client's own helper makes the move.
        """
        caller = {name: fields.pop(name) for name in ("token", "as_seat") if name in fields}
        request = message_factory.GetMessageClass(METHODS[method].input_type)(**fields)
        heard = queue.SimpleQueue()
        self._driver.order(
            id=self._driver.listen(heard.put),
            client=self._number,
            method=method,
            request=base64.b64encode(request.SerializeToString()).decode(),
            caller=caller,
            play=play,
            dawdle=dawdle,
            form=form,
        )
        return _answers(heard, message_factory.GetMessageClass(METHODS[method].output_type))

    def close(self):
        if self._driver:
            self._driver.order(client=self._number, close=True)
            self._driver = None


def _answers(heard, response):
    while "message" in (news := heard.get(timeout=PATIENCE)):
        yield response.FromString(base64.b64decode(news["message"]))
    if "error" in news:
        raise Refused(**news["error"])
