"""Cards and moves as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Card, CardLottery, Move, MoveKind, NotationError, RacingDemon, Suit
from model import DECK
from strategies import EVERY_MOVE

RUSSIAN_RANKS = {"A": "Т", "T": "10", "J": "В", "Q": "Д", "K": "К"}
RUSSIAN_SUITS = {"c": "т", "d": "б", "h": "ч", "s": "п"}
SYMBOLS = {"c": "♣♧", "d": "♦♢", "h": "♥♡❤", "s": "♠♤"}


def spellings(card):
    rank, suit = card
    symbols = [symbol + selector for symbol in SYMBOLS[suit] for selector in ("", "\ufe0f")]
    latin = [r + s for r in {rank, rank.replace("T", "10")} for s in (suit, *symbols)]
    russian = [RUSSIAN_RANKS.get(rank, rank) + s for s in (RUSSIAN_SUITS[suit], *symbols)]
    return sorted({*latin, *russian})


def test_every_spelling_of_every_card():
    for card in DECK:
        for text in spellings(card):
            for typed in (text, text.upper(), text.lower(), f" {text}\n"):
                assert str(Card(typed)) == card, typed


gaps = st.text(" \t\xa0\u2009\u3000", min_size=1, max_size=3)


@given(st.sampled_from(EVERY_MOVE[:2200]) | st.sampled_from(EVERY_MOVE), st.data())
def test_any_case_spacing_spelling_and_order(move, data):
    verb, *parts = move.split()
    cards = data.draw(st.permutations([part for part in parts if part in DECK]))
    typed = [data.draw(st.sampled_from(spellings(card))) for card in cards]
    comma = data.draw(st.sampled_from([",", ", ", " ", ""]))
    words = ["", verb, comma.join(typed), *parts[len(cards) :], ""]
    text = "".join(word + data.draw(gaps) for word in words)
    assert str(Move(data.draw(st.sampled_from([str.upper, str.lower, str.title]))(text))) == move


RUSSIAN = {
    "Готова": "ready",
    "в центр Тп": "centre As",
    "В  колонку 10♠ 2": "column Ts 2",
    "листать": "turn",
    "Вышел!": "out",
    "ставка 12": "stake 12",
    "сдаю": "deal",
    "открыть": "reveal",
    "ход Дч, Дт": "lead Qc Qh",
    "БЬЮ ТТ": "beat Ac",
    "подложить 2к": "undercut 2c",
    "беру.": "take",
    "в масть Кб": "follow Kd",
    "пас": "pass",
    "сброс Вп": "discard Js",
    "стоп": "stop",
    "сдвиг": "shift",
}
OTHERS = {
    "center 10h": "centre Th",
    "Center 2 h 10": "centre 2h 10",
    "column8s2": "column 8s 2",
    "stake 007": "stake 7",
    "\u200elead\u200b 7♥\ufe0f7♣\ufe0f": "lead 7c 7h",
    "lead Kч": "lead Kh",
    "lead Т♠": "lead As",
    "lead T♠": "lead Ts",
}


@pytest.mark.parametrize(("typed", "move"), (RUSSIAN | OTHERS).items())
def test_moves_from_a_chat(typed, move):
    assert str(Move(typed)) == move


def test_every_verb_has_a_russian_form():
    assert {Move(typed).kind for typed in RUSSIAN} == set(MoveKind)


@pytest.mark.parametrize("typed", ["Tп", "Tч", "tт", "Тs", "Тh", "тc", "7с", "Тс"])
def test_doubt_between_scripts_is_said_and_not_guessed_at(typed):
    for read, text in [(Card, typed), (Move, f"lead {typed}"), (Move, f"ход 2h {typed}")]:
        with pytest.raises(NotationError, match="ambiguous"):
            read(text)


@pytest.mark.parametrize("typed", ["", "h", "1h", "11h", "0h", "hQ", "Qx", "Qhh", "Qh 2", "\ud800"])
def test_what_is_no_card(typed):
    with pytest.raises(NotationError, match="is not a card: a card is a rank"):
        Card(typed)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "must start with a verb"),
        ("2h", "must start with a verb"),
        ("colum 8s 2", "did you mean 'column'"),
        ("centred 2h", "did you mean 'centre'"),
        ("turn 3", "'turn' takes no card and no number"),
        ("column 8s", "a card and a column number"),
        ("centre 2h 3h", "'centre' takes a card"),
        ("lead 7h 7h", "two different cards"),
        ("lead 7c 7d 7h", "two different cards"),
        ("stake -1", "a number of chips"),
        ("stake 1,000", "a number of chips"),
        ("stake 1.5", "a number of chips"),
        ("stake 65536", "no number is above 65535"),
    ],
)
def test_what_is_no_move(typed, message):
    is_lottery = typed.startswith(("lead", "stake"))
    game = CardLottery(seed=0) if is_lottery else RacingDemon(seed=0)
    for read in (Move, lambda text: game.play(1, text), lambda text: game.is_legal(1, text)):
        with pytest.raises(NotationError, match=message):
            read(typed)
    assert game.move_count == 0


@given(st.sampled_from(["", "lead ", "centre", "в ряд "]), st.text("0127TtТтhчс♥ ,.") | st.text())
def test_any_text_is_refused_or_prints_in_the_one_form(verb, rest):
    try:
        move = Move(verb + rest)
    except NotationError as error:
        text = str(error)
    else:
        text = str(move)
        assert text.isascii()
        assert Move(text) == move
    assert len(text) < 600
    assert not set(text) & set("\x00\x1b\n\r")


def test_cards_and_moves_are_made_of_parts_and_their_repr_is_code():
    card, move = Card(10, Suit.HEARTS), Move("lead", ["7h", Card("7c")])
    assert (card, card.rank, card.suit) == (Card("Th"), 10, "h")
    assert (move.kind, move.cards, move.number) == ("lead", (Card("7c"), Card("7h")), None)
    assert eval(repr([card, move])) == [card, move]
