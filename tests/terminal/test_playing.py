"""Choosing moves, and what the screen shows."""

import json
import re
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import CardLottery, Move, MoveKind, RacingDemon, bots
from cardrules._cli import play
from cardrules._cli.flags import LANGUAGES
from cardrules._cli.play import game_ui, reading, seating
from cardrules._cli.play.catalogue import Catalogue
from cardrules._cli.play.voice import Voice
from playing import varied_games
from terminal_helpers import (
    CARD,
    CYRILLIC,
    LOTTERY,
    RACE,
    files,
    first_moves,
    flat,
    leads,
    load,
    race,
    stored,
)

# The catalogue

RUST = Path(__file__).parents[2] / "rust"


def entries(file):
    path = RUST / ("python" if file.startswith("terminal") else "core") / "src/words" / file
    return dict(re.findall(r"^([\w-]+) = (.*(?:\n .*)*)", path.read_text("utf-8"), re.M))


ENTRIES = {
    key.removeprefix("terminal-"): (english, entries("terminal.ru.ftl")[key])
    for key, english in entries("terminal.en.ftl").items()
}


@pytest.mark.parametrize("key", ENTRIES)
def test_an_entry_is_in_both_languages_with_the_same_fields(key):
    english, russian = ENTRIES[key]
    assert english.isascii()
    assert english.strip()
    assert CYRILLIC.search(russian) or key == "enter"
    fields = [set(re.findall(r"\$\w+", text)) for text in ENTRIES[key]]
    assert fields[0] == fields[1]


def test_the_code_and_the_catalogue_have_the_same_keys():
    modules = [p for p in Path(play.__file__).parent.glob("*.py") if p.stem != "catalogue"]
    code = "".join(path.read_text("utf-8") for path in modules)
    verbs = set(MoveKind) - {MoveKind.STOP, MoveKind.SHIFT}
    built = {f"move-{verb}" for verb in verbs}
    built |= {f"word-{word}" for word in (*reading.COMMANDS, "yes", "no")}
    built |= {f"help-{topic}" for topic in (*reading.COMMANDS, *game_ui.VARIANT_VERBS, "race")}
    built |= {f"you-{key}" for key in entries("en.ftl")} & ENTRIES.keys()
    asked = set(re.findall(r"""words\(\s*["']([\w-]+)["']""", code)) | built - {"help-help"}
    assert asked - set(ENTRIES) == set()
    assert [key for key in ENTRIES.keys() - asked if f'"{key}"' not in code] == []


def test_the_examples_are_moves_and_no_command_is_one():
    for key, texts in ENTRIES.items():
        if key.startswith("move-"):
            assert Move(texts[0]) == Move(texts[1])
            assert key == f"move-{Move(texts[0]).kind}"
    words = " ".join(" ".join(ENTRIES[key]) for key in ENTRIES if key.startswith("word-")).split()
    assert len(words) == len(set(words))
    for word in words:
        with pytest.raises(cardrules.NotationError):
            Move(word)


def test_every_sentence_about_a_seat_has_its_twin_about_you():
    about_a_seat = {
        key
        for language in LANGUAGES
        for key, text in entries(f"{language}.ftl").items()
        if re.search(r"\$(source_)?seat\b", text) and key.startswith(("played", "event", "refusal"))
    }
    never_told = {"event-scored", "event-set_aside"}
    assert {f"you-{key}" for key in about_a_seat - never_told} - ENTRIES.keys() == set()


@pytest.mark.parametrize(
    ("language", "third_person"),
    [("en", r"\bYou (is|has|does|\w+[^s\W]s)\b|[a-z,] You\b"), ("ru", r"\bВы \w+[еёи]т\b|\w Вы\b")],
)
def test_the_person_is_you_in_whatever_is_told(language, third_person):
    told = set()
    for game in varied_games():
        for seat in range(min(game.players, 3)):
            voice = Voice(Catalogue(language), seat, game.players)
            news = (e for e in game.events(seat) if game_ui.ui_of(game).is_news(e, seat))
            told |= set(map(voice.event, news))
            told |= {voice.ending(game.view(seat))} if game.is_over else set()
    assert sum(text.startswith(("You ", "Вы ")) for text in told) > 50
    assert [text for text in told if re.search(third_person, text)] == []


