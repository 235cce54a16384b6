"""`game.parse`: what people type in a chat, read by the position."""

import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import (
    CardLottery,
    IllegalMove,
    Move,
    NotationError,
    RacingDemon,
    SetupError,
    describe,
)
from playing import games, varied_games
from strategies import EVERY_MOVE


def lottery(hands, *moves, **options):
    position = {"seats": [{"hand": hand.split()} for hand in hands], "leader": 0}
    game = CardLottery.from_position(position, seed=1, **options)
    for move in moves:
        game.play(game.to_move[0], move)
    return game


def revealing():
    game = CardLottery(3, seed=1)
    while game.phase != "reveal":
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
    return game


HANDS = ["7c 7h Qs Ad", "3h 9h Qh Tc Ks", "2s 4d"]
RACER = {"demon": ["8s", "Kc"], "columns": [["Ah"], ["2c"], ["9h"], ["Ad"]]}
POSITIONS = {
    "stake": CardLottery(3, seed=1),
    "reveal": revealing(),
    "lead": lottery(HANDS),
    "answer": lottery(HANDS, "lead 7h"),
    "answer a pair": lottery(HANDS, "lead 7c 7h"),
    "take": lottery(HANDS, "lead Ad"),
    "follow": lottery(HANDS, "lead 7h", variant="tricks"),
    "pass": lottery(["2d 3d", "9h Tc"], "lead 2d", variant="tricks"),
    "discard": lottery(["2d 3d", "9h Tc"], "lead 2d", variant="tricks", void="discard"),
    "race": RacingDemon.from_position({"seats": [RACER]}, seed=1),
}


def parse(position, text):
    game = POSITIONS[position]
    return game.parse(game.to_move[0], text)


def error_of(read, *arguments):
    with pytest.raises(NotationError) as raised:
        read(*arguments)
    return raised.value


@pytest.mark.parametrize(
    ("position", "move", "texts"),
    [
        ("stake", "stake 5", "5 | 5. | пять | 5 фишек | five chips | кладу 5 | /5 | /stake_5@Bot"),
        ("reveal", "reveal", "flip | turn it over | переворачиваю | дальше | /reveal"),
        ("lead", "lead 7h", "7h | 7♥️ | ♥7 | 7 червей | the seven of hearts | play 7h | кладу 7ч"),
        ("lead", "lead 7h", "/lead 7h | /Lead@SomeBot 7H | /lead_7h | !lead 7h | /ход 7ч | /7h"),
        ("lead", "lead Qs", "дама | хожу дамой | с дамы | lead the queen | lead a spade | Д пик"),
        ("lead", "lead 7c 7h", "7c 7h | 7h7c | 7ч, 7т | 7c+7h | 7 треф и червей | lead 7 7"),
        ("lead", "lead 7c 7h", "sevens | pair of 7s | two sevens | пара семёрок | хожу семёрками"),
        ("lead", "lead 7c 7h", "lead a pair | хожу парой"),
        ("lead", "lead 7c", "7с | хожу 7с"),
        ("answer", "beat 9h", "9ч | кладу 9 червей | хожу 9ч | ход 9ч | отвечаю 9ч | answer 9h"),
        ("answer", "beat 9h", "бью 9 | бью девяткой | кидаю 9ч | beat the seven with the nine"),
        ("answer", "beat 9h", "9h on 7h | девятку на семёрку | на 7 червей кладу 9ч"),
        ("answer", "beat Qh", "бью дамой | beat 7h with the queen | бью семёрку дамой"),
        ("answer", "undercut 3h", "3h | кладу 3 червей | put 3h | подкладываю | младшую"),
        ("answer a pair", "beat Tc 9h", "9h Tc | бью девяткой и десяткой | бью 9 и 10"),
        ("take", "take", "take | /take@SomeBot | /беру | беру))) | Забрал!"),
        ("follow", "follow 9h", "9h | play 9h | кладу 9ч | хожу 9ч | девятка | answer with 9h"),
        ("pass", "pass", "/pass | пас | пропускаю ход"),
        ("discard", "discard 9h", "9h | кладу 9ч | play the nine"),
        ("race", "centre Ad", "Ad to the middle | скидываю туза бубен | сбрасываю Тб"),
        (
            "race",
            "column 8s 2",
            "8s | 8s 2 | 8п в 3-ю | 8s to column 3 | 8s to a column | кладу 8п",
        ),
        ("race", "column 8s 2", "8s on 9h | put the 8 of spades on my 9h | восьмёрку на девятку"),
        ("race", "column Ah 1", "Ah onto 2c"),
        ("race", "turn", "flip | открываю | дальше | /turn"),
    ],
)
def test_text_with_one_legal_meaning(position, move, texts):
    game = POSITIONS[position]
    assert game.is_legal(game.to_move[0], move)
    assert {text: parse(position, text) for text in texts.split(" | ")} == dict.fromkeys(
        texts.split(" | "), Move(move)
    )


