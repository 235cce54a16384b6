"""Records as they are written, and as people edit them."""

import json

import pytest

import cardrules
from cardrules import CardLottery, LoadError, RacingDemon
from playing import HAND_SET, played
from strategies import GameSpec

RECORD = """\
[Format "2"]
[Rules "1"]
[Game "racing-demon"]
[Players "2"]
[Options "penalty=2 column_moves=none"]
[Seed "7"]
[Metadata {"names":["\\u0410\\u043d\\u044f","Bob"]}]

1: ready
0: ready
0: turn
host: shift
host: stop
# end: stopped; scores: [-26, -26]
"""


def recorded_game():
    game = RacingDemon(2, seed=7, penalty=2, column_moves="none")
    game.metadata = {"names": ["Аня", "Bob"]}
    for seat, move in [(1, "Готов"), (0, "READY"), (0, " turn ")]:
        game.play(seat, move)
    game.shift()
    game.stop()
    return game


def test_a_record_is_a_few_headers_and_a_move_a_line():
    assert recorded_game().to_record() == RECORD


def test_a_record_typed_by_hand_is_written_back_in_the_one_form():
    typed = """
        # Пятница. Seat 1 [Bob] was quick: see below
        [seed 7]   # any order, and the versions may be left out
        [GAME “Racing Demon”]
        [ Players '2' ]
        [Options "Column_Moves = None, penalty=2"]
        [Metadata { "names": ["Аня", "Bob"] } ]
        1 : Готов!
        0:READY#no space
        0:\tturn

        Host: сдвиг
        HOST : Stop"""
    assert cardrules.from_record(typed).to_record() == RECORD


@pytest.mark.parametrize("word", ["none", "None", "null"])
def test_an_option_may_be_none(word):
    record = f"[Game card-lottery]\n[Players 2]\n[Seed 0]\n[Options rounds={word} pairs=False]"
    assert cardrules.from_record(record) == CardLottery(2, seed=0, pairs=False)


AS_EDITORS_LEAVE_IT = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "doubled cr": lambda text: text.replace("\n", "\r\r\n"),
    "bom in text": lambda text: "\ufeff" + text,
    "utf-8": lambda text: bytearray(text.encode()),
    "utf-8 with bom": lambda text: text.encode("utf-8-sig"),
    "notepad": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 without bom": lambda text: text.encode("utf-16-le"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n \t\n"),
    "indented": lambda text: text.replace("\n", " \t\n\t "),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").replace("\n", "\u202f\n"),
    "fenced": lambda text: f"```text\r\n{text}```\n",
    "no last newline": str.rstrip,
}


def each_start():
    kind, position, options = HAND_SET[2]
    from_decks = GameSpec(RacingDemon, 2, {"penalty": 2, "refill": "any"}).engine()
    starts = [CardLottery(seed=1), from_decks, kind.from_position(position, seed=0, **options)]
    for game in starts:
        game.metadata = {"names": ["Аня"]}
        yield played(game, 0, 40)


@pytest.mark.parametrize("change", AS_EDITORS_LEAVE_IT)
@pytest.mark.parametrize("form", ["record", "save"])
def test_a_file_reads_the_same_as_any_editor_leaves_it(form, change):
    for game in each_start():
        if form == "record":
            read, text = cardrules.from_record, game.to_record()
        else:
            save = json.loads(game.to_json())
            read, text = cardrules.from_json, json.dumps(save, indent=1, ensure_ascii=False) + "\n"
        assert read(AS_EDITORS_LEAVE_IT[change](text)).to_json() == game.to_json()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("line", "text", "message"),
    [
        (1, '[Format "3"]', "record format version 3 is newer"),
        (2, '[Rules "3"]', "rules version 3 is newer"),
        (3, '[Game "chess"]', "the game is 'chess'"),
        (4, '[Players "two"]', "players must be a whole number"),
        (4, '[Players "256"]', "players must be from 1 to 255"),
        (4, '[Player "2"]', "did you mean 'players'"),
        (4, '[Players "2"', "must end with ']'"),
        (4, 'Players "2"', "a header stands in brackets"),
        (5, '[Options "penalty"]', "name=value"),
        (5, '[Options "penalty=101"]', "penalty must be a whole number from 0 to 100"),
        (5, '[Options "penalty=1 penalty=2"]', "given twice"),
        (6, '[Seed "-1"]', "seed must be a whole number"),
        (6, '[Deck "2h 3h"]', "this one has 2 cards"),
        (6, '[Position {"end": "out"}]', "impossible position"),
        (7, '[Seed "8"]', "given twice"),
        (7, "[Position {}]", "only one of"),
        (7, "[Metadata [1]]", "metadata must be a JSON object"),
        (10, "ready", "not of the form 'seat: move'"),
        (10, "Ann: ready", "must start with a seat number or 'host'"),
        (10, "2: ready", "seat must be from 0 to 1, not 2"),
        (10, "1: ready", r"move 2, '1: ready', is refused \(already_ready\)"),
        (11, "0: trun", "did you mean 'turn'"),
        (11, "0: centre Тs", "ambiguous"),
        (11, "0: stop", "host_only"),
        (11, "host: turn", "the host can only stop or shift"),
        (14, "0: turn", "game_over"),
        (14, '[Game "racing-demon"]', "a record holds one game"),
    ],
)
def test_a_bad_line_is_reported_with_its_number_and_the_reason(line, text, message, newline):
    lines = RECORD.splitlines()
    lines[line - 1] = text
    with pytest.raises(LoadError, match=f"^line {line}: .*{message}") as raised:
        cardrules.from_record(newline.join(lines))
    assert raised.value.line == line


@pytest.mark.parametrize("header", ["Game", "Players", "Seed"])
def test_a_missing_header_is_named(header):
    with pytest.raises(LoadError, match=rf"the record has no \[{header}\]"):
        cardrules.from_record(RECORD.replace(f"[{header}", "#"))


@pytest.mark.parametrize("read", [cardrules.from_record, cardrules.from_json])
def test_an_empty_file_is_called_so(read):
    for nothing in ("", " \r\n", "".encode("utf-16")):
        with pytest.raises(LoadError, match="the file is empty"):
            read(nothing)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("title", ["Партия", "Партия «Демон»", "Ура🎉"])
@pytest.mark.parametrize("form", ["record", "json"])
def test_wide_text_that_starts_with_russian_needs_a_byte_order_mark(form, title, encoding):
    game, read = CardLottery(seed=1), getattr(cardrules, f"from_{form}")
    text = f"{title}\n```\n{getattr(game, f'to_{form}')()}\n```\n"
    assert read(f"\ufeff{text}".encode(encoding)) == game
    with pytest.raises(LoadError, match=r"UTF-16 .*byte-order mark: save the file as UTF-8"):
        read(text.encode(encoding))


def test_another_encoding_is_refused_with_the_cure():
    with pytest.raises(LoadError, match=r"^line 11: .*save the file as UTF-8") as raised:
        cardrules.from_record(RECORD.replace("turn", "листать").encode("cp1251"))
    assert raised.value.line == 11
