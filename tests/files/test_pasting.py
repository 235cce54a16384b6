"""Records and saves in the middle of a message."""

import json
import re
import time

import pytest

import cardrules
from cardrules import LoadError, Match, RacingDemon, Table, _native

HEADERS = '[Options "penalty=2"]\n[Game "racing-demon"]\n[Players "2"]\n[Seed "7"]\n'
MOVES = ["0: ready", "1: ready", "1: turn", "host: shift"]
RECORD = HEADERS + "\n" + "".join(f"{move}\n" for move in MOVES)
GAME = cardrules.from_record(RECORD)
BREAKS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"


def reads(text):
    return cardrules.from_record(text) == _native.from_either(text) == GAME


WORDS = [
    "Bug report: turn fails",
    "Game of Friday night",
    "Game 3",
    "Games we played",
    "Players were Ann and Bob.",
    "Seed 7 crashes the game",
    "Rules question",
    "Options are the usual ones",
    "Deck looks wrong",
    "Formatting is off, sorry",
    "Here's the record (see the [Seed] header):",
    "With penalty=2 the score is wrong",
    "Turn fails after a shift",
    "Host of the evening: Ann",
    "[BUG] turn fails",
    "[Game] turn fails",
    "[12:30] Ann: look at this",
    "[a link](https://example.com/?game=1)",
    "https://example.com/?game=1",
    "{draft} a title",
    "2024-05-01",
    "12:30, Friday",
    "2 players, 1 bug",
    "1. Start the server",
    "=====",
    "---",
    "**Steps**",
    "Subject: Re: a race",
    "Ошибка: не листается колода",
    "Партия 5 🙂",
]


@pytest.mark.parametrize("words", WORDS)
def test_words_above_the_headers_or_round_a_fence_are_passed_over(words):
    assert reads(f"{words}\n{RECORD}")
    assert reads(f"{words}\n\n```\n{RECORD}```\n\n{words}\n")
    with pytest.raises(LoadError, match=r"^line 10: "):
        cardrules.from_record(RECORD + words)


LOOKALIKES = [
    *('Options "penalty=3"', 'Options "penalty=3"]', '(Options "penalty=3")', "Options: columns 3"),
    *('{Options "penalty=3"}', 'Optoins "penalty=3"', '[Optoins "penalty=3"]', "penalty=3"),
    *('[Options "penalty=3"', '[Options] "penalty=3"', r'\[Rules "2"\]', 'Here: [Rules "2"]'),
    *("Rules 2", "Seed: 8", "seed = 8", "Game: card-lottery", "Game card-lottery", "Deck Ah 2h"),
    *('Metadata {"a": 1}', '[Event "Friday"]', '[Rules "2"] and so on', '- [Format "2"]'),
    *("0: ready", "0 ready", "0; ready", "O: ready", "0: redy", "0 redy", "ready", "Ann: ready"),
    *("Seat 0: ready", "1. 0: ready", "1. ready", "host stop", "hots: stop", "0 - центр 2ч"),
    *("Option columns 3", 'Opts "penalty=3"', "O: redy", "hots: stpo"),
    *("`0: ready`", "- 0: ready", "0: turn # again"),
]


@pytest.mark.parametrize("line", LOOKALIKES)
def test_what_may_be_a_header_or_a_move_is_never_passed_over(line):
    with pytest.raises(LoadError) as above:
        cardrules.from_record(f"A title\n{line}\n{RECORD}")
    with pytest.raises(LoadError) as below:
        cardrules.from_record(f"```\n{RECORD}```\n{line}")
    assert (above.value.line, below.value.line) == (2, 12)


def test_words_among_the_moves_are_called_words():
    with pytest.raises(LoadError, match=r"^line 10: .* is not a header.*put # before it"):
        cardrules.from_record(RECORD + "Bug report: turn fails")


FENCES = [
    "\n\n```\n{}\n```\n\n",
    "Look:\n```text\n{}\n```\nThanks!",
    "Look:\r\n  ~~~~ json\r\n{}\r\n  ~~~~\r\n",
    "```{}```",
    "```\n{}``` \nThanks!",
    "Look: ```\n{}\n```",
    "```\nValueError: no\n```\nand then\n```\n{}\n```\nIt gives\n```\nline 9: refused\n```",
    "A title\n{}",
]


@pytest.mark.parametrize("fence", FENCES)
def test_any_fence_round_a_record_or_a_save(fence):
    assert reads(fence.format(RECORD.strip()))
    assert reads(fence.format(RECORD + "# the end"))
    game = GAME.copy()
    game.metadata = {"note": "```"}
    assert _native.from_either(fence.format(game.to_json())).metadata == game.metadata
    for subject in (game, Match(RacingDemon, 3), Table(game, 0)):
        for save in (subject.to_json(), json.dumps(json.loads(subject.to_json()), indent=1)):
            assert type(subject).from_json(fence.format(save)).to_json() == subject.to_json()


def test_a_comment_that_ends_in_backticks_ends_nothing():
    assert reads("```\n" + RECORD.replace("0: ready", "0: ready # ```") + "```")


def test_a_second_game_is_not_dropped():
    with pytest.raises(LoadError, match="one game"):
        cardrules.from_record(f"```\n{RECORD}```\n" * 2)
    with pytest.raises(LoadError, match="more than one save"):
        cardrules.from_json(f"```\n{GAME.to_json()}\n```\n" * 2)


