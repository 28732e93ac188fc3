import re
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import need
from tests.web.visitor import TOKEN, Visitor
from turnhall import Client

TIMEOUT_MS = 60_000
# Firefox logs a WebSocket that fails as if the page had thrown, and no script can prevent that.
FIREFOX_NOTICE = re.compile(
    r"Firefox can.t establish a connection to the server at ws://\S+/ws\.$"
    r"|The connection to ws://\S+/ws was interrupted while the page was loading\.$"
)
UNWANTED = [
    # Each of these starts another renderer for every context.
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    # This list replaces Playwright's own, which keeps these from calling out or holding back input.
    "MediaRouter",
    "OptimizationHints",
    "PaintHolding",
    "Translate",
]
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    f"--disable-features={','.join(UNWANTED)}",
]


# Playwright keeps an event loop running in this thread, which would break any async test that
# came later. A package-wide fixture needs an __init__.py, so each module has a browser.
@pytest.fixture(scope="module")
def playwright():
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    program = need("chromium", "install your system's chromium package")
    chromium = playwright.chromium.launch(executable_path=program, args=QUIET)
    yield chromium
    chromium.close()


@pytest.fixture
def visit(browser, server):
    """Bring a new visitor to the home page.

    Whatever a test does, no page may throw, break its content security policy, call another host
    or put a secret in an address.
    """
    contexts, faults = [], []

    def arrive(at=server, **settings):
        settings = {
            "viewport": {"width": 960, "height": 720},
            "reduced_motion": "reduce",
        } | settings
        context = browser.new_context(**settings)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)

        def check_request(request):
            url = urlsplit(request.url)
            foreign = f"{url.scheme}://{url.netloc}" != at.http_url
            if foreign or url.query or TOKEN.search(request.url):
                faults.append(f"a request for {request.url}")

        def check_socket(socket):
            if socket.url != f"ws{at.http_url.removeprefix('http')}/ws":
                faults.append(f"a WebSocket to {socket.url}")

        def check_address(frame):
            if urlsplit(frame.url).query or TOKEN.search(frame.url):
                faults.append(f"the address {frame.url}")

        def check_console(message):
            if "Content Security Policy" in message.text:
                faults.append(message.text)

        def check_error(failure):
            if not FIREFOX_NOTICE.match(failure.error.message):
                faults.append(failure.error.stack)

        context.on("request", check_request)
        context.on("console", check_console)
        context.on("weberror", check_error)
        context.on("page", lambda page: page.on("framenavigated", check_address))
        context.on("page", lambda page: page.on("websocket", check_socket))
        return Visitor(context.new_page(), at.http_url).open()

    yield arrive
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def openspiel():
    pytest.importorskip("pyspiel", reason="install the openspiel extra")


@pytest.fixture
def client(server):
    with Client(server.address) as connected:
        yield connected


@pytest.fixture
def new_guest(client, server):
    """Create a guest, who has a `user`, a `key` and a `client` of their own."""
    with ExitStack() as clients:

        def create(name):
            made = client.create_guest(name)
            own = clients.enter_context(Client(server.address, user_credential=made.key))
            return SimpleNamespace(user=made.user, key=made.key, client=own)

        yield create


@pytest.fixture
def played(client):
    """Create a match for Ann and Bob, or for Ann alone, and make these moves in it."""

    def create(game, moves=(), players=("Ann", "Bob"), **more):
        made = client.create_match(game, list(players), **more)
        match = made.match
        for move in moves:
            match = client.make_move(match.id, move, token=made.tokens[match.to_move[0]]).match
        return made

    return create


@pytest.fixture
def pair(visit):
    """Seat Ann and Bob at StarSlide, each in their own browser, by an invite link."""

    def seat(fields=None, **settings):
        ann = visit(**settings)
        ann.set_up(
            "starslide", {"Your name": "Ann", "Orange": ["Open seat, by link"]} | (fields or {})
        )
        bob = visit(**settings).join(ann.link("Invite link for Orange"), "Bob")
        ann.sees("Your turn")
        return ann, bob

    return seat
