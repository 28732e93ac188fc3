"""The workbench in a real browser."""

from playwright.sync_api import expect

from tests.web.conftest import TIMEOUT_MS, browser, playwright  # noqa: F401 (fixtures)

OWN_BOARD = """
export default class extends HTMLElement {
  set match(match) {
    this.textContent = `Own board at revision ${match.revision}`;
    const detail = match.legalMoves[0];
    this.onclick = () => this.dispatchEvent(new CustomEvent("move", { detail }));
  }
}
"""


def test_an_author_plays_breaks_mends_and_saves_a_game(dev, browser, tmp_path):  # noqa: F811
    author, page, errors = dev(), browser.new_page(reduced_motion="reduce"), []
    page.set_default_timeout(TIMEOUT_MS)
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
    page.goto(author.url)
    first, second, spectator = (
        page.get_by_role("region", name=name, exact=True)
        for name in ("Seat 0", "Seat 1", "Spectator")
    )

    page.get_by_label("stones", exact=True).fill("20")
    page.get_by_role("button", name="Deal").click()
    expect(spectator.locator("turnhall-board")).to_contain_text("20")
    first.get_by_role("button", name="take 3").click()
    second.get_by_role("button", name="take 1").click()
    expect(spectator.locator("turnhall-board")).to_contain_text("16")
    expect(spectator.get_by_label("Events")).to_contain_text("<b>Clack.</b>")

    author.edit("Well done.", '" + praise + "')
    expect(page.locator("#problems")).to_contain_text("NameError: name 'praise'")
    (static := tmp_path / "static").mkdir()
    (static / "board.js").write_text(OWN_BOARD)
    author.edit("hidden=False", f"hidden=False, static={str(static)!r}")
    author.edit('" + praise + "', "Bravo.")
    expect(first.get_by_label("Events")).to_contain_text("Bravo.")

    page.get_by_role("button", name="Back").click()
    second.get_by_text("Own board at revision 2").click()
    expect(spectator).to_contain_text("Own board at revision 3")
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save record").click()
    assert saving.value.path().read_text().endswith("\n\ntake 3\ntake 1\n")
    page.close()
    assert errors == []