def test_the_person_is_you_at_the_table_in_refusals_and_at_the_end(run):
    command = stored(race({"demon": ["Ah"]}, {"demon": ["Kc", "Kd"]}, columns=1))
    first, refused, last = run(f"{command} --step", ["centre Kd", "centre Ah"])
    assert "\nYou, score" in first
    assert "You do not have Kd to play." in refused
    assert "a demon is empty. You win." in last


def test_bots_are_counted_from_one(run):
    screen = run(f"{LOTTERY} --seat 1")[0]
    assert sorted(re.findall(r"^Bot (\d)", screen, re.M)) == ["1", "2", "3"]


# Whole games


def test_nerts_is_the_race_with_its_own_options(run):
    run("play nerts --players 2 -o penalty=3", ["save g.json"])
    assert load("g.json").options == RacingDemon.nerts(penalty=3).options


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "table",
    [
        "racing-demon -o demon_size=5",
        "racing-demon --players 1",
        "nerts --players 2 -o demon_size=4",
        "racing-demon --bots random --players 2 --seat 1 -o refill=any -o call_out=manual",
        "card-lottery --seat 1 --players 2",
        "card-lottery -o variant=tricks --bots random,greedy --step",
        "card-lottery --players 20 --seat 7",
    ],
)
def test_a_game_is_played_to_its_end_on_a_small_screen(run, table, language):
    def lines():
        bot = bots.greedy(0)
        for _ in range(500):
            yield "save"
            game = load(files()[0])
            seat = game.metadata["terminal"]["seat"]
            yield str(bot.choose(game, seat)) if seat in game.to_move else ""

    screens = run(f"play {table} --seed 5 --language {language}", lines())
    assert {"en": "Scores: ", "ru": "Итог: "}[language] in screens[-1]
    assert max(len(line) for line in "".join(screens).splitlines()) < 80
    assert max(screen.partition("--- ")[2].count("\n") for screen in screens[:-1]) < 24
    assert "\x1b" not in "".join(screens)
    assert "".join(screens).isascii() == (language == "en")


def test_every_seat_in_a_race_moves_equally_often(run):
    run(f"{RACE} --seat 2", [*first_moves(12), "save g.json"])
    seats = [seat for seat, _ in load("g.json").history]
    assert len(seats) > 40
    assert seats == list(islice(cycle(range(4)), len(seats)))


def test_each_seat_gets_the_bot_named_for_it(run, monkeypatch):
    asked = Counter()

    class Noting:
        def __init__(self, name):
            self.name = name

        def choose(self, game, seat):
            asked[seat, self.name] += 1
            return bots.greedy(0).choose(game, seat)

    for name in seating.BOTS:
        monkeypatch.setitem(seating.BOTS, name, lambda seed, name=name: Noting(name))
    run(f"{RACE} --seat 1 --bots search,random,greedy")
    assert set(asked) == {(0, "search"), (2, "random"), (3, "greedy")}


def test_the_game_goes_on_when_a_seat_has_no_move(run):
    piles = [
        {"top": top, "owners": [0] * cardrules.Card(top).rank} for top in ["Tc", "Kd", "Kh", "Ks"]
    ]
    spent = {"demon": ["Kc", "Jc"], "columns": [["Qc"]]}
    game = RacingDemon.from_position(
        {"seats": [spent, {"demon": ["Ad", "2d", "3d"]}], "centre": piles},
        2,
        seed=1,
        columns=1,
        out_bonus=100,
    )
    assert game.to_move == (1,)
    (screen,) = run(stored(game))
    assert "The game is over" in screen
    # Now the bot is the one without a move.
    screens = run(f"{stored(game)} --seat 1", ["wait", "Ad", "2d", "3d"])
    assert "No bot can move now." in screens[1]
    assert "The game is over" in screens[-1]


def test_waiting_gives_each_bot_one_move(run):
    run(RACE, ["wait", "save g.json"])
    assert [seat for seat, _ in load("g.json").history[4:]] == [1, 2, 3]


def test_the_stock_turns_itself_past_a_run_between_twins(run):
    seat = {
        "demon": ["2c"],
        "columns": [["9c", "8h"], ["9s"]],
        "stock": ["Kc", "Kd", "Kh", "Ks", "Qc", "Qd", "Jc", "Jd", "Ah"],
    }
    command = stored(race(seat, columns=2))
    first = run(command, ["quit", "no"])[0]
    assert "your stock was turned (3x)" in first
    assert "Ah to the centre" in first
    stepping = run(f"{command} --step", ["quit", "no"])[0]
    assert "1) 8h to the 2nd column" in stepping
    assert "Waste (0)" in stepping


