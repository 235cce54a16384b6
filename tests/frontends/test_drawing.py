"""Views as plain text and as SVG."""

from collections import Counter
from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cardrules import Card, CardLottery, RacingDemon
from cardrules._drawing.canvas import CARD_HEIGHT, CARD_WIDTH, Canvas
from cardrules._drawing.glyphs import RANKS
from cardrules._drawing.words import Words
from playing import games, played, viewers
from profiles import scaled_examples
from wiring import Wired

SVG = "{http://www.w3.org/2000/svg}"
DRAWN = {
    "svg",
    "title",
    "defs",
    "radialGradient",
    "stop",
    "pattern",
    "path",
    "rect",
    "circle",
    "text",
}


def parse(picture):
    """A picture that is well formed, holds only shapes, and keeps them inside its edges."""
    root = ElementTree.fromstring(picture.encode())
    assert {node.tag.removeprefix(SVG) for node in root.iter()} <= DRAWN
    for box in root.findall(f"{SVG}rect"):
        for start, size in [("x", "width"), ("y", "height")]:
            low = float(box.get(start, 0))
            assert 0 <= low <= low + float(box.get(size)) <= float(root.get(size))
    return root


def labels(root):
    return [node.text for node in root.iter(f"{SVG}text")]


def known_cards(view):
    if hasattr(view, "centre"):
        piles = [pile[-1:] for pile in view.centre]
        for seat in view.seats:
            piles += [filter(None, [seat.demon_top]), seat.waste, *seat.columns]
        return [owned.card for pile in piles for owned in pile]
    piles = [view.hand, view.set_aside, [p.card for p in view.prizes if p and p.card]]
    for number, seat in enumerate(view.seats):
        piles += [seat.played, seat.shown if number != view.seat else ()]
    return [card for pile in piles for card in pile]


@scaled_examples(2 / 3)
@given(games())
def test_text_fits_an_ascii_console_and_has_every_card(game):
    for seat in viewers(game)[:3]:
        view = game.view(seat)
        assert str(view).isascii()
        assert Counter(map(str, known_cards(view))) <= Counter(str(view).replace(",", "").split())
        for text in (str(view), view.to_text("ru")):
            assert "{" not in text
            assert all(line.isprintable() and len(line) < 80 for line in text.splitlines())


@scaled_examples(2 / 3)
@given(games(), st.sampled_from(["en", "ru"]))
def test_a_picture_has_every_card_face_and_no_other(game, language):
    for seat in viewers(game)[:2]:
        view = game.view(seat)
        root = parse(view.to_svg(language))
        assert "{" not in "".join(labels(root))
        ranks = [node for node in root.iter(f"{SVG}path") if node.get("d") in RANKS.values()]
        assert len(ranks) == len(known_cards(view))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_two_cards_look_alike_in_pygame_which_draws_no_text(language):
    pygame = pytest.importorskip("pygame")

    def pixels(card):
        canvas = Canvas(Words(language, None))
        canvas.face(0, 0, card)
        picture = canvas.to_svg(CARD_WIDTH, CARD_HEIGHT, "")
        assert "<text" not in picture
        image = pygame.image.load(BytesIO(picture.encode()), "card.svg")
        # The corner is all that shows in a fan.
        return pygame.image.tobytes(image.subsurface(0, 0, 22, 36), "RGB")

    corners = [pixels(Card(rank + suit)) for rank in "A23456789TJQK" for suit in "cdhs"]
    for one, other in combinations(corners, 2):
        assert sum(abs(a - b) > 64 for a, b in zip(one, other, strict=True)) > 15


@pytest.mark.parametrize(
    ("kind", "players"),
    [*((RacingDemon, n) for n in (1, 17, 255)), *((CardLottery, n) for n in (2, 7, 17, 52))],
)
def test_any_table_is_drawn(kind, players):
    view = played(kind(players, seed=0), 1, 30).view(0)
    headings = [label for label in labels(parse(view.to_svg())) if label.startswith("score ")]
    assert len(headings) == str(view).count(", score ") == players


@given(st.text(st.characters(exclude_categories=())), st.sampled_from([RacingDemon, CardLottery]))
@example("</text><script>alert(1)</script>", RacingDemon)
@example("]]>&amp;\"'<!--", CardLottery)
@example("\x00\x1b[2J\x85\ud800\ufffe\u202e", CardLottery)
@example("W" * 10_000, RacingDemon)
def test_any_name_stays_text(name, kind):
    view = kind(2, seed=0).view(0)
    plain, named = (parse(view.to_svg("en", names)) for names in (None, [name, name]))
    assert [node.attrib for node in named.iter()] == [node.attrib for node in plain.iter()]
    assert not set(view.to_text("en", [name, name])) & set("\x00\x1b\x85\r\u202e")


def test_a_name_is_shown_as_given_and_cut_by_its_width():
    view = RacingDemon(4, seed=0).view()
    shown = labels(parse(view.to_svg("en", ["<b>A&B</b>", "i" * 40, "W" * 40, "漢" * 40])))
    assert {"<b>A&B</b> (not ready)", "i" * 40 + " (not ready)"} <= set(shown)
    cut = [label for label in shown if label.endswith("… (not ready)")]
    assert [label[0] for label in cut] == ["W", "漢"]


def test_notebooks_show_a_view_and_a_game_as_a_spectator_sees_it():
    game = played(CardLottery(seed=0), 0, 6)
    assert game.view(0)._repr_svg_() == game.view(0).to_svg() != game.view().to_svg()
    assert game._repr_svg_() == game.view().to_svg()


def test_the_text_of_a_lottery():
    seats = [{"hand": ["Ah", "2h", "Tc"], "set_aside": ["9d"]}, {"hand": ["3c", "4c", "5c"]}]
    prizes = [{"card": "7s", "is_face_up": True, "chips": 1}, {"chips": 12}, {}, {}]
    game = CardLottery.from_position({"seats": seats, "prizes": prizes, "next_slot": 1}, seed=0)
    assert str(game.view(0)).splitlines() == [
        "Card Lottery, move 0",
        "",
        "Pot: 7   Deck (45)",
        "1st prize: 7s, 1 chip   2nd prize: face down, 12 chips   3rd prize: face down",
        "  4th prize: face down",
        "",
        "1st player (you, dealer), score -10",
        "  Hand (3): Tc 2h Ah   Set aside (1): 9d",
        "2nd player (banker), score -10",
        "  Hand (3)",
        "",
        "2nd player is to call the prizes.",
    ]


def test_a_pile_whose_top_is_not_known_is_not_drawn_as_empty():
    assert "Demon (13): ??" in RacingDemon(1, hidden_start=True).view(0).to_text()
    client = Wired(RacingDemon(1, seed=1), [0]).clients[0]
    client.play("ready", 0)
    assert "Waste (0): -" in client.predicted.to_text()
    client.play("turn", 0)
    assert "Waste (3): ??" in client.predicted.to_text()
