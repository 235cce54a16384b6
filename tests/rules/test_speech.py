"""Moves as people say them, and what is said of a text that is none."""

import json
import pickle
import re
import time
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import (
    Card,
    CardLottery,
    Move,
    NotationCode,
    NotationError,
    Table,
    describe,
)
from model import DECK
from strategies import EVERY_MOVE

SAID = {
    "ready": ["I'm ready!", "I’m ready", "я готова"],
    "turn": ["Turn the stock", "flip", "turn over my stock", "листаю колоду", "перевернуть сброс"],
    "out": ["I am out!", "Nerts!", "call out", "я вышла", "выхожу"],
    "deal": ["deal the cards", "Сдать карты", "раздаю", "сдаю карты"],
    "reveal": ["reveal the next prize", "turn up the prize", "открываю выигрышную карту"],
    "take": ["I'll take it", "pick up", "принимаю карту", "забираю", "я беру"],
    "pass": ["I pass", "пасую", "я пас", "пропускаю ход"],
    "stop": ["stop the game", "остановить игру"],
    "shift": ["call a shift", "сдвигаем колоды"],
    "stake 5": ["stake 5 chips", "I bet five", "ставка 5 фишек", "ставлю пять фишек на выигрыш"],
    "stake 21": ["stake twenty-one", "ставлю двадцать одну фишку", "ставка: 21фишка"],
    "stake 205": ["bet two hundred and five chips", "поставить двести пять"],
    "stake 1000": ["stake a thousand", "ставлю тысячу фишек"],
    "lead Qs": [
        *("lead queen of spades", "I lead with the Queen of Spades", "lead Q of spades"),
        *("ход дама пик", "хожу дамой пик", "зайти с дамы пик", "захожу с пиковой дамы"),
        *(
            "ход Д пик",
            "ход: дама ♠",
            "ход - дама пик",
            "хожу пиковой да\u0301мой",
            "дамой пик хожу",
        ),
    ],
    "lead Jc": ["ход валет треф", "хожу вальтом крестей", "ход В треф", "хожу с трефового валета"],
    "lead Ad": ["lead A of diamonds", "lead an ace of diamonds", "хожу тузом бубей", "ход Т бубен"],
    "lead 2h": ["lead two of hearts", "lead a 2 of hearts", "ход два червей", "ход 2-ка черви"],
    "lead 7c 7h": [
        *("lead a pair of sevens of clubs and hearts", "lead 7 of clubs and hearts"),
        *("lead 7c and 7h", "lead 7c with 7h", "lead two sevens, hearts and clubs"),
        *("хожу семёрками треф и червей", "ход 7 треф и 7 червей", "зайду парой семерок ♣ ♥"),
        "хожу трефовой и червовой семёрками",
    ],
    "beat 9h": [
        *("бью 9 червей", "крою девяткой червей", "побью червовую девятку", "бью 9червей"),
        *("beat with the nine of hearts", "beat it with 9h", "beat 7h with 9h", "бью в масть 9ч"),
        *("бью семёрку червей девяткой червей", "бью девяткой червей семёрку червей"),
    ],
    "beat 9h Ks": ["бью королём пик и 9 червей", "beat 7h 7s with Ks and 9h"],
    "undercut 3h": [
        "undercut with three of hearts",
        "положить младшую тройку червей",
        "положить на заход 3♥",
        "кладу на неё 3 червей",
    ],
    "follow Kd": ["follow suit with the king of diamonds", "отвечаю королём бубен"],
    "discard 4s": ["throw away the four of spades", "сбрасываю четвёрку пик"],
    "centre As": [
        *("ace of spades to the centre", "play As to the middle", "туза пик в центр"),
        *("сбрасываю пикового туза на середину стола", "As from the 2nd column to the centre"),
    ],
    "centre 2h 3": ["2h to the fourth pile", "двойку червей на четвёртую стопку"],
    "column 8s 2": [
        *("8s to the 3rd column", "move the eight of spades onto my third column"),
        *("восьмёрку пик в третью колонку", "в 3-й столбец 8 пик", "column eight of spades 2"),
        "перекладываю 8♠ из сброса в 3ю колонку",
    ],
    "column 8s 0": ["8s to column 0", "8s to the first column"],
}


@pytest.mark.parametrize("move", SAID)
def test_moves_as_people_say_them(move):
    for said in SAID[move]:
        for typed in (said, said.upper(), unicodedata.normalize("NFD", said)):
            assert str(Move(typed)) == move, typed


RANKS = """
    ace туз туза тузом | two двойка двойку двойкой | three тройка тройки тройкой
    | four четвёрка четвёрку четвёркой | five пятёрка пятёрку пятёркой
    | six шестёрка шестёрку шестёркой | seven семёрка семёрку семёркой
    | eight восьмёрка восьмёрку восьмёркой | nine девятка девятку девяткой
    | ten десятка десятку десяткой | jack валет валета валетом | queen дама даму дамой
    | king король короля королём
"""
SUITS = {
    "c": "clubs треф трефы крести крестей трефовая крестовым",
    "d": "diamonds бубен бубны буби бубей бубновую бубнового",
    "h": "hearts червей червы черви червовый червонной",
    "s": "spades пик пики пикей пиковая пиковым",
}


