"""Tables and matches do just what the first release did. Never record these again to pass."""

import json
import re
from pathlib import Path

import pytest

from comparing import assert_holds
from transcripts import SCENES, Stage, read

FOLDER = Path(__file__).parents[1] / "fixtures" / "v1-transcripts"


def nth(index):
    return f"{int(index) + 1}{ {0: 'st', 1: 'nd', 2: 'rd'}.get(int(index), 'th') }"


def reworded(value):
    """The first release's sentences numbered seats and columns from 0, and named no chips."""
    if isinstance(value, list):
        return list(map(reworded, value))
    if not isinstance(value, dict):
        return value
    value = {key: reworded(part) for key, part in value.items()}
    if isinstance(text := value.get("message"), str):
        text = re.sub(r"Seat (\d+)", lambda found: f"{nth(found[1])} player", text)
        text = re.sub(r"column (\d+)", lambda found: f"the {nth(found[1])} column", text)
        value["message"] = text.replace('"Stake 3"', '"Stake 3 chips"')
    return value


def follow(stage, lines):
    for line in lines:
        # A table that was loaded repeats the refusals in its save as they were worded then.
        assert_holds(reworded(stage.call(*line["call"])), reworded(line["result"]))


@pytest.mark.parametrize("scene", SCENES)
def test_every_call_returns_what_it_did(scene):
    opening, *lines = read(FOLDER / f"{scene}.jsonl.xz")
    follow(Stage(opening), lines)


@pytest.mark.parametrize("scene", [scene for scene in SCENES if "table" in SCENES[scene][0]])
def test_the_same_messages_come_as_text(scene):
    opening, *lines = read(FOLDER / f"{scene}.jsonl.xz")
    follow(Stage(opening, as_text=True), lines)


@pytest.mark.parametrize("scene", SCENES)
def test_every_save_goes_on_as_it_did(scene):
    opening, *lines = read(FOLDER / f"{scene}.jsonl.xz")
    stage = Stage(opening)
    saves = [at for at, line in enumerate(lines) if line["call"] == ["save"]]
    assert len(saves) > 1
    for at in saves:
        stage.subject = stage.subject.from_json(json.dumps(lines[at]["result"]))
        follow(stage, lines[at : at + 60])
