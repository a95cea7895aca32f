"""Hints in puzzles, and the ways back from a lost position."""

import json

import pytest

from tests.kit import OLD_PACK, OLD_PUZZLES, PUZZLES, obey, playlist_of, room, stored, tiltmaze
from tiltmaze_tui.analysis.hint_routes import HintRoutes
from tiltmaze_tui.analysis.solver import solve
from tiltmaze_tui.engine.inputs import STEPS, Input
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.rooms.simulation import play_turn, start
from tiltmaze_tui.game.sessions.hints import MoveHint, room_hint
from tiltmaze_tui.storage.levels.dailies import every_daily
from tiltmaze_tui.storage.levels.pack_toml import pack_toml
from tiltmaze_tui.storage.levels.packs import recorded_routes
from tiltmaze_tui.storage.runs.record_json import verified
from tiltmaze_tui.view.ghosts import still_to_reach
from tiltmaze_tui.view.snapshot import view_of


@pytest.mark.slow
@pytest.mark.parametrize("level", [*PUZZLES, *every_daily()[::4]], ids=lambda level: level.name)
def test_the_quickest_way_to_do_what_the_second_hint_says_brings_the_finish_nearer(level):
    """From every position of the best route, where the ball is at rest."""
    state, route = start(Room.of(level)), recorded_routes()[level.version]
    routes = HintRoutes(state.room)
    for done, key in enumerate(route):
        hint, left = room_hint(1, state, route[done:]), len(route) - done
        if not isinstance(hint, MoveHint):
            reached = quickest_to(state, hint)
            onward = [] if reached.status == "completed" else routes.route(reached)
            assert onward is not None and len(onward) < left, (done, "".join(route), hint.ghosts[-1].place)
        state = play_turn(state, key)


def is_done(stop, before, view):
    if stop.what == "hole":
        return view.ground.at(stop.place) != "O"
    things = [view.thing(id) for id in stop.what.links] or [view.thing(stop.what.id)]
    return view.warnings or any(thing is None or thing != before.thing(thing.id) for thing in things)


def quickest_to(state, hint):
    queue, seen = [state], {(state.world, state.ball.cell)}
    for now in queue:
        view, stops = view_of(now), getattr(hint, "on_the_way", ())
        if not still_to_reach(hint.ghosts, view) and all(is_done(stop, view_of(state), view) for stop in stops):
            return now
        for after in (play_turn(now, key) for key in (*STEPS, Input.WAIT) if now.status == "playing"):
            if after.status != "dead" and (after.world, after.ball.cell) not in seen:
                seen.add((after.world, after.ball.cell))
                queue.append(after)
    raise AssertionError("the ghosts cannot be reached")


def test_the_second_hint_does_not_pass_over_a_trigger_that_comes_first(new_game):
    rockfall = {"kind": "rockfall", "at": [1, 5], "trigger": [1, 1]}
    level = room("..S.O.E ####### .*....#", rockfall, gate=[{"at": [1, 6], "plates": [3, 5]}], jumps=0)
    assert "On the way, press trigger A" in obey(new_game(playlist_of(level)), "hint", "hint")


@pytest.mark.parametrize("front", ["screen", "plain"])
def test_the_second_hint_is_a_position_whose_ghosts_stay_until_it_is_reached(new_game, front):
    game = new_game("puzzles", 4, front=front)
    assert obey(game, "hint").startswith(f"The idea: {PUZZLES[3].idea}") and game.ghosts == ()
    said, ghosts, moves = obey(game, "hint"), game.ghosts, 0
    told = [f"R{row}C{column}" in said for (row, column), _ in ghosts]
    assert len(ghosts) >= 2 and (all(told) if front == "plain" else "onto their ghosts" in said and not any(told))
    while game.ghosts and (moves := moves + 1) < 20:
        game.obey(solve("traps", PUZZLES[3])[moves - 1].word)
    assert 3 <= moves < 20 and all(ghost.is_reached_in(game.view()) for ghost in ghosts)
    assert obey(game, "hint").startswith("Hint: ")


def test_an_idea_that_is_carried_out_is_not_given(new_game):
    said = obey(new_game("puzzles", 4), "up", "right", "down", "right", "left", "hint")
    assert said.startswith("Hint: ")


def test_a_room_with_no_idea_gives_its_trick_and_one_with_no_intro_its_rules(new_game):
    game = new_game(playlist_of(room("S$.O.E", uses=["puck-plugs"], jumps=0)))
    assert "A puck slides with a tilt until something stops it." in game.said.text
    assert obey(game, "hint").startswith("The idea: A piece that rolls into a hole fills it. A puck must plug a hole.")


def test_a_hint_that_gives_nothing_is_not_help(new_game):
    assert obey(game := new_game(OLD_PACK, 8), "down", "hint").startswith("No way to the finish remains.")
    assert stored(game)[0]["conditions"]["assists"] == []


@pytest.mark.parametrize(
    ("front", "command", "moves"), [("plain", "undo", 1), ("pipe", "undo", 3), ("pipe", "rewind", 1)]
)
def test_one_key_goes_back_to_the_last_position_that_could_be_finished(new_game, front, command, moves):
    game = new_game(playlist_of(room("S*..O.E ##O####", jumps=0)), front=front)
    assert "to go back to where there was one" in obey(game, "right", "down")
    obey(game, "right", "left", command)
    assert game.view().moves == moves and verified(stored(game)[0]).kept_moves == moves


def test_solve_gives_a_route_that_earns_three_stars(tmp_path):
    (path := tmp_path / "two.toml").write_text(pack_toml(Pack("Two", (OLD_PUZZLES[14], OLD_PUZZLES[19]))))
    levels, printed = json.loads(tiltmaze("solve", path, "--json").stdout)["levels"], tiltmaze("solve", path).stdout
    moves = [[sum(word != "wait" for word in level[key]) for key in ("route", "par_route")] for level in levels]
    assert moves == [[23, 21], [19, 18]] and all(", ".join(level["par_route"]) in printed for level in levels)
