"""The two examples, each served from an origin of its own."""

import re
import shutil
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.clients import builds
from tests.clients.builds import ROOT

USUAL_SERVER = "http://127.0.0.1:8080"


@pytest.fixture
def open_site(browser):
    """Serve a folder, and open it on a phone."""
    with ExitStack() as stack:

        def open_site(folder, game):
            files = partial(SimpleHTTPRequestHandler, directory=folder)
            site = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), files))
            Thread(target=site.serve_forever, daemon=True).start()
            stack.callback(site.shutdown)
            page = browser.new_page(viewport={"width": 390, "height": 664}, has_touch=True)
            stack.callback(page.close)
            page.goto(f"http://127.0.0.1:{site.server_port}/?game={game}")
            return page

        yield open_site


def play_stones(page):
    for stones in 2, 4:
        page.locator("[data-target]").first.tap()
        expect(page.locator(".piece img")).to_have_count(stones)
    expect(page.get_by_role("status")).to_contain_text("draw")
    expect(page.locator(".piece img").first).not_to_have_js_property("naturalWidth", 0)


def test_the_manuals_html_file_plays_a_game_with_no_build_step(open_site, server, tmp_path):
    [html] = re.findall(r"```html\n(.*?)```", (ROOT / "docs/board.md").read_text(), re.DOTALL)
    assert html == (ROOT / "examples/html/index.html").read_text()
    (tmp_path / "index.html").write_text(html.replace(USUAL_SERVER, server.http_url))
    play_stones(open_site(tmp_path, "stones"))


def test_that_file_shows_the_captions_of_starslides_spaces(open_site, server, tmp_path):
    html = (ROOT / "examples/html/index.html").read_text()
    (tmp_path / "index.html").write_text(html.replace(USUAL_SERVER, server.http_url))
    page = open_site(tmp_path, "starslide")
    expect(page.locator(".place-name")).to_have_text([str(space) for space in range(1, 14)])
    for space in 1, 4:
        page.locator(f"[data-id='{space}']").tap()
    expect(page.locator(".place .piece")).to_have_count(2)


@builds.MAY_COMPILE
def test_the_react_example_plays_a_game_with_the_npm_package(open_site, server, tmp_path):
    app = tmp_path / "examples/react"
    shutil.copytree(ROOT / "examples/react", app, ignore=shutil.ignore_patterns("node_modules"))
    # A copy, because npm may tidy the folder of a package that it links to.
    tools = shutil.ignore_patterns("@biomejs", "typescript", ".bin")
    shutil.copytree(builds.typescript(), tmp_path / "clients/typescript", ignore=tools)
    source = app / "app.jsx"
    source.write_text(source.read_text().replace(USUAL_SERVER, server.http_url))
    builds.run(["npm", "ci", "--prefer-offline", "--no-audit", "--no-fund"], app)
    builds.run(["npm", "run", "build"], app)
    play_stones(open_site(app, "stones"))
