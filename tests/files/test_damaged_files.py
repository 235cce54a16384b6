"""A file that is cut short, edited or too large gives a valid game or a short, clear error."""

import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import LoadError, RacingDemon, _native
from playing import HAND_SET, played, varied_games
from profiles import scaled_examples

HEADERS = "[Game racing-demon]\n[Players 1]\n[Seed 0]\n"
SAVE = RacingDemon(1, seed=0).to_json()


@cache
def files():
    hand_set = [kind.from_position(setup, seed=0, **options) for kind, setup, options in HAND_SET]
    games = [*(played(game, 0, 8) for game in hand_set[1:]), *varied_games()[2:4]]
    games[0].metadata = {"names": ["Аня", "Bob"]}
    saves = [(cardrules.from_json, game.to_json()) for game in games]
    return saves + [(cardrules.from_record, game.to_record()) for game in games]


def read_or_refuse(read, text):
    try:
        game = read(text)
    except LoadError as error:
        message = str(error)
    else:
        game.check_invariants()
        assert (
            cardrules.from_json(game.to_json()) == cardrules.from_record(game.to_record()) == game
        )
        played(game.copy(), 0, 10).check_invariants()
        return game
    assert 0 < len(message) < 2100
    assert not re.search("[\x00-\x1f\x7f-\x9f\u2028-\u202e]", message)
    return None


def test_a_save_cut_anywhere_is_refused():
    _, save = files()[0]
    for end in range(1, len(save)):
        with pytest.raises(LoadError, match="the save is cut short"):
            cardrules.from_json(save[:end])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_record_cut_anywhere_is_refused_or_is_the_game_so_far(encoding):
    whole = varied_games()[3]
    data = whole.to_record().encode(encoding)
    for end in range(400):
        game = read_or_refuse(cardrules.from_record, data[:end])
        assert game is None or game.history == whole.history[: game.move_count]


WORDS = ["0", "1", "3", "255", "256", "-1", "1e400", "9" * 30, "null", "true", "2h", "Ks", "host"]
WORDS += ["stop", "shift", "out", "stake", "over", "follow", "tricks", "[]", "{}", '"', "#", "\n"]


@scaled_examples(3)
@given(st.data())
def test_an_edited_file_is_refused_or_valid(data):
    read, text = data.draw(st.sampled_from(files()))
    tokens = re.findall(r"\w+|\W", text)
    words = [index for index, token in enumerate(tokens) if token.isalnum()]
    for _ in range(data.draw(st.integers(1, 2))):
        index = data.draw(st.sampled_from(words) | st.integers(0, len(tokens) - 1))
        tokens[index] = data.draw(st.sampled_from(WORDS) | st.sampled_from(tokens) | st.text())
    read_or_refuse(read, "".join(tokens))


@given(st.binary() | st.text(st.characters(exclude_categories=())))
def test_noise_is_refused(noise):
    assert read_or_refuse(cardrules.from_json, noise) is None
    assert read_or_refuse(cardrules.from_record, noise) is None


def test_text_echoed_from_any_place_in_a_file_is_short_and_inert():
    for read, text, hostile in [
        (*files()[0], r"\u001b[2J\u202e" + "x" * 5000),
        (*files()[6], "\x1b[2J\u202e" + "x" * 5000),
    ]:
        for word in dict.fromkeys(re.findall(r"\w+", text)):
            read_or_refuse(read, text.replace(word, hostile, 1))
    with pytest.raises(LoadError, match=r"'\\u\{1b\}\[2Jx{36}\.\.\.' is not a move"):
        cardrules.from_record(HEADERS + "0: \x1b[2J" + "x" * 5000)


def test_a_million_moves_load():
    game = cardrules.from_record(HEADERS + "0: ready\n" + "0: turn\n" * 999_999)
    assert game.move_count == 1_000_000
    assert cardrules.from_json(game.to_json()).view(0) == game.view(0)


@pytest.mark.parametrize("read", [cardrules.from_json, cardrules.from_record])
def test_a_file_over_the_limit_is_refused(read):
    with pytest.raises(LoadError, match="over the limit of 256 MiB"):
        read(bytes(_native.MAX_FILE_BYTES + 1))


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (lambda: "[" * 64 + "]" * 64, "nested deeper than the limit of 64"),
        (lambda: '{"a":' * 100_000 + "0" + "}" * 100_000, "nested deeper than the limit of 64"),
        (lambda: '"' + "x" * 2**20 + '"', "over the limit of 1 MiB"),
        (lambda: "[" + "0," * 2**20 + "0]", "over the limit of 1048576 values"),
    ],
    ids=["deep", "very deep", "long", "many"],
)
def test_a_part_over_a_limit_is_refused(value, message):
    metadata = f'{{"a":{value()}}}'
    with pytest.raises(LoadError, match=message):
        cardrules.from_json(SAVE.replace('"metadata":{}', f'"metadata":{metadata}'))
    with pytest.raises(LoadError, match=f"line 4: .*{message}"):
        cardrules.from_record(f"{HEADERS}[Metadata {metadata}]")


def test_a_line_over_the_limit_is_refused():
    with pytest.raises(LoadError, match="line 4: the line is over the limit of 4 MiB"):
        cardrules.from_record(HEADERS + "0: " + "x" * 2**22)
