"""The example site, with its own stand-in sign-in, in three browser contexts."""

import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.clients.builds import ROOT
from tests.support.server import Server
from turnhall import Client

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True}
LAPTOP = {"viewport": {"width": 1100, "height": 800}}
OPERATOR_KEY = "a-key-that-the-site-never-uses"
BO = "Bo <i>"
MARKUP = "<img src=x onerror=alert(1)> good luck"


@pytest.fixture
def site(tmp_path):
    """Starts both programs as the README does. Each JWT lasts for four seconds."""
    folder = shutil.copytree(ROOT / "examples/site", tmp_path / "site")
    command = [sys.executable, folder / "stand_in_sign_in.py", "--port", "0", "--seconds", "4"]
    with ExitStack() as stack:
        stand_in = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(stand_in.kill)
        url = stand_in.stdout.readline().split()[-1]
        server = Server(
            tmp_path,
            *("--operator-key", OPERATOR_KEY, "--allow-origin", url),
            *("--jwks-url", f"{url}/jwks.json"),
            *("--jwt-issuer", "stand-in", "--jwt-audience", "turnhall"),
        )
        stack.callback(server.kill)
        index = folder / "public/index.html"
        server.start()
        index.write_text(index.read_text().replace("http://127.0.0.1:8080", server.http_url))
        yield url, server


@pytest.fixture
def sign_in(browser, site):
    """Opens the site in a new context. No page may throw, or put anything in a query string."""
    faults = []
    with ExitStack() as stack:

        def sign_in(name, screen):
            page = browser.new_page(**screen, reduced_motion="reduce")
            stack.callback(page.close)
            page.on("pageerror", lambda error: faults.append(error))
            for kind in "request", "websocket":
                page.on(kind, lambda opened: "?" in opened.url and faults.append(opened.url))
            page.goto(site[0])
            page.get_by_label("Your name").fill(name)
            page.get_by_role("button", name="Sign in").click()
            expect(page.locator("#me")).to_have_text(name)
            return page

        yield sign_in
    assert faults == []


def challenge(page, rival):
    page.get_by_label("Your rival's sign-in name").fill(rival)
    page.get_by_role("combobox").select_option("starslide")
    page.get_by_role("button", name="Challenge").click()
    expect(page.get_by_label("Your rival's sign-in name")).to_be_empty()


def double_tap(page, first, second):
    """The second tap comes 150 ms later, and lands on another row, as if that had slid there."""
    taps = "([first, second]) => { first.click(); setTimeout(() => second.click(), 150); }"
    page.evaluate(taps, [first, second])  # The page keeps the time, so a busy test cannot be late.
    page.wait_for_timeout(700)


def expect_signed_out(page, why):
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text(f"You are signed out, because {why}")
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    expect(page.locator(".place, #messages p, #games li")).to_have_count(0)


def say(page, text):
    page.get_by_label("Message").fill(text)
    page.get_by_role("button", name="Send").click()


def place(page, *spaces):
    expect(page.locator("#status")).to_have_text("Your move")
    for space in spaces:
        page.locator(f"[data-id='{space}']").click()


def test_two_people_challenge_chat_and_play_and_one_goes_on_from_another_device(site, sign_in):
    url, server = site
    jwt_url = f"{url}/jwt"
    ann = sign_in("Ann", LAPTOP)
    challenge(ann, BO.upper())
    expect(ann.locator("#games b")).to_have_text([f"StarSlide with {BO.lower()}"])
    ann.get_by_role("link", name="Waiting for an answer").click()
    expect(ann.locator("#players li")).to_have_text(["Ann here", f"{BO.lower()} away"])

    bo = sign_in(BO, PHONE)
    expect(bo.locator("#games a")).to_have_text(["StarSlide with AnnYou are challenged"])
    bo.get_by_role("button", name="Accept").tap()
    expect(ann.locator("#players li")).to_have_text(["Ann here", f"{BO} here"])
    expect(ann.locator("#games a")).to_have_text([f"StarSlide with {BO}Your move"])
    say(bo, MARKUP)
    expect(ann.locator("#messages p")).to_have_text([f"{BO} {MARKUP}"])
    place(ann, 1, 4)
    expect(bo.locator(".place .piece")).to_have_count(1)

    # The page asks for a JWT again only when the server has said that the last one expired.
    for page in ann, bo:
        page.wait_for_function("url => performance.getEntriesByName(url).length > 1", arg=jwt_url)
    server.kill()
    expect(ann.get_by_text("Reconnecting")).to_be_visible()
    server.start()
    say(ann, "Still there?")
    chat = [f"{BO} {MARKUP}", "Ann Still there?"]
    expect(bo.locator("#messages p")).to_have_text(chat)
    place(bo, 2, 5)
    expect(ann.locator(".place .piece")).to_have_count(2)
    expect(ann.locator("#games small")).to_have_text(["Your move"])
    expect(ann.get_by_role("alert")).to_be_hidden()

    ann.get_by_role("link", name="Game night").click()
    expect(bo.locator("#players li")).to_have_text(["Ann away", f"{BO} here"])
    phone = sign_in("Ann", PHONE)
    phone.get_by_role("link", name="Your move").tap()
    expect(phone.locator("#messages p")).to_have_text(chat)
    expect(bo.locator("#players li")).to_have_text(["Ann here", f"{BO} here"])
    place(phone, 3, 6)
    expect(bo.locator(".place .piece")).to_have_count(3)
    expect(ann.locator("#games small")).to_have_text([f"Waiting for {BO}"])
    for page in bo, phone:
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        expect(page.get_by_role("alert")).to_be_hidden()

    for rival in "Cy", "Di", "Ed":
        challenge(ann, rival)
    rivals = [f"StarSlide with {rival}" for rival in ("ed", "di", "cy", BO)]
    expect(ann.locator("#games b")).to_have_text(rivals)
    withdraw = ann.get_by_role("button", name="Withdraw")
    ed, di, cy = withdraw.element_handles()
    double_tap(ann, ed, di)
    expect(withdraw).to_have_count(2)
    double_tap(ann, cy, ann.get_by_role("link", name="with di").element_handle())
    expect(withdraw).to_have_count(1)
    expect(ann.locator("#table")).to_be_hidden()

    with Client(server.address, operator_key=OPERATOR_KEY) as operator:
        operator.ban_user(external_id=BO.lower())
        expect_signed_out(bo, "this account has been banned")
        operator.forget_user(external_id="ann")
        for page in ann, phone:
            expect_signed_out(page, "your account was erased")