def test_every_card_in_words_and_in_either_order():
    ranks = dict(zip("A23456789TJQK", RANKS.split("|"), strict=True))
    for card in DECK:
        for rank in ranks[card[0]].split():
            for suit in SUITS[card[1]].split():
                assert Card(f"{rank} {suit}") == Card(f"{suit} {rank}") == Card(card)
                assert Move(f"бью {rank} {suit}") == Move(f"beat {card}")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_label_reads_back(language):
    for move in map(Move, [*EVERY_MOVE, "stop", "shift"]):
        assert Move(unicodedata.normalize("NFD", move.describe(language))) == move


def error_of(read, *arguments):
    with pytest.raises(NotationError) as raised:
        read(*arguments)
    return raised.value


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        ("8s to column 2", ["column 8s 1", "column 8s 2"]),
        ("восьмёрку пик в колонку два", ["column 8s 1", "column 8s 2"]),
        ("2♥ в центр, на стопку 3", ["centre 2h 2", "centre 2h 3"]),
        ("положить тройку червей", ["centre 3h", "undercut 3h"]),
        ("answer with 9h", ["beat 9h", "undercut 9h", "follow 9h"]),
        ("беру пас", ["take", "pass"]),
        ("ход Tп", ["lead Ts", "lead As"]),
        ("ход T пик", ["lead Ts", "lead As"]),
        ("бью 7с", ["beat 7c", "beat 7s"]),
    ],
)
def test_what_could_mean_two_moves_is_refused_with_both(typed, moves):
    error = error_of(Move, typed)
    assert error.code.startswith("ambiguous")
    assert list(map(str, error.moves)) == moves
    for language in ("en", "ru"):
        assert all(move.describe(language) in error.describe(language) for move in error.moves)


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "не беру",
            "do not pass",
            "my turn",
            "мой ход",
            "дама пик",
            "the stock",
            "card",
            "take 5",
        ),
        *("lead a spade", "хожу в пики", "lead queen", "lead 1 of spades", "lead 11 of spades"),
        *("put 8s on 9h", "stake five five", "stake 5 on the 2nd prize", "stake the 5th", "пик-"),
        *("8s to the 0th column", "8s to the 65537th column", "take the prize", "lead from 7h"),
    ],
)
def test_nothing_is_guessed(typed):
    error_of(Move, typed)


FAULTS = {
    "unknown_verb": (Move, "зайт 7ч"),
    "unknown_word": (Move, "ставка много"),
    "wrong_parts": (Move, "колонка 8п"),
    "bad_card": (Card, "дама"),
    "bad_rank": (Card, 14, "ч"),
    "bad_suit": (Card, 4, "я"),
    "bad_number": (Move, "ставка 99999999999999999999"),
    "ambiguous_card": (Card, "7с"),
    "ambiguous_move": (Move, "кладу 7ч"),
    "too_long": (Move, "я " * 1000 + "пас"),
}


@pytest.mark.parametrize("code", NotationCode)
def test_every_fault_has_a_code_and_a_sentence_in_each_language(code):
    error = NotationError("made by hand") if code == "unreadable" else error_of(*FAULTS[code])
    error = pickle.loads(pickle.dumps(error))
    assert error.code is code
    assert not re.search("[A-Za-z{}\n]|  ", error.describe("ru"))
    assert code == "unreadable" or error.describe().removesuffix(".") == str(error)


def test_a_table_tells_why_it_could_not_read_a_move():
    request = {"type": "move", "id": 1, "game_number": 1, "move": "кладу 7ч"}
    *_, (_, answer) = Table(CardLottery(2, seed=0), 0).receive(0, json.dumps(request), 0)
    assert (answer["code"], answer["notation"]["code"]) == ("malformed", "ambiguous_move")
    assert describe(answer, "ru") == error_of(Move, request["move"]).describe("ru")


@pytest.mark.parametrize("piece", ["a", "я", "7h ", "и\u0306", "\u0306", "the "])
def test_a_vast_text_is_refused_at_once(piece):
    text = "lead " + piece * 10**7
    start = time.process_time()
    assert error_of(Move, text).code == error_of(Card, text).code == "too_long"
    assert time.process_time() - start < 1


WORDS = sorted({word for texts in SAID.values() for text in texts for word in text.split()})


@given(st.lists(st.sampled_from([*WORDS, "Tп", "7с", "-", "0"]) | st.text(max_size=3), max_size=7))
def test_any_words_are_a_move_or_have_a_reason(words):
    try:
        move = Move(" ".join(words))
    except NotationError as error:
        fault = error
    else:
        assert Move(str(move)) == move
        return
    assert fault.describe("en") != fault.describe("ru")
    assert fault.code != "ambiguous_move" or len(set(fault.moves)) > 1
