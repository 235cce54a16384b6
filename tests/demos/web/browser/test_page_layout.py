"""On a phone of 390 by 664, all that a player needs is on the screen with no scrolling."""

import json
from time import monotonic

import pytest
from playwright.sync_api import expect

from browsing import CALM_PHONE, button, card
from cardrules import CardLottery, RacingDemon, Table, bots
from serving import choices, wait_until

LONG_NAME = "Ш" * 16
FIND_FAULTS = """() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    const faults = scrollWidth > 390 || scrollHeight > 664 ? [[scrollWidth, scrollHeight]] : [];
    const needed = "button, a, input, select, .handle, .pile";
    const front = document.querySelector("dialog[open]") ?? document.querySelector("#panel > *");
    for (const element of (front ?? document).querySelectorAll(needed)) {
        if (!element.checkVisibility()) continue;
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const isCovered = !element.closest("[inert]") &&
            !element.contains(document.elementFromPoint(left + 8, top + 8));
        const isOutside = left < 0 || top < 0 || right > 390 || bottom > 664;
        if (isOutside || isCovered) faults.push(element.outerHTML.slice(0, 120));
    }
    return faults;
}"""
SWITCH_LANGUAGE = """(value) => Object.assign(
    document.querySelector("[data-setting=language]"), { value }).oninput()"""


def check_fit(page):
    for language in ("ru", "en"):
        page.evaluate(SWITCH_LANGUAGE, language)
        assert page.evaluate(FIND_FAULTS) == [], language


def moments(name, players):
    """A game for each phase and kind of move that seat 0 meets, when it has the most cards."""
    kind, options = choices.GAMES[name]
    found = {}
    for seed in range(4):
        roles = {"dealer": seed % 2, "banker": 1 - seed % 2} if kind is CardLottery else {}
        game, bot = kind(players=players, seed=seed, **{**options, **roles}), bots.greedy(seed=seed)
        while not game.is_over:
            view = game.view(0)
            words = {legal.kind for legal in view.legal_moves if legal.kind == str(legal.move)}
            moment = (view.phase, *sorted(words)) if view.legal_moves else "waiting"
            size = len(view.hand + view.set_aside) if roles else game.move_count
            if size > found.get(moment, (-1,))[0]:
                found[moment] = size, game.copy()
            seat = game.to_move[game.move_count % len(game.to_move)]
            game.play(seat, bot.choose(game, seat))
    return {moment: game for moment, (_, game) in found.items()}


def deal(served, key, page, game):
    """Shows this game at a new table, since no table plays two moments of one deal."""
    room = served.store.rooms[key]

    def replace_table():
        settings = {**room.choices.settings(), "seed": None}
        room.table = Table(game, monotonic(), as_text=True, **settings)
        room.table.join(0, monotonic())
        # An announcement makes the page catch up, which is far quicker than a reload.
        room.guests[0].last_announcement = ""
        room.publish()

    served.call(replace_table)
    shown = "import('./session.js').then(({ state }) => JSON.stringify(state.view))"
    wait_until(lambda: json.loads(page.evaluate(shown)) == game.view(0).to_dict())


@pytest.mark.parametrize("players", choices.MENU["players"])
def test_every_phase_of_every_game_fits(sit, served, players):
    key = served.open_room(RacingDemon(players=players), "nerts", move_time=600, idle_time=600)
    page = sit(key, LONG_NAME, device=CALM_PHONE)
    check_fit(page)
    button(page, "Start").click()
    expect(button(page, "Ready")).to_be_visible()
    seen = set()
    for name in ("nerts", "lottery-beating", "lottery-tricks"):
        for moment, game in moments(name, players).items():
            deal(served, key, page, game)
            check_fit(page)
            seen.update(moment)
    assert {"ready", "race", "stake", "deal", "reveal", "lead", "take", "follow"} <= seen

    room = served.store.rooms[key]
    button(page, "Pause").click()
    expect(page.locator("#paused")).to_be_visible()
    check_fit(page)
    served.call(lambda: room.publish(room.table.finish(monotonic())))
    expect(button(page, "Rematch")).to_be_visible()
    check_fit(page)
    button(page, "Menu").click()
    check_fit(page)


def test_the_largest_hand_fits_and_so_does_the_choice_of_a_pair(play):
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    position = {"seats": [{"hand": deck[2:]}, {"hand": deck[:2]}], "leader": 0}
    game = CardLottery.from_position(position, seed=1)
    page, _ = play(game, device=CALM_PHONE)
    card(page, "Th").press("Enter")
    expect(page.locator("#controls .main")).to_be_visible()
    check_fit(page)


def test_the_home_page_fits(visit):
    page = visit("/#closed", CALM_PHONE, table="a saved game")
    expect(page.locator("#continue")).to_be_visible()
    check_fit(page)
