"""Endings, matches, pausing, the clocks, hints and Russian."""

import re

from playwright.sync_api import expect

from browsing import CALM_PHONE, LAST_CARDS, PHONE, button, card, click, race
from cardrules import CardLottery, Match, RacingDemon
from serving import wait_until


def test_nerts_is_called_nerts_and_the_ending_says_who_went_out(play, served):
    game = RacingDemon.from_position(LAST_CARDS, seed=1, **RacingDemon.nerts().options)
    page, key = play(game, "nerts")
    served.play(key, 1, "centre As")
    page.keyboard.press("d")
    expect(button(page, "Call “Nerts!”")).to_be_focused()
    page.keyboard.press("Enter")
    for _ in range(2):
        expect(page.locator("#scores")).to_contain_text("Anna went out.")
        expect(page.locator("#scores h1")).to_have_text("Anna and Bot 2 share the win")
        expect(page).to_have_title("Nerts")
        assert "demon" not in page.inner_text("body").lower()
        page.reload()
    button(page, "Rematch").click()
    expect(button(page, "Ready")).to_be_visible()
    expect(page.locator("#scores")).to_have_count(0)


def test_a_match_goes_on_to_its_target(play, served):
    match = Match(RacingDemon, target_score=100, players=2, seed=1, demon_size=1, out_bonus=60)
    page, key = play(match, settings={"bot_delay": 0.02, "pause": 1000, "window": 0})
    for number in (1, 2):
        expect(page.locator("#progress")).to_have_text(f"game {number}, to 100")
        button(page, "Ready").click()
        expect(page.locator("#scores")).to_contain_text("Bot 2 went out.")
        if number == 1:
            expect(page.locator("#scores")).to_contain_text(re.compile(r"Next deal in 16:\d\d"))
            room = served.store.rooms[key]
            served.call(lambda room=room: room.publish(room.table.tick(room.table.wake_at)))
    expect(page.locator("#scores")).to_contain_text("The match is over")
    totals = served.store.rooms[key].table.match.totals
    expect(page.locator("#scores td:last-child")).to_have_text([str(totals[1]), str(totals[0])])
    button(page, "Rematch").click()
    expect(page.locator("#progress")).to_have_text("game 1, to 100")


def test_a_pause_hides_the_cards_and_stops_the_clocks_which_a_move_restarts(play):
    settings = {"move_time": 600, "idle_time": 300}
    page, _ = play(race(), settings=settings, prepare=lambda page: page.clock.install())
    own, idle = page.locator(".own time"), page.locator("#controls time")
    page.clock.fast_forward(70_000)
    expect(own).to_contain_text("8:")
    page.click(".turnable")
    expect(own).to_contain_text(re.compile("10:00|9:"))
    expect(idle).to_contain_text("3:")
    click(card(page, "2h"))
    expect(idle).to_contain_text(re.compile("5:00|4:"))
    button(page, "Pause").click()
    expect(page.locator("#paused")).to_be_visible()
    assert (
        card(page, "9h").evaluate("(c) => getComputedStyle(c, '::before').visibility") == "hidden"
    )
    stopped = own.inner_text()
    page.clock.fast_forward(70_000)
    assert own.inner_text() == stopped
    page.click("#paused button")
    click(card(page, "3h"))
    expect(card(page, "Kd")).to_be_visible()


def test_a_seat_that_ran_out_of_time_is_taken_back(play, served):
    page, key = play(CardLottery(players=2, dealer=1, banker=0), settings={"move_time": 600})
    room = served.store.rooms[key]
    served.call(lambda: room.publish(room.table.tick(room.table.wake_at)))
    button(page, "I'm back").click()
    expect(page.get_by_role("button", name="Stake")).to_be_visible()


def test_being_stuck_can_be_taken_back(play):
    page, _ = play(race())
    button(page, "I'm stuck").click()
    expect(page.locator(".own em")).to_have_text("stuck")
    button(page, "I can go on").click()
    expect(page.locator(".own em")).to_have_count(0)


def test_without_hints_nothing_tells_a_card_that_can_move(play, served):
    page, key = play(race())
    expect(page.locator(".playable")).to_have_count(3)
    button(page, "Menu").click()
    page.get_by_label("Show hints").uncheck()
    button(page, "Close").click()
    expect(page.locator(".playable")).to_have_count(0)
    page.reload()
    expect(card(page, "2h")).to_be_visible()
    look = "(card) => ['boxShadow', 'cursor', 'filter'].map((key) => getComputedStyle(card)[key])"
    assert card(page, "2h").evaluate(look) == card(page, "Qs").evaluate(look)
    click(card(page, "8s"))
    expect(page.locator(".playable, .target")).to_have_count(0)
    click(card(page, "9d"))
    wait_until(lambda: served.moves(key, 0) == ["column 8s 1"])


def test_the_language_changes_in_mid_game_and_a_russian_browser_starts_in_russian(play, visit):
    page, _ = play(race())
    click(card(page, "2h"))
    button(page, "Menu").click()
    page.get_by_label("Language").select_option("ru")
    assert re.findall("[A-Za-z]{2,}", page.inner_text("#menu p")) == []
    button(page, "Закрыть").click()
    click(card(page, "Qs"))
    expect(page.locator("#toast")).to_contain_text("Д♠")
    expect(page.locator("#log")).to_contain_text("2♥")
    assert set(re.findall("[A-Za-z]{2,}", page.inner_text("body"))) == {"Anna"}
    home = visit("/", {**PHONE, "locale": "ru-RU"})
    expect(home.locator("h1")).to_have_text("Карты с друзьями")
    assert re.findall("[A-Za-z]{2,}", home.inner_text("body")) == ["English"]


FIND_CHOICE = """() => {
    if (document.querySelector("#scores")) return "over";
    const choice = document.querySelector("#controls .main") ??
        document.querySelector(".playable[aria-pressed=false]");
    return choice?.getBoundingClientRect().toJSON();
}"""


def test_a_lottery_is_played_to_its_scores_by_touch(play, served):
    game, settings = CardLottery(players=3, seed=3, rounds=2), {"bot_delay": 0.01}
    page, key = play(game, settings=settings, device=CALM_PHONE)
    while (box := wait_until(lambda: page.evaluate(FIND_CHOICE))) != "over":
        page.touchscreen.tap(box["x"] + 12, box["y"] + 10)
    finished, names = served.game(key), ["Anna", "Bot 2", "Bot 3"]
    assert finished.end == "last_holder"
    for seat, score in enumerate(finished.scores):
        expect(page.locator(f"#scores .seat-{seat} td").last).to_have_text(str(score))
    expect(page.locator("#scores h1")).to_contain_text(names[finished.winners[0]])
    [holder] = [names[n] for n, seat in enumerate(finished.view().seats) if seat.hand_size]
    expect(page.locator("#scores")).to_contain_text(f"Left with cards: {holder}.")
