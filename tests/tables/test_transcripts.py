"""Tables and matches do just what the first release did. Never record these again to pass."""

import json
from pathlib import Path

import pytest

from comparing import assert_holds
from transcripts import SCENES, Stage, read

FOLDER = Path(__file__).parents[1] / "fixtures" / "v1-transcripts"


def follow(stage, lines):
    for line in lines:
        assert_holds(stage.call(*line["call"]), line["result"])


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
