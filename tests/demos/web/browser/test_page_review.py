"""The misses at the end of a game, and the replay."""

import re
import time

from playwright.sync_api import expect

from browsing import CALM_PHONE, button, card, race
from cardrules import CardLottery, Match, RacingDemon, Table, bots, review

MARKUP = "<i>As</i>"


def stop(served, key):
    room = served.store.rooms[key]
    served.call(lambda: room.publish(room.table.stop(time.monotonic())))


def deal(served, key):
    room = served.store.rooms[key]
    served.call(lambda: room.publish(room.table.tick(room.table.wake_at)))


def played_at_random(game):
    bot = bots.random(seed=1)
    while not game.is_over:
        seat = game.to_move[0]
        game.play(seat, bot.choose(game, seat))
    return game


def saved_table(game, name):
    """As the page saves a game against bots."""
    table = Table(game, 0, suspend_when_empty=True)
    players = game.players
    table.metadata = dict(game=name, players=players, length="one", level="expert", clock="off")
    return table.to_json()


def test_a_miss_opens_the_replay_at_its_moment(play, served):
    page, key = play(race(), settings={"window": 0}, name=MARKUP)
    page.click(".turnable")
    expect(card(page, "Ad")).to_have_count(0)
    served.play(key, 1, "centre 2h")
    stop(served, key)
    misses = page.locator("#misses button")
    expect(misses).to_have_text(
        [re.compile(f"{MARKUP} turned past A♦"), re.compile("2♥.* but Bot 2 took its place")]
    )
    misses.last.click()
    expect(page.get_by_label("Moves made")).to_have_value("1")
    expect(card(page, "2h", "#replay .own")).to_have_class(re.compile("playable"))
    expect(page.locator("#caption")).to_contain_text(f"{MARKUP} could have played 2♥")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#replay-progress")).to_have_text("move 2 of 3")
    expect(card(page, "2h", "#replay .centre")).to_be_visible()
    expect(page.locator("#replay .playable")).to_have_count(0)
    page.get_by_label("Go to a miss").select_option(index=1)
    expect(card(page, "Ad", "#replay .own")).to_have_class(re.compile("playable"))
    button(page, "Next move").click()
    expect(page.locator("#replay-progress")).to_have_text("move 1 of 3")
    expect(page.locator("i")).to_have_count(0)
    expect(page.locator("#dealt")).to_be_hidden()
    button(page, "Back to the table").click()
    expect(button(page, "Rematch")).to_be_visible()


def test_the_replay_outlasts_the_next_deal_and_a_newcomer_has_no_misses(play, served, visit):
    match = Match(RacingDemon, games=3, players=2, seed=1)
    page, key = play(match, settings={"pause": 1000})
    button(page, "Ready").click()
    served.play(key, 1, "ready")
    page.click(".turnable")
    newcomer = visit(f"/table.html?room={key}")
    expect(newcomer.locator("#controls")).to_contain_text("You are watching")
    stop(served, key)
    count = served.game(key).move_count
    button(page, "Watch the replay").click()
    page.keyboard.press("End")
    deal(served, key)
    expect(page.locator("#dealt")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#replay-progress")).to_have_text(f"move {count - 1} of {count}")
    button(page, "Back to the table").click()
    button(page, "Ready").click()
    for visitor in (page, newcomer):
        button(visitor, "Replay").click()
        expect(visitor.locator("#replay-progress")).to_have_text(f"move 0 of {count}")
    expect(newcomer.locator("#replay .others .seat")).to_have_count(2)
    expect(newcomer.locator("#miss")).to_be_hidden()


def test_a_lottery_in_the_page_is_reviewed_in_russian(visit):
    game = played_at_random(CardLottery(players=3, seed=3, rounds=2))
    missed = review(game, seed=0).seats[0].missed
    table = saved_table(game, "lottery-beating")
    page = visit("/table.html", CALM_PHONE, table=table, language="ru")
    expect(page.locator("#scores h2")).to_have_text(f"Ваши промахи: {len(missed)}")
    page.locator("#misses button").first.tap()
    expect(page.locator("#moment")).to_have_value(str(missed[0].move_count))
    expect(page.locator("#caption")).to_contain_text("лучше примерно на")
    hand = game.at(missed[0].move_count).view(0).hand
    expect(page.locator("#replay .own .hand .face")).to_have_count(len(hand))
    assert re.findall("[A-Za-z]{2,}", page.inner_text("#replay")) == []


def test_what_a_stand_in_missed_is_not_ours(visit):
    careless = dict.fromkeys(range(2), bots.greedy(oversight=0.5))
    table = Table(RacingDemon(players=2, seed=1), 0, bots=careless, seed=1)
    while table.wake_at is not None:
        table.tick(table.wake_at)
    assert review(table.game).seats[0].missed
    page = visit("/table.html", table=saved_table(table.game, "racing-demon"))
    expect(page.locator("#scores h2")).to_have_text("You missed nothing")


def test_a_game_is_reviewed_though_the_worker_cannot_start(visit):
    def break_worker(page):
        script = 'import { nothing } from "./cardrules.js";'
        answer = {"content_type": "text/javascript", "body": script}
        page.context.route("**/review-worker.js", lambda route: route.fulfill(**answer))

    game = race()
    game.play(0, "turn")
    game.stop()
    table = saved_table(game, "racing-demon")
    page = visit("/table.html", prepare=break_worker, table=table)
    expect(page.locator("#scores h2")).to_have_text("Your misses: 1")
