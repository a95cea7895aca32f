"""The second pack of puzzles, and the hints."""

import json
from itertools import groupby

import pytest

from tests.kit import MORE_PUZZLES, PUZZLES, obey, playlist_of, room, stored, tiltmaze
from tests.simulated_players import moves_to_find, shuffler_clears
from tiltmaze_tui.analysis.fairness.check_level import check_level
from tiltmaze_tui.analysis.redundant_parts import redundant_parts
from tiltmaze_tui.analysis.solver import solve
from tiltmaze_tui.analysis.tricks import tricks_along
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.rooms.simulation import play_turn, start
from tiltmaze_tui.game.levels.par import par
from tiltmaze_tui.storage.levels.pack_toml import pack_toml
from tiltmaze_tui.storage.levels.packs import recorded_routes
from tiltmaze_tui.storage.runs.record_json import verified
from tiltmaze_tui.view.snapshot import view_of

ROOMS_TO_SOLVE = [level for level in MORE_PUZZLES if not level.intro]


def test_each_piece_is_taught_by_a_tiny_room_and_thirty_more_have_a_trick_each():
    worlds = [list(levels) for _, levels in groupby(MORE_PUZZLES, lambda level: level.world)]
    for (first, *_), kind in zip(worlds, ("bubble", "puck", "ramp"), strict=True):
        assert first.pieces_of(kind) and len(first.intro.split()) <= 12 and par("traps", first) <= 8
    assert len(ROOMS_TO_SOLVE) == len(MORE_PUZZLES) - 3 >= 30
    assert len({level.uses for level in MORE_PUZZLES}) == len({level.idea for level in MORE_PUZZLES}) == 36
    tricks = [trick for level in MORE_PUZZLES for trick in level.uses]
    assert len(set(tricks)) == len(tricks)
    assert len({level.name for level in (*PUZZLES, *MORE_PUZZLES)}) == len(PUZZLES) + 36
    for level in MORE_PUZZLES:
        assert level.grid.width <= 8 and level.grid.height <= 6 and len(Room.of(level).loose) <= 3
        assert not set(level.name.lower().split()) & set("-".join(level.uses).split("-"))


def eventful_turns(level):
    """Those in which a gate or a hole changes, one thing stops another, or the room's trick is played."""
    state, route = start(Room.of(level)), recorded_routes()[level.version]
    for turn, (key, tricks) in enumerate(zip(route, tricks_along(state, route), strict=True), 1):
        before, state = view_of(state).ground, play_turn(state, key)
        if view_of(state).ground != before or any("-stops-" in trick or trick in level.uses for trick in tricks):
            yield turn


def test_no_room_begins_or_ends_with_a_walk():
    for level in ROOMS_TO_SOLVE:
        turns = list(eventful_turns(level))
        assert turns[0] <= 8 and par("traps", level) - turns[-1] <= 8, level.name


@pytest.mark.slow
def test_shuffling_clears_at_most_a_quarter_and_each_world_is_ordered_by_how_hard_it_is_to_find():
    assert 4 * sum(any(shuffler_clears(level, seed) for seed in range(5)) for level in MORE_PUZZLES) <= 36
    assert sum(shuffler_clears(level, 0) for level in PUZZLES[:12]) > 6
    for _, levels in groupby(ROOMS_TO_SOLVE, lambda level: level.world):
        efforts = list(map(moves_to_find, levels))
        assert efforts == sorted(efforts)


@pytest.mark.slow
@pytest.mark.parametrize("level", ROOMS_TO_SOLVE, ids=lambda level: level.name)
def test_every_part_is_needed(level):
    assert list(redundant_parts(level, par("traps", level))) == []


def test_a_trick_that_can_be_skipped_is_found():
    level = room("S.... %..*E", uses=["marble-stops-bubble"], jumps=0)
    assert [problem.rule for problem in check_level("traps", level).problems] == ["uses"]


def test_both_packs_are_on_one_map(new_game):
    obey(game := new_game("puzzles-2"), "puzzles")
    assert len(game.pages.top.choices) == len(PUZZLES) + len(MORE_PUZZLES) and game.pages.cursor == len(PUZZLES)


@pytest.mark.parametrize("front", ["screen", "plain"])
def test_the_second_hint_is_a_position_whose_ghosts_stay_until_it_is_reached(new_game, front):
    game = new_game("puzzles-2", 4, front=front)
    assert obey(game, "hint").startswith(f"The idea: {MORE_PUZZLES[3].idea}") and game.ghosts == ()
    said, ghosts, moves = obey(game, "hint"), game.ghosts, 0
    told = [f"row {row}, column {column}" in said for (row, column), _ in ghosts]
    assert len(ghosts) >= 2 and (all(told) if front == "plain" else "onto their ghosts" in said and not any(told))
    while game.ghosts and (moves := moves + 1) < 20:
        game.obey(solve("traps", MORE_PUZZLES[3])[moves - 1].word)
    assert 3 <= moves < 20 and all(ghost.is_reached_in(game.view()) for ghost in ghosts)
    assert obey(game, "hint").startswith("Hint: ")


def test_an_idea_that_is_carried_out_is_not_given(new_game):
    said = obey(new_game("puzzles", 4), "up", "right", "down", "right", "left", "hint")
    assert said.startswith("Aim for the finish, row 3, column 5.")


def test_a_room_with_no_idea_gives_its_trick_and_one_with_no_intro_its_rules(new_game):
    game = new_game(playlist_of(room("S$.O.E", uses=["puck-plugs"], jumps=0)))
    assert "A puck slides with a tilt until something stops it." in game.said.text
    assert obey(game, "hint").startswith("The idea: A puck must plug a hole.")


def test_a_hint_that_gives_nothing_is_not_help(new_game):
    assert obey(game := new_game("puzzles", 8), "down", "hint").startswith("No way to the finish remains.")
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
    (path := tmp_path / "two.toml").write_text(pack_toml(Pack("Two", (PUZZLES[14], PUZZLES[19]))))
    levels, printed = json.loads(tiltmaze("solve", path, "--json").stdout)["levels"], tiltmaze("solve", path).stdout
    moves = [[sum(word != "wait" for word in level[key]) for key in ("route", "par_route")] for level in levels]
    assert moves == [[23, 21], [19, 18]] and all(", ".join(level["par_route"]) in printed for level in levels)