def test_a_fault_in_a_pasted_save_has_its_line():
    for save in (GAME.to_json().replace("ready", "redy"), GAME.to_json()[:-9] + "?"):
        with pytest.raises(LoadError, match=r"^line 4: "):
            cardrules.from_json(f"Look:\n\n```\n{save}```")


@pytest.mark.parametrize(("sound", "typed"), [('"],', '",],'), ("null}", "null,\n}")])
def test_a_trailing_comma_is_named(sound, typed):
    with pytest.raises(LoadError, match="a comma stands before a closing bracket"):
        cardrules.from_json(typed.join(GAME.to_json().rsplit(sound, 1)))


def test_a_quoted_record():
    quoted = "Ann wrote:\n" + re.sub("(?m)^", "> ", RECORD.strip())
    assert reads(quoted)
    with pytest.raises(LoadError, match=r"^line 11: only a part of the record is quoted"):
        cardrules.from_record(quoted + "\n0: turn")


def numbered(form, numbers):
    return HEADERS + "\n".join(map(form.format, numbers, MOVES))


@pytest.mark.parametrize(
    "form", ["{}. {}", "{}.{}", "{}) {}", "({}) {}", "{:4}\t{}", "{:02}: {}", "- {1}", "• {1}"]
)
@pytest.mark.parametrize("numbers", [(1, 2, 3, 4), (0, 1, 2, 3), (1, 1, 1, 1)])
def test_moves_may_be_numbered(form, numbers):
    assert reads(numbered(form, numbers))


@pytest.mark.parametrize("numbers", [(1, 2, 4, 5), (1, 2, 2, 3), (1, 2, 1, 2), (1, 2, 10**30, 4)])
def test_a_gap_in_the_numbers_is_refused(numbers):
    with pytest.raises(LoadError, match=r"^line 7: this move should be number 3"):
        cardrules.from_record(numbered("{}. {}", numbers))


@pytest.mark.parametrize("sign", ["=", ":", ": ", " = ", "：", " : "])
def test_a_header_may_have_a_sign_after_its_name(sign):
    text = '[Metadata {"a": 1}]\n' + RECORD
    signed = re.sub(r"(?m)^(\[\w+) ", rf"\1{sign}", text)
    assert cardrules.from_record(signed).to_json() == cardrules.from_record(text).to_json()


@pytest.mark.parametrize("end", BREAKS)
def test_every_line_break_ends_a_line(end):
    assert reads(f"A title\n{RECORD}".replace("\n", end))
    assert reads(RECORD.replace("\n", f' # a " remark{end}'))
    assert reads(f'[Metadata {{"a": "]"}}] # "{end}{RECORD}')
    with pytest.raises(LoadError, match=r"^line 8: "):
        cardrules.from_record(RECORD.replace("turn", "trun").replace("\n", end))


@pytest.mark.parametrize("end", "\x85\u2028\u2029")
def test_a_line_break_in_metadata_is_kept(end):
    game = cardrules.from_record(f'[Metadata {{"a": ["\\"]{end}"],{end}"b": 1}}]{end}{RECORD}')
    assert (game, game.metadata) == (GAME, {"a": [f'"]{end}'], "b": 1})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"name": "left-pad"}', "this is not a record"),
        ("[1, 2, 3]", "this is not a record"),
        ("[tool]\nname = 1", "this is not a record"),
        ("seat,move\n", "this is not a record"),
        ("{ a { b } }", "this is not a record"),
        ("<html><body>Not found</body></html>", "this is not a record"),
        ("{\\rtf1\\ansi\n" + RECORD.replace("\n", "\\\n") + "}", "rich text"),
        (Match(RacingDemon, 1).to_json(), "the save of a match"),
        (Table(GAME, 0).to_json(), "the save of a table"),
        (f"Look:\n```\n{GAME.to_json()}\n```", "a JSON save"),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_of_another_kind_is_called_what_it_is(text, message):
    with pytest.raises(LoadError, match=message):
        cardrules.from_record(text)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("teams=[0,1] columns=3", {"teams": [0, 1], "columns": 3}),
        ("Teams = 0, 1, handicaps: (+2, −1)", {"teams": [0, 1], "handicaps": [2, -1]}),
        ("teams=[0];call-out=manual", {"teams": [0], "call_out": "manual"}),
    ],
)
def test_an_option_may_be_a_list(text, options):
    assert _native.read_options(text) == options


def test_a_list_in_a_header_reaches_the_options_own_check():
    with pytest.raises(LoadError, match=r"^line 1: penalty must be .*, not \[2,3\]"):
        cardrules.from_record(RECORD.replace("penalty=2", "penalty=[2, 3] columns=4"))


@pytest.mark.parametrize("piece", ["a\n", "\r", "[{\u2028", "[a ", "{\n", "> ", "```\n", "1 "])
def test_a_megabyte_of_anything_is_dealt_with_quickly(piece):
    started = time.process_time()
    for text in (piece * 500_000, piece * 500_000 + "\n[Seed 0]"):
        with pytest.raises(LoadError):
            _native.from_either(text)
    assert time.process_time() - started < 20