@pytest.mark.parametrize(
    ("position", "text", "moves"),
    [
        ("lead", "семёрка", ["lead 7c", "lead 7h"]),
        ("lead", "семёрки", ["lead 7c", "lead 7h", "lead 7c 7h"]),
        ("answer", "бью", ["beat 9h", "beat Qh"]),
        ("race", "Ah", ["centre Ah", "column Ah 1"]),
        ("race", "ace to the centre", ["centre Ad", "centre Ah"]),
    ],
)
def test_several_legal_meanings_are_listed(position, text, moves):
    error = error_of(parse, position, text)
    assert (error.code, list(map(str, error.moves))) == ("ambiguous_move", moves)
    assert all(move.describe("ru") in error.describe("ru") for move in error.moves)


@pytest.mark.parametrize(
    ("position", "text", "code"),
    [
        ("stake", "0", "stake_out_of_range"),
        ("stake", "9ч", "wrong_phase"),
        ("lead", "7", "wrong_phase"),
        ("lead", "2s", "card_not_available"),
        ("lead", "7c Qs", "not_a_pair"),
        ("lead", "в центр 7ч", "wrong_game"),
        ("lead", "/stop", "host_only"),
        ("reveal", "turn", "wrong_game"),
        ("answer", "Ks", "wrong_suit"),
        ("answer", "хожу Кп", "wrong_suit"),
        ("answer", "бью 3ч", "not_higher"),
        ("answer", "подкладываю 9ч", "not_lower"),
        ("answer", "lead 9h", "wrong_phase"),
        ("answer", "/take", "must_beat"),
        ("answer a pair", "9h", "wrong_card_count"),
        ("follow", "Tc", "wrong_suit"),
        ("race", "8s on 2c", "column_mismatch"),
        ("race", "2c on Ac", "no_pile_accepts"),
        ("race", "9h", "no_pile_accepts"),
        ("race", "8s to the 1st", "column_mismatch"),
    ],
)
def test_an_illegal_meaning_leads_to_the_rules_refusal(position, text, code):
    game = POSITIONS[position]
    assert game.why_illegal(game.to_move[0], parse(position, text)).code == code


def test_a_card_out_of_turn_or_after_the_end_is_refused_as_that():
    game = lottery(HANDS)
    with pytest.raises(IllegalMove, match="is to move"):
        game.play(1, game.parse(1, "9ч"))
    game.stop()
    with pytest.raises(IllegalMove, match="is over"):
        game.play(0, game.parse(0, "7ч"))


@pytest.mark.parametrize("position", POSITIONS)
@pytest.mark.parametrize(
    "text",
    [
        *("", "/", "/@", "/start", "привет", "ok", "k", "the", "я", "стол", "pair", "hearts"),
        *("не беру", "do not pass", "not 9h", "9ч?", "мой ход", "my turn", "беру пас", "take 9h"),
        *(
            "@Ann take",
            "-5",
            "1.5",
            "5 5",
            "second",
            "7c 7h 7d",
            "8s on Jh",
            "9h on 5h",
            "on 9h",
            "pair 9h",
        ),
    ],
)
def test_talk_is_no_move(position, text):
    error_of(parse, position, text)


@pytest.mark.parametrize(
    ("position", "text"), [("pass", "flip"), ("pass", "ход"), ("take", "заход"), ("lead", "queens")]
)
def test_a_word_is_not_stretched_to_the_only_move(position, text):
    game = POSITIONS[position]
    try:
        is_played = game.is_legal(game.to_move[0], parse(position, text))
    except NotationError:
        is_played = False
    assert not is_played


