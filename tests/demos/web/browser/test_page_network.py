"""Play at the server: moves that show at once, lost races, secrets, names and restarts."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from browsing import button, card, click, corner, race, settle
from cardrules import CardLottery, Match, RacingDemon
from serving import post_form, wait_until

DELAY = 150
# Holds back all that the page sends, notes what it hears, and notes where each card slides from.
SLOW_LINK = f"""
    const {{ send }} = WebSocket.prototype;
    window.heard = [];
    WebSocket.prototype.send = function (text) {{
        if (text.includes("hello")) this.addEventListener("message", (m) => heard.push(m.data));
        setTimeout(() => send.call(this, text), {DELAY});
    }};
    const {{ animate }} = Element.prototype;
    window.slides = [];
    Element.prototype.animate = function (frames, timing) {{
        const area = this.closest("[data-place]")?.dataset.place.split(":")[0];
        if (frames.translate) slides.push([this.dataset.card, area, frames.translate[0]]);
        return animate.call(this, frames, timing);
    }};
"""


def slow_link(page):
    page.clock.install(time=0)
    page.add_init_script(SLOW_LINK)


def stop_time(page):
    """From here on the delay passes only when the test says so, however slow the machine is."""
    settle(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)


def answers(page):
    types = [json.loads(text)["type"] for text in page.evaluate("heard")]
    return [type for type in types if type in ("events", "ack", "refused")]


def test_two_cards_move_before_the_first_answer(play, served):
    page, key = play(race(), prepare=slow_link)
    stop_time(page)
    click(card(page, "2h"))
    page.clock.run_for(DELAY // 2)
    click(card(page, "Ad"))
    for name in ("2h:0", "Ad:0"):
        expect(card(page, name, ".centre")).to_be_visible()
    assert [slide[:2] for slide in page.evaluate("slides")] == [
        ["2h:0", "centre"],
        ["Ad:0", "centre"],
    ]
    expect(page.locator(".own .demon .face")).to_have_count(0)
    assert answers(page) == served.moves(key, 0) == []
    page.clock.run_for(DELAY)
    wait_until(lambda: answers(page).count("ack") == 2)
    expect(card(page, "3h")).to_be_visible()
    assert len(page.evaluate("slides")) == 2


def test_a_card_that_loses_a_race_slides_back(sit, served):
    key = served.open_room(race())
    page, rival = sit(key, "Anna", prepare=slow_link), sit(key, "Boris")
    rival.click("#start")
    expect(card(page, "2h")).to_be_visible()
    stop_time(page)
    home = corner(card(page, "2h"))
    click(card(page, "2h"))
    settle(page)
    there = corner(card(page, "2h:0", ".centre"))
    click(card(rival, "2h"))
    expect(card(page, "2h:0")).to_be_visible()
    name, area, start = page.evaluate("slides")[-1]
    offset = [float(pixels) for pixels in start.replace("px", "").split()]
    assert (name, area) == ("2h:0", "demon")
    assert offset == pytest.approx([there[0] - home[0], there[1] - home[1]], abs=1)
    page.clock.resume()
    expect(page.locator("#toast")).to_contain_text("Boris got there first with another 2♥")
    expect(rival.locator("#toast")).to_be_empty()
    assert (served.moves(key, 0), served.moves(key, 1)) == ([], ["centre 2h"])


def cards_in(text):
    return set(re.findall(r'"([A2-9TJQK][cdhs])[":]', text))


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_the_page_holds_no_hidden_card_and_no_seed(play, served, kind):
    seed = 123456789012345678901234567890
    match = Match(kind, 2, players=2, seed=seed)
    page, key = play(match, prepare=slow_link, settings={"seed": seed})
    if kind is RacingDemon:
        button(page, "Ready").click()
        served.play(key, 1, "ready")
        page.click(".turnable")
        expect(page.locator(".own .waste .face")).to_have_count(3)
    else:
        for chips in (1, 2, 3, 4):
            served.play(key, 1, f"stake {chips}")
        button(page, "Deal").click()
        expect(page.locator(".own .face")).to_have_count(3)
    held = page.content() + page.evaluate("heard.join() + JSON.stringify({...localStorage})")
    game = served.game(key)
    assert cards_in(held) == cards_in(json.dumps(game.view(0).to_dict()))
    assert str(seed) not in held
    assert re.search(r'"(\d{30,})"', game.to_json())[1] not in held
    assert "seed" not in held


@pytest.mark.parametrize("name", ["<i id=x>Eve</i>", "As @1 $& {0} Th"])
def test_names_stay_as_typed(sit, served, name):
    position = {"seats": [{"demon": ["Ah"]}, {"demon": ["Ks"]}]}
    key = served.open_room(RacingDemon.from_position(position, seed=1))
    page, other = sit(key), sit(key, "Boris")
    page.fill("#name", name)
    expect(other.locator("#names li").first).to_have_text(name)
    page.click("#start")
    click(card(page, "Ah"))
    expect(other.locator(".others .name")).to_have_text(name)
    expect(other.locator("#log")).to_contain_text(f"{name} plays A♥")
    expect(other.locator("#scores h1")).to_have_text(f"{name} wins")
    expect(other.locator("#scores")).to_contain_text(f"{name} went out.")
    expect(other.locator("#x")).to_have_count(0)


def test_the_link_invites_a_friend_and_then_a_spectator(visit):
    home = visit("/")
    home.select_option("[name=players]", "2")
    button(home, "Play with friends").click()
    expect(home.locator("#names li")).to_have_text(["Player 1you", "Bot 2"])
    link = home.input_value("#link")
    friend = visit(link, name="Boris")
    expect(home.locator("#names")).to_contain_text("Boris")
    button(home, "Start").click()
    button(friend, "Ready").click()
    expect(home.locator("#log")).to_contain_text("Boris is ready")
    friend.reload()
    expect(friend.locator(".own .name")).to_have_text("Boris")
    expect(visit(link).locator("#controls")).to_contain_text("watching")


def test_a_link_to_no_table_says_so(visit):
    expect(visit("/table.html?room=gone").locator("#notice")).to_have_text("That table has closed.")


def test_a_move_made_while_the_server_restarts_is_not_lost(visit, program):
    form = "/tables?game=nerts&players=2&length=one&level=expert&clock=off"
    page = visit(f"http://{program.address}/table.html?room={post_form(program.address, form)}")
    button(page, "Start").click()
    expect(button(page, "Ready")).to_be_visible()
    program.stop()
    expect(page.locator("#offline")).to_be_visible()
    button(page, "Ready").click()
    program.start()
    expect(page.locator("#log")).to_contain_text("Player 1 is ready")
    expect(page.locator("#offline")).to_be_hidden()


@pytest.mark.parametrize(
    ("language", "notice"),
    [("en", "will be seated at the next deal"), ("ru", "сядете за стол со следующей сдачи")],
)
def test_a_latecomer_watches_until_the_next_deal(play, visit, served, language, notice):
    page, key = play(Match(CardLottery, 3, players=2, seed=1), settings={"pause": 1000})
    for chips in (1, 2, 3, 4):
        served.play(key, 1, f"stake {chips}")
    served.play(key, 0, "deal")
    late = visit(f"/table.html?room={key}", name="Boris", language=language)
    expect(late.locator("#controls")).to_contain_text(notice)
    assert cards_in(late.content()) <= cards_in(json.dumps(served.game(key).view(None).to_dict()))
    room = served.store.rooms[key]
    served.call(lambda: room.publish(room.table.stop(time.monotonic())))
    expect(late.locator("#scores")).to_contain_text(notice)
    expect(late.locator(".own")).to_have_count(0)
    served.call(lambda: room.publish(room.table.tick(room.table.wake_at)))
    expect(late.locator(".own .name")).to_have_text("Boris")
    expect(page.locator(".others .name")).to_have_text("Boris")
