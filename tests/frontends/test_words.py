"""Events, refusals and moves in both languages."""

import json
import re
from functools import cache
from importlib.resources import files

import pytest

from cardrules import (
    CardLottery,
    IllegalMove,
    Move,
    MoveKind,
    RacingDemon,
    RefusalCode,
    SetupError,
    describe,
)
from cardrules.events import ChipsPaid, Ended, PrizeCalled, PrizeLaid
from playing import varied_games, viewers
from rig_deck import ROUND, STAKES, in_turn, lottery

NAMES = {"en": ["Ann", "Bob", "Cat", "Dan"], "ru": ["Аня", "Боря", "Вера", "Гена"]}
languages = pytest.mark.parametrize("language", NAMES)
FACTS = {"seat": 0, "winner": 1, "waiting_for": 2, "against": "Qs", "move": "column 8s 2"}


def check(text, language):
    """No gap, no missing value, no unnamed seat, and no word of the other language."""
    assert not re.search(
        r"[{}_\n]|  |\bnone\b(?! has)|(?:st|nd|rd|th) player|-й игрок| [.,]|\.\.", text
    ), text
    assert text == text.strip() != ""
    assert text.isascii() if language == "en" else not re.search("[A-Za-z]", text), text


@cache
def every_event():
    return {event for game in varied_games() for s in viewers(game) for event in game.events(s)}


@languages
def test_every_event_is_a_sentence(language):
    for event in every_event():
        text = event.describe(language, NAMES[language])
        check(text, language)
        if getattr(event, "seat", None) is not None and event.type != "beaten":
            assert NAMES[language][event.seat] in text


@languages
@pytest.mark.parametrize("code", RefusalCode)
def test_every_refusal_is_a_sentence(code, language):
    for limit in (0, 1, 2):
        refusal = IllegalMove("", {**FACTS, "code": code, "limit": limit})
        text = refusal.describe(language, NAMES[language])
        check(text, language)
        assert text.endswith(".")


@languages
def test_every_refusal_of_a_table_is_a_sentence(language):
    schema = json.loads(files("cardrules").joinpath("schema.json").read_text("utf-8"))
    codes = schema["$defs"]["RefusedMessage"]["properties"]["code"]["anyOf"][0]["enum"]
    assert {"too_early", "suspended"} < set(codes)
    told = [
        describe({"type": "refused", "code": code, "message": f"{n}.", "refusal": None}, language)
        for n, code in enumerate([*codes, "wrong_phase", "stale", "of_a_later_release"])
    ]
    assert len(set(told)) == len(told)
    for text in told:
        check(text, language)


@languages
def test_no_number_that_counts_from_0_is_shown_bare(language):
    """Such a number is set to 176 wherever it may be, and must come out as the 177th."""

    def renumbered(value, name=""):
        if isinstance(value, dict):
            return {key: renumbered(part, key) for key, part in value.items()}
        if isinstance(value, list):
            return [renumbered(item, name) for item in value]
        if name == "move":
            return re.sub(r"^((?:centre|column) \w+) \d+", r"\1 176", value)
        counted = "seat winner waiting_for winners to_move lookers slot column index"
        return 176 if name in counted.split() and value is not None else value

    refusals = [{**FACTS, "code": str(code), "limit": 2} for code in RefusalCode]
    refusals = [facts for facts in refusals if not re.match("stake|pot", facts["code"])]
    for subject in [*refusals, *(event.to_dict() for event in every_event())]:
        text = describe(renumbered(subject), language)
        assert not re.search(r"176|177(?!th |-[а-я]{1,2} )", text), text


@pytest.mark.parametrize(
    "ordinal", ["1st", "2nd", "3rd", "4th", "11th", "12th", "13th", "21st", "102nd", "111th"]
)
def test_english_ordinals(ordinal):
    move = Move("column", ["8s"], int(ordinal[:-2]) - 1)
    assert move.describe() == f"8s to the {ordinal} column"


def test_only_its_holder_hears_that_a_called_card_was_set_aside():
    matches = 0
    for seed in range(20):
        game = CardLottery(3, seed=seed)
        while game.phase in ("stake", "deal", "reveal"):
            before = {seat: game.view(seat) for seat in viewers(game)}
            game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
            for seat, view in before.items():
                events = game.events(seat, since=view.move_count)
                assert view.after(events) == game.view(seat)
                for called in (event for event in events if isinstance(event, PrizeCalled)):
                    is_match = called.card in view.set_aside
                    matches += is_match
                    assert called.set_aside_by == (seat if is_match else None)
                    assert ("pays nothing" in called.describe()) == is_match
                    assert ("у вас отложена" in called.describe("ru")) == is_match
    assert matches > 10


