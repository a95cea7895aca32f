"""What `rewind` and `stranded` say of a position is what a plain search finds."""

from itertools import product

import pytest

from tests.kit import json_objects, obey, playlist_of, room
from tiltmaze_tui.analysis import dead_ends
from tiltmaze_tui.engine.inputs import STEPS, Input
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.rooms.simulation import play_turn, start
from tiltmaze_tui.engine.seeded_random import SeededRandom

DART = {"kind": "dart", "at": [1, 8], "direction": "left", "trigger": [1, 6]}
RAMPS = [{"at": [1, 4], "direction": "right"}, {"at": [2, 5], "direction": "down"}]


class TooLarge(Exception):
    pass


def can_finish(state):
    """Through the engine alone. It meets every state, so what follows from a small room is small too."""
    stack, seen, found = [state], set(), False
    while stack:
        found |= (state := stack.pop()).status == "completed"
        if state.status == "playing" and (state.world, state.ball) not in seen:
            seen.add((state.world, state.ball))
            stack += [play_turn(state, key) for key in (*STEPS, Input.WAIT)]
        if len(seen) > 300:
            raise TooLarge
    return found


def cramped_room(stream):
    """With so little floor that a move is often fatal, at once or later."""
    cells = stream.shuffled(list(product((1, 2), range(1, 7))))
    letters = dict(zip(cells, "SE####*", strict=False))
    rows = ["".join(letters.get((row, column), ".") for column in range(1, 7)) for row in (1, 2)]
    wall, (trigger, target, *_) = list(cells[2]), map(list, cells[7:])
    dart = {"kind": "dart", "at": wall, "trigger": trigger, "direction": "left" if wall[1] > 3 else "right"}
    rock, crumble = {"kind": "rockfall", "at": target, "trigger": trigger}, {"kind": "crumble", "at": target}
    mine = {"kind": "mine", "at": target, "reach": 3}
    return room(" ".join(rows), *stream.shuffled([dart, rock, crumble, mine])[:2], jumps=0)


def test_rewind_goes_back_to_before_a_death_became_certain(new_game):
    game = new_game(playlist_of(room("E.S....#", DART, jumps=0)), front="pipe")
    assert obey(game, "right", "right", "right", "hint", "rewind").startswith("Undone, 1 turn.")
    assert game.view().ball == (1, 5)


@pytest.mark.slow
def test_rewind_stops_at_the_last_position_that_can_be_finished_in_random_rooms(new_game):
    stream, undone, doomed = SeededRandom("rewind"), [], 0
    for _ in range(300):
        level = cramped_room(stream)
        try:
            if not can_finish(start(Room(level))):
                continue
        except TooLarge:
            continue
        game = new_game(playlist_of(level), front="pipe")
        for _ in range(2 + stream.below(14)):
            if game.view().status == "playing":
                game.obey(stream.pick(STEPS).word)
        timeline = game.session.run.counter.timeline
        states = enumerate([timeline.state, *timeline.past])
        undos, expected = next((undos, state) for undos, state in states if can_finish(state))
        doomed += undos > 0 and timeline.state.status == "playing" and not game.room.stranded
        said = obey(game, "rewind")
        assert game.room.state is expected and ("can still be reached" in said) == (undos == 0)
        undone.append(undos)
    assert len(undone) > 50 and sum(undos > 1 for undos in undone) > 5 and doomed, (undone, doomed)


def test_rewind_claims_no_way_that_it_has_not_found(new_game, monkeypatch):
    monkeypatch.setattr(dead_ends, "_EFFORT_GOING_BACK", 1)
    assert "too many possibilities to tell" in obey(new_game("puzzles", 4, front="pipe"), "up", "rewind")


def test_a_lost_room_stays_stranded_through_undo_and_redo_and_when_it_is_taken_up(new_game):
    level = room(".O..S ##E#.", marbles=[[1, 3]], pucks=[[1, 1]], ramp=RAMPS)
    game = new_game(playlist_of(level), front="json", practice=True)
    lines = ["down", "up", "down", "up", "down", *["undo"] * 5, *["redo"] * 5]
    stranded = [state["stranded"] for state in json_objects(game, lines)]
    assert stranded == [False, *[True] * 9, False, *[True] * 5]
    obey(game := new_game(playlist_of(level)), "down")
    game.close()
    assert new_game(None).room.stranded
