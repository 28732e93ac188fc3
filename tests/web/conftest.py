from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import need
from tests.web.visitor import TOKEN, Visitor

TIMEOUT_MS = 60_000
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


def pytest_generate_tests(metafunc):
    """Every test runs in Chromium, and one that is marked `firefox` runs there too."""
    if "browser" in metafunc.fixturenames:
        also = ["firefox"] if metafunc.definition.get_closest_marker("firefox") else []
        metafunc.parametrize("browser", ["chromium", *also], indirect=True)


# Playwright keeps an event loop running in this thread, which would break any async test that
# came later. A package-wide fixture needs an __init__.py, so each module has its own browsers.
@pytest.fixture(scope="module")
def launch():
    expect.set_options(timeout=TIMEOUT_MS)
    browsers = {}

    def start(name):
        if name == "chromium":
            program = need("chromium", "install your system's chromium package")
            return playwright.chromium.launch(executable_path=program, args=QUIET)
        # This channel drives an ordinary Firefox by WebDriver BiDi, and not Playwright's own build.
        return playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=need("firefox-esr", "install Debian's firefox-esr package"),
            firefox_user_prefs={"ui.prefersReducedMotion": 1},
        )

    with sync_playwright() as playwright:
        yield lambda name: browsers.get(name) or browsers.setdefault(name, start(name))
        for each in browsers.values():
            each.close()


@pytest.fixture
def browser(launch, request):
    return launch(request.param)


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

        def check_address(frame):
            if urlsplit(frame.url).query or TOKEN.search(frame.url):
                faults.append(f"the address {frame.url}")

        def check_console(message):
            if "Content Security Policy" in message.text:
                faults.append(message.text)

        context.on("request", check_request)
        context.on("console", check_console)
        context.on("weberror", lambda failure: faults.append(failure.error.stack))
        context.on("page", lambda page: page.on("framenavigated", check_address))
        return Visitor(context.new_page(), at.http_url).open()

    yield arrive
    for context in contexts:
        context.close()
    assert faults == []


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
