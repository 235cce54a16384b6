"""The web example in Chromium. Its name keeps it out of a plain run: `make test-web` runs it."""

import shutil
import time
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from cardrules import CardLottery, Match, RacingDemon
from serving import open_room, running_server

PHONE = {"width": 360, "height": 740}
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Opens a page as a new person. An error in any page fails the test."""
    errors = []

    def visit(path, **options):
        page = browser.new_context(**options).new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.goto(path if "://" in path else f"http://{address}{path}")
        return page

    with running_server() as address:
        yield visit
        for context in browser.contexts:
            context.close()
    assert errors == []


def sit(visit, path, name, **options):
    page = visit(path, **options)
    expect(page.locator("#lobby")).to_be_visible()
    page.fill("#name", name)
    expect(page.locator("#names")).to_contain_text(name)
    return page


def press(page, name):
    page.get_by_role("button", name=name).click()


def click_card(page, selector):
    """Its corner, which is all that shows of a covered card."""
    page.locator(selector).first.click(position={"x": 6, "y": 8})


def own_cards(page):
    expect(page.locator(".own .face").first).to_be_visible()
    return page.locator(".own .face").evaluate_all("cards => cards.map(c => c.dataset.card)")


def match_with_a_contest():
    """Seat 0 can play an ace, and then both seats have just the two for it."""
    for seed in count():
        match = Match(RacingDemon, 1, players=2, seed=seed)
        game = match.game.copy()
        game.play(0, "ready")
        game.play(1, "ready")
        if game.is_legal(0, "centre Ah"):
            game.play(0, "centre Ah")
            twos = [[m for m in game.legal_moves(s) if "2h" in str(m)] for s in (0, 1)]
            if all([str(move) for move in moves] == ["centre 2h"] for moves in twos):
                return match


NOTE_FLIGHTS = """() => {
    const { animate } = Element.prototype;
    window.flown = [];
    Element.prototype.animate = function (frames, timing) {
        if (frames.translate) flown.push(this.dataset.card);
        return animate.call(this, frames, timing);
    };
}"""


def test_two_pages_race_for_one_pile_and_exactly_one_wins(visit):
    # The window is long, so that each page has clicked before it hears of the other's card.
    path, room = open_room(match_with_a_contest(), window=2)
    pages = [sit(visit, path, name) for name in ("Anna", "Boris")]
    press(pages[0], "Start")
    for page in pages:
        press(page, "Ready")
    pages[1].evaluate(NOTE_FLIGHTS)
    click_card(pages[0], '.playable[data-card="Ah:0"]')
    for seat, page in enumerate(pages):
        expect(page.locator(f'.playable[data-card="2h:{seat}"]')).to_be_visible()
    for seat, page in enumerate(pages):
        click_card(page, f'.playable[data-card="2h:{seat}"]')
    for page in pages:
        expect(page.locator('.centre [data-card^="2h"]')).to_have_count(1)
    [winner] = [seat for seat, move in room.table.game.history if str(move) == "centre 2h"]
    loser, name = pages[1 - winner], ("Anna", "Boris")[winner]
    expect(loser.locator("#toast")).to_contain_text(f"{name} got there first")
    expect(loser.locator(f'.own [data-card="2h:{1 - winner}"]')).to_be_visible()
    expect(pages[winner].locator("#toast")).to_be_empty()
    assert {"Ah:0", f"2h:{winner}"} <= set(pages[1].evaluate("flown"))


def test_a_reload_resumes(visit):
    path, room = open_room(Match(RacingDemon, 1, players=2, seed=1))
    first, page = sit(visit, path, "Anna"), sit(visit, path, "Boris")
    press(page, "Start")
    press(first, "Ready")
    press(page, "Ready")
    page.click(".own .stock.clickable")
    expect(page.locator(".own .stock")).to_contain_text("Stock 32")
    before = own_cards(page)
    page.reload()
    assert own_cards(page) == before
    expect(page.locator(".own .name")).to_have_text("Boris")
    page.click(".own .stock.clickable")
    expect(page.locator(".own .stock")).to_contain_text("Stock 29")
    assert [str(move) for seat, move in room.table.game.history if seat == 1].count("turn") == 2


def test_the_link_invites_a_friend_and_names_stay_text(visit):
    home = visit("/")
    home.fill("[name=players]", "2")
    press(home, "Open a table")
    expect(home.locator("#lobby")).to_be_visible()
    link, name = home.input_value("#link"), "<i id=x>Eve</i>"
    friend = sit(visit, link, name)
    press(home, "Start")
    press(friend, "Ready")
    expect(home.locator(".others .name")).to_have_text(name)
    expect(home.locator("#log")).to_contain_text(f"{name} is ready")
    expect(home.locator("#x")).to_have_count(0)
    expect(visit(link).locator("#controls")).to_contain_text("watching")


@pytest.mark.parametrize("name", ["As", "@1 $& Th"])
def test_the_log_gives_cards_their_signs_and_names_as_typed(visit, name):
    path, _ = open_room(match_with_a_contest())
    page, other = sit(visit, path, name), sit(visit, path, "Boris")
    press(page, "Start")
    press(page, "Ready")
    press(other, "Ready")
    click_card(page, '.playable[data-card="Ah:0"]')
    expect(page.locator("#log li", has_text="A♥").first).to_contain_text(f"{name} ")


def test_a_seat_that_ran_out_of_time_is_taken_back(visit):
    path, _ = open_room(Match(CardLottery, 1, players=2, dealer=1, banker=0), move_time=2)
    page = sit(visit, path, "Anna")
    press(page, "Start")
    press(page, "I'm back")
    expect(page.get_by_role("button", name="Stake")).to_be_visible()


# What a person might click, most wanted first. Cards in columns are left, lest they go to and fro.
CHOICES = [
    "#controls .main",
    ".centre .target",
    ".target",
    ".pile:not(.column) .playable",
    ".clickable",
]
FIND_CHOICE = """choices => {
    const element = choices.map((choice) => document.querySelector(choice)).find(Boolean);
    element?.scrollIntoView({ block: "nearest" });
    return element?.getBoundingClientRect().toJSON();
}"""


@pytest.mark.parametrize(
    ("game", "options", "viewport"),
    [
        (RacingDemon, {"demon_size": 5}, None),
        (CardLottery, {"variant": "beating", "rounds": 2}, PHONE),
        (CardLottery, {"variant": "tricks", "rounds": 2, "dealer": 1, "banker": 0}, None),
    ],
    ids=["race", "beating", "tricks"],
)
def test_a_game_is_played_to_its_scores(visit, game, options, viewport):
    match = Match(game, 1, players=3, seed=3, **options)
    path, room = open_room(match, bot_delay=0.3 if game is RacingDemon else 0.02, seed=1)
    page = sit(visit, path, "Anna", viewport=viewport, reduced_motion="reduce")
    press(page, "Start")
    deadline = time.monotonic() + 120
    while not page.is_visible("#scores"):
        assert time.monotonic() < deadline
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if box := page.evaluate(FIND_CHOICE, CHOICES):
            page.mouse.click(box["x"] + 8, box["y"] + 10)
        page.wait_for_timeout(100)
    finished = room.table.game
    assert finished.end != "stopped"
    assert any(seat == 0 and move.cards for seat, move in finished.history)
    assert room.table.receive(None, {"type": "sync"}, 0)[1][1]["seats"][0]["played_by"] == "person"
    for seat, score in enumerate(finished.scores):
        expect(page.locator(f"#scores .seat-{seat} td").last).to_have_text(str(score))
    expect(page.locator("#scores h1")).to_contain_text(room.names()[finished.winners[0]])
