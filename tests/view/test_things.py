"""A room's things and events, as `play --json` gives them."""

import pytest

from tests.kit import SHIPPED_ROOMS, TRIALS, json_objects, jumble, jumble_with_marbles, playlist_of, room, states_of
from tiltmaze_tui.engine.inputs import Input
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.view.events import EventKind
from tiltmaze_tui.view.snapshot import view_of
from tiltmaze_tui.view.tick_events import events_of


@pytest.fixture
def play(new_game):
    return lambda level, *lines: json_objects(new_game(playlist_of(level), front="json"), lines)


def things(state):
    return {thing["id"]: thing for thing in state["things"]}


def events(state):
    return [(event["kind"], event["thing"]) for event in state["events"]]


def test_a_boulder_from_its_trigger_to_its_hole(play):
    states = play(TRIALS["boulder"], "jump right", *["wait"] * 7)
    common = {"label": "a", "changes_in_ms": None, "state": "armed"}
    assert states[0]["things"] == [
        {"id": "boulder-1", "kind": "boulder", "cells": [[1, 7]], "links": [], "direction": "down", **common},
        {"id": "trigger-a", "kind": "trigger", "cells": [[3, 3]], "links": ["boulder-1"], "direction": None, **common},
    ]
    assert events(states[1]) == [("jumped", None), ("pressed", "trigger-a"), ("warned", "boulder-1")]
    boulders = [things(state).get("boulder-1") for state in states[1:]]
    assert [(b["state"], b["cells"][0][0], b["changes_in_ms"]) for b in boulders[:6]] == [
        *[("warning", 1, left) for left in (420, 220, 20)],
        *[("active", row, 20) for row in (2, 3, 4)],
    ]
    assert events(states[7]) == [("hole filled", "boulder-1"), ("gone", "boulder-1")]
    assert states[7]["things"] == states[8]["events"] == []


def test_the_guide_forgets_a_boulder_that_has_gone(new_game):
    game = new_game(playlist_of(TRIALS["boulder"]), front="json")
    before, *_, after = json_objects(game, ["traps", "jump right", *["wait"] * 7, "traps"])[1:]
    assert "At R1C7" in before["say"] and "oulder" not in after["say"]


def test_plates_and_a_timed_gate(play):
    level = room("S....E", gate=[{"at": [1, 4], "plates": [1, 2], "open_ms": 400}])
    states = play(level, "right", "left", "wait", "wait", "jump right", "right")
    assert [events(state)[bool(n != 2 and n != 3) :] for n, state in enumerate(states[1:5])] == [
        [("pressed", "plate-a1"), ("opened", "gate-1")],
        [("released", "plate-a1"), ("closing", "gate-1")],
        [],
        [("shut", "gate-1")],
    ]
    gates = [things(state)["gate-1"] for state in states[:5]]
    assert [(gate["state"], gate["changes_in_ms"]) for gate in gates] == [
        ("shut", None),
        ("open", None),
        ("open", 220),
        ("open", 20),
        ("shut", None),
    ]
    assert events(states[6]) == [("blocked", "gate-1")]


def test_the_plate_puzzle_shows_its_workings(new_game):
    (opening,) = json_objects(new_game("traps", 30, front="json"), [])
    plates = [(t["cells"], t["links"], t["label"], t["state"]) for t in opening["things"] if t["kind"] == "plate"]
    assert plates == [([cell], ["gate-1"], "b", "up") for cell in ([5, 3], [6, 11], [7, 7])]


def test_rubble_comes_and_goes_and_a_death_names_its_trap(play):
    level = room("S....#E", {"kind": "mine", "at": [1, 5]}, rubble=[1, 6])
    states = play(level, "jump right", "right", "wait", "wait", "wait")
    assert things(states[0])["rubble-1-6"]["cells"] == [[1, 6]] and "rubble-1-6" not in things(states[-1])
    assert events(states[-1]) == [("struck", "mine-1"), ("rubble cleared", "mine-1"), ("died", "mine-1")]


def test_stranded_and_error(play, new_game):
    states = play(room("S...E", {"kind": "rockfall", "at": [1, 4], "trigger": [1, 2]}), "right", "x", *["wait"] * 3)
    assert [state["stranded"] for state in states] == [False] * 5 + [True]
    assert [state.get("error") for state in states[1:4]] == [None, "Unknown command: x.", None]
    assert states[2]["events"] == [] != states[1]["events"]
    assert json_objects(new_game(front="json"), [""])[1]["error"] == "No command."


@pytest.mark.parametrize("batch", range(4))
@pytest.mark.slow
def test_things_agree_with_the_room_and_nothing_changes_without_an_event(batch):
    jumbles = [make(SeededRandom(batch, n)) for n in range(20) for make in (jumble, jumble_with_marbles)]
    for number, level in enumerate([*SHIPPED_ROOMS[batch::4], *jumbles]):
        stream = SeededRandom(batch, number)
        keys = "".join(stream.pick("rrdduulRDUL" + "_" * 25) for _ in range(220))
        states = states_of(level, keys)
        for before, key, after in zip(states, keys, states[1:], strict=False):
            if before.status != "playing":
                break
            old, new, happened = view_of(before), view_of(after), events_of(before, Input(key), after)
            ids = [thing.id for thing in new.things]
            assert len(set(ids)) == len(ids) and all(warning.thing in ids for warning in new.warnings)
            assert all(new.thing(link).label == thing.label for thing in new.things for link in thing.links)
            told = {cell for event in happened for cell in event.cells}
            rows = zip(old.ground.rows, new.ground.rows, strict=True)
            changed = {(r, c + 1) for r, (a, b) in enumerate(rows, 1) for c in range(len(a)) if a[c] != b[c]}
            rolled_from = {c for event in happened if event.thing for c in (old.thing(event.thing.id) or event).cells}
            assert changed | (set(new.hazards) - set(old.hazards)) <= told | rolled_from, level.name
            fresh = [w for w in new.warnings if w.age_ms == 0 and after.world.timers != before.world.timers]
            assert len(fresh) == sum(event.kind is EventKind.WARNED for event in happened)
            for thing in old.things:
                if thing.state == "warning" and thing.changes_in_ms is not None and thing.changes_in_ms > 20:
                    assert thing.id not in {hazard.thing.id for hazard in new.hazards.values()}
