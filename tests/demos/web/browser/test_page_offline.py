"""The game against bots, from a server that has only files."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from browsing import button, card, click, race
from cardrules import Table
from serving import EXAMPLE, choices

NEW_GAME = "/table.html?game=nerts&players=2&length=one&level=expert&clock=off"
CHOICES = {"game": "racing-demon", "players": 2, "length": "one", "level": "expert", "clock": "off"}


@pytest.fixture(scope="module")
def files():
    """The address of the page, which is not at the site's root."""
    handler = partial(SimpleHTTPRequestHandler, directory=EXAMPLE.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/web/static/"
        server.shutdown()


def save(metadata=CHOICES):
    table = Table(race(), 0, bots={1: "greedy"}, bot_delay=1000, suspend_when_empty=True)
    table.metadata = metadata
    return table.to_json()


def own_cards(page):
    expect(page.locator(".own")).to_be_visible()
    return page.locator(".own .face").evaluate_all("(all) => all.map((c) => c.dataset.card)")


def saved_table(page):
    [text] = page.evaluate("Object.keys(localStorage).filter((key) => key.endsWith(' table'))")
    return Table.from_json(page.evaluate("(key) => localStorage[key]", text))


def test_a_match_needs_only_files_and_survives_a_reload(visit, files):
    page = visit(files)
    expect(button(page, "Play against bots")).to_be_visible()
    expect(button(page, "Play with friends")).to_be_hidden()
    expect(page.locator("#continue")).to_be_hidden()
    page.check("[value=nerts]")
    page.select_option("[name=length]", label="To 100 points")
    page.select_option("[name=level]", label="Expert")
    button(page, "Play against bots").click()
    expect(page.get_by_role("banner")).to_contain_text("Nerts game 1, to 100")
    page.context.set_offline(True)
    button(page, "Ready").click()
    page.click(".turnable")
    expect(page.locator(".own .waste .face")).to_have_count(3)
    before = own_cards(page)
    page.context.set_offline(False)
    page.reload()
    assert own_cards(page) == before
    page.goto(files)
    page.click("#continue")
    page.click(".turnable")
    expect(page.locator(".own .stock")).to_contain_text("Stock29")
    assert saved_table(page).match.target_score == 100


@pytest.mark.parametrize(
    "chosen",
    [
        ("nerts", 3, "hundred", "beginner", "quick"),
        ("lottery-tricks", 6, "five", "regular", "off"),
    ],
)
def test_the_page_sets_a_table_up_as_the_server_does(visit, chosen):
    query = "&".join(f"{name}={value}" for name, value in zip(CHOICES, chosen, strict=True))
    page = visit(f"/table.html?{query}")
    expect(page.locator(".own")).to_be_visible()

    def setup(table):
        state, match = json.loads(table.to_json())["state"], table.match
        settings = {**state["settings"], "window": 0, "as_text": None}
        bots = [(seat["bot"], seat["oversight"]) for seat in state["seats"]]
        return settings, bots, match.games, match.target_score, match.game.options

    assert setup(saved_table(page)) == setup(choices.Choices(*chosen).new_table(0))


def test_damaged_storage_leads_to_a_fresh_start(visit):
    page = visit("/", language="xx", hints="{", name="\0" * 9999)
    for text in ["", save()[:200], save({}), save({**CHOICES, "players": 3})]:
        page.evaluate("(text) => localStorage['/ table'] = text", text)
        page.goto(page.url.split("#")[0] + "table.html", wait_until="commit")
        expect(page.locator("#notice")).to_have_text("The saved game could not be opened.")
        expect(page.locator("#continue")).to_be_hidden()
    button(page, "Play against bots").click()
    expect(button(page, "Ready")).to_be_visible()


def test_a_game_is_played_though_storage_is_forbidden(visit):
    forbid = "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })"
    page = visit(NEW_GAME, prepare=lambda page: page.add_init_script(forbid))
    button(page, "Ready").click()
    expect(page.locator(".turnable")).to_be_visible()


def test_the_game_waits_behind_a_hidden_tab_and_moves_to_a_new_one(visit):
    page = visit("/table.html", table=save())
    click(card(page, "2h"))
    hide = """(value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(hide, True)
    assert saved_table(page).is_suspended
    page.evaluate(hide, False)
    click(card(page, "3h"))
    expect(card(page, "Kd")).to_be_visible()
    with page.expect_popup() as popup:
        page.evaluate("open('table.html') && null")
    click(card(popup.value, "Ad"))
    expect(card(popup.value, "3h", ".centre")).to_be_visible()
    page.evaluate("document.querySelector('.turnable').click()")
    expect(page.locator("#notice")).to_have_text("The game went on in another tab.")
    popup.value.close()