def test_the_lottery_stops_once_a_deal_and_makes_forced_moves(run):
    screens = run(f"{LOTTERY} -o variant=tricks", ["", "", "", "", "quit", "no"])
    assert ["Enter: Call the prizes." in screen for screen in screens[:5]] == [True] * 4 + [False]
    screens = run(stored(leads("2c 9d", "3c 4h 5h", variant="tricks")), ["2c"])
    assert "You pass. (Your only move.)" in screens[1]


def test_a_big_table_and_a_long_menu_are_cut_until_asked_for(run):
    short, full, *_ = run(f"{RACE} --players 12", ["table"])
    assert "(Seats left out: 8. Type table.)" in short
    assert full.count("Demon (") == 12
    hand = " ".join(rank + suit for rank in "23456" for suit in "cdhs")
    short, full, *_ = run(stored(leads(hand, "Ac Ad")), ["table"])
    assert "(Moves left out: 25. Type table.)" in short
    assert "50) Lead" in full


# Choosing a move


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("1", "centre As"),
        (" 2) ", "column 2h 3"),
        ("CENTER as", "centre As"),
        ("центр Тп", "centre As"),
        ("As", "centre As"),
        ("2h 3", "column 2h 3"),
        ("2h to the 4th column", "column 2h 3"),
        ("двойку червей в колонку", "column 2h 3"),
        ("/turn", "turn"),
        ("", "turn"),
    ],
)
def test_ways_to_choose_a_move(run, line, move):
    run(RACE, [line, "save g.json"])
    assert load("g.json").history[4] == (0, Move(move))


def test_an_illegal_move_in_the_menus_words_gets_the_rules_reason(run):
    assert "Qc cannot go on 2c" in run(RACE, ["qc to column 0"])[1]


def test_a_card_with_two_moves_is_not_guessed(run):
    screens = run(RACE, ["As", "Ad"])
    assert "Which one? 1) Ad to the centre; 2) Ad to the 1st column" in screens[2]


def test_the_lotterys_menu_goes_up_to_the_ace(run):
    command = stored(leads("Ac Ad Kh 2c 2s", "3c 4h 5h"))
    screen = run(command, ["5", "save g.json"])[0]
    menu = ["2c", "2s", "Kh", "Ac", "Ad", "2c 2s", "Ac Ad"]
    assert re.findall(r"\d\) Lead (\w\w(?: \w\w)?)", screen) == menu
    assert load("g.json").history[0] == (0, Move("lead Ad"))


def test_a_bare_number_is_a_stake_and_stakes_have_no_menu(run):
    lines = ["2", "2", "0", "-1", "9" * 5000, "1000", "save g.json"]
    screens = run(f"{LOTTERY} --seat 1 -o ante=1000", lines)
    assert "first prize: 1-1000." in screens[0]
    assert "second prize: 1, 3-1000." in screens[1]
    assert "1)" not in screens[0] + screens[1]
    assert "all four must differ" in screens[2]
    assert "A stake is from 1 to 1000 chips, not 0." in screens[3]
    assert "-1 is not a stake." in screens[4]
    assert "... is not a stake." in screens[5]
    assert [str(move) for _, move in load("g.json").history] == ["stake 2", "stake 1000"]


