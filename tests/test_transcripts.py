"""The released rooms answer `play --json` as the first release did. Each line is a command and its object."""

import json

import pytest

from tests.kit import ROOT, contains, json_objects

GOLDEN = ROOT / "tests/golden"
TRANSCRIPTS = sorted((GOLDEN / "transcripts-1").iterdir())


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
@pytest.mark.slow
def test_a_room_plays_as_released(new_game, path):
    pack, number = path.stem.split("-")
    commands, released = zip(*map(json.loads, path.read_text().splitlines()), strict=True)
    today = json_objects(new_game(GOLDEN / f"{pack}-1.toml", int(number), front="json"), commands[1:])
    assert any(state["status"] == "dead" for state in released) and released[-1]["completed_levels"] == 1
    for line, (now, then) in enumerate(zip(today, released, strict=True), 1):
        assert contains(now, then) and ("map" in now) == ("map" in then), f"line {line}"


def test_every_released_room_has_a_transcript():
    assert len(TRANSCRIPTS) == 36 + 11