def test_a_refusal_with_details_of_a_later_release_has_the_tables_sentence():
    refused = {"type": "refused", "code": "asleep", "message": "No.", "refusal": {"code": "asleep"}}
    assert describe(refused) == "No."


@pytest.mark.parametrize("extra", [{"code": "x", "text": "y"}, {"move": "turn"}, {"game": "x"}])
def test_an_added_field_does_not_change_what_a_dict_is_taken_for(extra):
    game = CardLottery(3, seed=1)
    game.play(1, "stake 1")
    for subject in (game.view(0), game.events(0)[1]):
        assert describe(extra | subject.to_dict()) == subject.describe()


@languages
def test_every_move_has_its_own_label(language):
    moves = {move for game in varied_games() for _, move in game.history}
    assert {move.kind for move in moves} == set(MoveKind)
    labels = {move.describe(language) for move in moves}
    assert len(labels) == len(moves)
    for label in labels:
        check(label, language)


def test_str_is_the_english_sentence_with_seats_by_ordinal():
    game = CardLottery(seed=0)
    refusal = game.why_illegal(2, "stake 5")
    assert str(refusal) == refusal.describe() == "2nd player is to move, not 3rd player."
    assert refusal.describe("ru", NAMES["ru"]) == "Сейчас ходит Боря, а не Вера."
    game.play(1, "stake 5")
    assert list(map(str, game.events())) == [
        "2nd player stakes 5 chips.",
        "The 1st prize gets 5 chips from the pot.",
    ]
    assert Move("lead Th Tc").describe("ru") == "Зайти с 10♣ 10♥"


@pytest.mark.parametrize(
    ("chips", "english", "russian"),
    [(1, "chip", "фишку"), (3, "chips", "фишки"), (11, "chips", "фишек"), (21, "chips", "фишку")],
)
def test_counts_take_their_plural(chips, english, russian):
    game = CardLottery(seed=0)
    game.play(1, f"stake {chips}")
    (paid,) = [event for event in game.events() if isinstance(event, ChipsPaid)]
    assert f" {chips} {english} " in paid.describe("en")
    assert paid.describe("ru").endswith(f" {chips} {russian}.")


@pytest.mark.parametrize(
    ("players", "english", "russian"),
    [
        (1, "A wins.", "Побеждает A."),
        (2, "A and B share the win.", "Победу делят A и B."),
        (3, "A, B and C share the win.", "Победу делят A, B и C."),
        (20, "K, L and 8 more share the win.", "K, L и ещё 8."),
    ],
)
def test_names_are_listed_as_people_list_them(players, english, russian):
    game, names = RacingDemon(players, seed=0), list("ABCDEFGHIJKLMNOPQRST")
    game.stop()
    (ended,) = [event for event in game.events() if isinstance(event, Ended)]
    assert ended.describe("en", names).endswith(english)
    assert ended.describe("ru", names).endswith(russian)


def test_a_sentence_tells_only_the_cards_that_its_viewer_saw():
    game = lottery(["Kc 2c 3c", "2d 3d 4d"], prizes="Kc Kd Kh Ks 9s")
    in_turn(game, *STAKES, *ROUND)

    def told(seat):
        return [str(e) for e in game.events(seat) if e.type == "dealt" or isinstance(e, PrizeLaid)]

    laid = "A new prize goes face down in the 1st slot."
    assert told(0) == ["2nd player is dealt 3 cards.", "1st player is dealt 2c 3c Kc.", laid]
    assert told(1)[1:] == ["1st player is dealt 3 cards.", f"{laid} You may look: it is 9s."]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Ann"], "2nd player"),
        (["Ann", " "], "2nd player"),
        (("Ann", "{ $seat }"), "{ $seat }"),
        (["Ann", "B\x1b[2J\n\u202e"], r"B\u{1b}[2J\n\u{202e}"),
    ],
)
def test_names_are_only_text_and_may_be_missing(names, shown):
    refusal = CardLottery(seed=0).why_illegal(0, "deal")
    assert refusal.describe(names=names) == f"{shown} is to move, not Ann."


def test_bad_languages_and_names_are_refused():
    game = CardLottery(seed=0)
    game.play(1, "stake 1")
    view, event, refusal = game.view(), game.events()[0], game.why_illegal(0, "deal")
    for tell in (view.to_text, view.to_svg, event.describe, refusal.describe):
        with pytest.raises(SetupError, match="language must be 'en' or 'ru', not 'fr'"):
            tell("fr")
        for names in ("Ann", {0: "Ann"}, [1]):
            with pytest.raises(TypeError, match="name"):
                tell("en", names)
    with pytest.raises(SetupError, match="language must be"):
        Move("turn").describe("")
