"""What a newcomer must be able to read: covered cards, names under a notice, hints and help."""

import pytest
from playwright.sync_api import expect

from browsing import CALM_PHONE, DESKTOP, button, card
from cardrules import CardLottery, RacingDemon

DEVICES = pytest.mark.parametrize("device", [CALM_PHONE, DESKTOP], ids=["phone", "desktop"])
STRIP_AND_INDEX = """(cards) => cards.map((card) => {
    const { left, width } = getComputedStyle(card, "::before");
    const strip = card.nextElementSibling.offsetLeft - card.offsetLeft;
    return [strip, parseFloat(left) + parseFloat(width)];
})"""


@DEVICES
def test_a_covered_waste_card_shows_its_rank_and_suit(play, device):
    position = {"seats": [{"waste": ["Th", "Td", "Tc"]}] * 4}
    page, _ = play(RacingDemon.from_position(position, seed=1), device=device)
    widths = page.locator(".waste .face:not(:last-child)").evaluate_all(STRIP_AND_INDEX)
    assert len(widths) == 8
    assert [(strip, index) for strip, index in widths if index > strip + 0.5] == []


@DEVICES
@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_notice_of_a_prize_covers_no_seat(play, served, device, language):
    game = CardLottery(players=4, seed=1, dealer=1, banker=2)
    while not any(event.type == "prize_won" for event in game.events(0)):
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
    seat, move = game.undo()
    page, key = play(game, name="Ш" * 16, device=device, language=language)
    served.play(key, seat, str(move))
    expect(page.locator("#toast")).not_to_be_empty()
    notice = page.locator("#toast").bounding_box()
    assert notice["y"] + notice["height"] <= page.locator(".others").bounding_box()["y"]


@pytest.mark.parametrize(("top", "is_marked"), [("7d", False), ("8d", False), ("8h", True)])
def test_a_swap_between_twins_is_a_hint_only_if_it_frees_a_card(play, top, is_marked):
    seat = {"demon": ["Kc"], "columns": [["9h", "8s"], ["9d"], ["Ks"], ["Qs"]]}
    game = RacingDemon.from_position({"seats": [seat, {}], "centre": [{"top": top}]}, seed=1)
    assert "column 8s 1" in map(str, game.legal_moves(0))
    page, _ = play(game)
    assert ("playable" in card(page, "8s").get_attribute("class")) == is_marked


@pytest.mark.parametrize("variant", ["beating", "tricks"])
def test_the_help_explains_undercutting_where_there_is_any(play, variant):
    page, _ = play(CardLottery(seed=1, variant=variant))
    button(page, "Menu").click()
    help_text = page.inner_text("#help")
    assert "wins chips" in help_text
    assert ("Undercut it with a lower one" in help_text) == (variant == "beating")