@pytest.mark.parametrize(
    ("line", "english", "russian"),
    [
        ("9", "numbers go from 1 to 3", "номера идут от 1 до 3"),
        ("0", "There is no move 0", "Хода 0 нет"),
        ("centre 2c", "No centre pile is waiting for 2c", "нет стопки, на которую подходит 2♣"),
        ("Qc", "No centre pile is waiting for Qc", "нет стопки, на которую подходит Д♣"),
        ("centre 2x", "a card is a rank", "«centre 2x» не разобрать карту"),
        ("в центр 2с", "No centre pile is waiting for 2c", "на которую подходит 2♣"),
        ("в центр 2ж", "a card is a rank", "«в центр 2ж» не разобрать карту"),
        ("1h", "'1h' is not a card", "«1h» — не карта"),
        ("column Qc", "a card and a column number", "нужны карта и колонка"),
        ("turn 3", "'turn' takes no card", "не нужны ни карта, ни число"),
        ("lead As", "not a move of this game", "В этой игре нет хода"),
        ("stop", "Only the host", "только ведущий"),
        ("colum 2h 3", "did you mean 'column'?", "Может быть, «column»?"),
        ("савет", "Type help", "Может быть, «совет»?"),
        ("hnit", 'Did you mean "hint"?', "команда «помощь»"),
        ("\x1b[2Jxyzzy", r"'\u{1b}[2Jxyzzy' is not", r"«\u{1b}[2Jxyzzy» — не"),
    ],
)
def test_a_mistake_gets_its_reason_and_another_try(run, line, english, russian):
    for language, reason in zip(LANGUAGES, [english, russian], strict=True):
        screens = run(f"{RACE} --language {language}", [line, "1", f"save {language}.json"])
        assert reason in flat(screens[1])
        assert load(f"{language}.json").history[4] == (0, Move("centre As"))


PIECES = [
    "centre",
    "column",
    "lead",
    "stake",
    "в",
    "2h",
    "Дч",
    "10",
    "²",
    "-",
    ",",
    " ",
    "{0}",
    "\0",
]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_line_is_a_move_or_a_mistake_told_in_russian(line):
    for game, seat in (race({}, {}), 0), (CardLottery(seed=1), 1), (leads("2h 2c", "3h 3c"), 0):
        try:
            outcome = reading.read_move(line, game, seat, Catalogue("ru"))
        except reading.Mistake as mistake:
            outcome = str(mistake)
        assert isinstance(outcome, Move) or CYRILLIC.search(outcome)


def test_a_hint_names_a_menu_item_and_changes_nothing(run):
    screens = run(RACE, ["hint", "help", "save g.json"])
    assert re.search(r"Hint: (\d\) .*)", screens[1])[1] in screens[0]
    assert "column 8s 2" in flat(screens[2])
    assert load("g.json").move_count == 4


# Undo


def test_undo_returns_to_each_earlier_decision(run):
    screens = run(RACE, ["1", "wait", "", "", *["undo"] * 5])
    tables = [screen.partition("--- ")[2] for screen in screens]
    assert len(set(tables[:5])) == 5
    assert tables[5:9] == tables[3::-1]
    assert "no decision to take back" in screens[9]


def test_undo_tells_of_a_free_look_only_after_one(run):
    assert "free look" in run(RACE, ["turn", "undo"])[2]
    assert "free look" not in run(f"{LOTTERY} --seat 1", ["5", "undo"])[2]
    assert "free look" in run(stored(leads("2c 9d 8h 9h", "3c 4h 5h")), ["2c", "undo"])[2]
    # The bot takes, so the only card that shows is the person's own.
    undone = run(stored(leads("2c 9d 8h", "4h 5h")), ["2c", "undo"])[2]
    assert "Back at your previous decision." in undone
    assert "free look" not in undone


# Secrets


@pytest.mark.parametrize("variant", ["beating", "tricks"])
def test_no_card_is_printed_before_the_seat_has_seen_it(run, variant):
    known = []

    def lines():
        for line in first_moves(200):
            yield "save g.json"
            game = load("g.json")
            seen = [game.view(2).to_dict(), *(event.to_dict() for event in game.events(2))]
            known.extend([set(CARD.findall(json.dumps(seen)))] * 3)
            yield from ["table", line]

    screens = run(f"{LOTTERY} --seat 2 -o rounds=2 -o variant={variant}", lines())
    assert len(known[0]) == 3
    for screen, cards in zip(screens[:-1], known, strict=True):
        assert set(CARD.findall(screen)) <= cards


@pytest.mark.parametrize("command", [RACE, LOTTERY])
def test_the_screen_is_the_same_when_hidden_cards_are_dealt_anew(run, command):
    run(command, [*first_moves(10), "save g.json"])
    game, outputs, deals = load("g.json"), [], set()
    for seed in range(2):
        sample = game.sample(0, seed=seed)
        deals.add(sample.to_json())
        sample.metadata = dict(game.metadata)
        outputs.append(run(f"{stored(sample)} --step", ["hint", "table", "out", "quit", "no"]))
    assert len(deals) == 2
    assert outputs[0] == outputs[1]
