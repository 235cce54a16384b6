"""Tables and matches do what the first release did, but for the changes that CHANGELOG.md lists.

Never record these again to pass.
"""

import json
from pathlib import Path

import pytest

from comparing import assert_holds
from transcripts import Stage, read

FOLDER = Path(__file__).parents[1] / "fixtures" / "v1-transcripts"
SCENES = sorted(path.name.partition(".")[0] for path in FOLDER.iterdir())


def facts(value):
    """Without the sentences, which may improve, and what only version 1 of a save had."""
    if isinstance(value, list):
        return list(map(facts, value))
    if not isinstance(value, dict):
        return value
    return {key: facts(part) for key, part in value.items() if key not in ("message", "version")}


def time_of(name, *arguments):
    if name in ("save", "restart"):
        return arguments[0] if arguments else None
    return arguments[2] if name == "receive" else arguments[-1]


def has_changed(stage, call, result):
    """Whether this release is meant to answer a table's call otherwise than the recording does."""
    state = json.loads(stage.subject.to_json(brief=True))["state"]
    now, mail = time_of(*call), (result or {}).get("mail", [])
    events = [event for _, message in mail for event in message.get("events", [])]
    statuses = [message for _, message in mail if message["type"] == "status"]
    missed = [number for number, seat in enumerate(state["seats"]) if seat["has_missed_moves"]]
    people = [number for number, seat in enumerate(state["seats"]) if seat["played_by"] == "person"]
    to_centre = [event for event in events if event.get("move", "").startswith("centre")]
    is_bot_playing = any(event["seat"] not in people for event in to_centre)
    is_timing_out = any(s["seats"][n]["played_by"] == "away" for s in statuses for n in people)
    clock = state["clock"]["now"] + max((now or 0) * 1e6 - state["clock"]["host"], 0)
    is_card_new = any(clock - card["at"] < 500_000 for card in state["new_centre_cards"])
    return (
        # A clock that goes back by seconds is taken for another machine's.
        (call[0] != "restart" and now is not None and now * 1e6 < state["clock"]["host"] - 1e6)
        # The table makes a move where it stopped the game.
        or (call[0] != "stop" and any(event.get("move") == "stop" for event in events))
        # A seat that comes back is sent a snapshot.
        or any(status["seats"][n]["played_by"] != "bot" for status in statuses for n in missed)
        # A bot takes time to notice a card.
        or (is_card_new and (is_bot_playing or is_timing_out))
    )


def follow(stage, lines, is_table):
    """Makes the calls up to the first whose answer is meant to differ, and returns how many."""
    for count, line in enumerate(lines):
        if is_table and has_changed(stage, line["call"], line["result"]):
            return count
        assert_holds(facts(stage.call(*line["call"])), facts(line["result"]))
    return len(lines)


@pytest.mark.parametrize("as_text", [False, True])
@pytest.mark.parametrize("scene", SCENES)
def test_the_opening_and_every_save_go_on_as_they_did(scene, as_text):
    opening, *lines = read(FOLDER / f"{scene}.jsonl.xz")
    is_table = "table" in opening
    # They were recorded when a table had no window by default.
    window = opening.get("table", {}).get("window", 0)
    stage, followed = Stage(opening, as_text=as_text, window=window), 0
    saves = [at for at, line in enumerate(lines) if line["call"] == ["save"]]
    for start, end in zip([0, *saves], [*saves, len(lines)], strict=True):
        if start:
            settings = {"as_text": as_text} if is_table else {}
            stage.subject = stage.subject.from_json(json.dumps(lines[start]["result"]), **settings)
        followed += follow(stage, lines[start : end + 1], is_table)
    assert followed > 200