OTHER_GAMES_WORDS = {
    "lead": "centre|column|turn|follow|discard|центр|колонк|листать|в масть|сбросить",
    "follow": "centre|column|turn|beat|undercut|центр|колонк|листать|побить|младш|подлож",
    "race": "lead|beat|undercut|follow|stake|зайти|побить|младш|масть \\d|ставка",
}


@pytest.mark.parametrize("position", OTHER_GAMES_WORDS)
@pytest.mark.parametrize(
    "text",
    [
        *("9ч", "xyzzy", "colum 8s 2", "leed 7h", "кладу 3 червей", "кладу", "play 7с", "turn 3"),
        *("ставка много", "8s to column 2", "answer with 9h", "put it down"),
    ],
)
def test_advice_names_only_this_games_moves(position, text):
    game = POSITIONS[position]
    seat = game.to_move[0]
    readers = [game.parse, game.play, game.is_legal, game.why_illegal]
    for read in [*readers, lambda seat, text: game.play_together({seat: text})]:
        try:
            read(seat, text)
        except NotationError as error:
            kept = pickle.loads(pickle.dumps(error))
        else:
            assert read == game.parse
            continue
        advice = f"{kept} {kept.describe('ru')}".replace(text, "")
        assert not re.search(OTHER_GAMES_WORDS[position], advice, re.IGNORECASE)


def test_play_gives_the_games_verbs_and_does_not_read_by_the_position():
    game = POSITIONS["answer"]
    assert error_of(game.play, 1, "9ч").describe("ru") == (
        "«9ч» — не ход: скажите, что сделать, например «ставка», «сдать», «открыть», «зайти», "
        "«побить», «подложить» или «принять»."
    )
    assert error_of(game.play, 1, "кладу 3 червей").moves == (Move("undercut 3h"),)


def test_bad_arguments():
    game = POSITIONS["stake"]
    with pytest.raises(SetupError, match="seat must be from 0 to 2"):
        game.parse(3, "5")
    with pytest.raises(TypeError, match="text must be a str"):
        game.parse(1, 5)
    assert error_of(game.parse, 1, "99999").code == "bad_number"
    assert error_of(game.parse, 1, "1h").code == "bad_card"
    assert error_of(game.parse, 1, "\ud800").code == "unknown_verb"
    assert error_of(game.parse, 1, "/" + "7h " * 10**6).code == "too_long"


@pytest.mark.parametrize("position", POSITIONS)
def test_notation_means_itself(position):
    assert all(parse(position, text) == Move(text) for text in EVERY_MOVE)


@given(games())
def test_a_legal_moves_label_means_that_move(game):
    for seat in game.to_move:
        for move in game.legal_moves(seat)[:20]:
            for language in ("en", "ru"):
                assert game.parse(seat, move.describe(language)) == move


def answer(game, seat, text):
    try:
        move = game.parse(seat, text)
    except NotationError as error:
        return error.describe("ru"), error.moves
    return move, str(game.why_illegal(seat, move))


PIECES = "/ play кладу бью lead centre column pair queen дамой hearts 7 2nd on with 7с Ah 9ч Ks @ _"


@given(games(), st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=2), max_size=4))
def test_no_answer_depends_on_a_hidden_card(game, words):
    for seat in range(min(game.players, 3)):
        sample = game.sample(seat, seed=1)
        for text in [" ".join(words), *words]:
            assert answer(game, seat, text) == answer(sample, seat, text)


def test_second_takes_the_longer_preposition_in_russian():
    events = [event for game in varied_games() for event in game.events(0)]
    said = [describe(event.to_dict(), "ru") for event in events]
    said += [Move("column", ["8s"], number).describe("ru") for number in (0, 1, 2, 11, 21)]
    said.append(POSITIONS["race"].why_illegal(0, "column 2c 1").describe("ru"))
    found = set(re.findall(r"\b(?:во?|Со?) \d+-\w+", " ".join(said)))
    assert {"во 2-ю", "во 2-й", "Со 2-го", "в 3-ю", "в 12-ю", "в 22-ю", "С 3-го"} <= found
    assert all((" 2-" in words) == (words[1] == "о") for words in found)
