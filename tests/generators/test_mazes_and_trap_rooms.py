from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tiltmaze_tui.analysis.fairness.check_level import check_level
from tiltmaze_tui.analysis.naive_walk import naive_walk_succeeds
from tiltmaze_tui.generators.generate import generate_pack
from tiltmaze_tui.generators.mazes import STYLES, generate_maze, measure
from tiltmaze_tui.generators.trap_rooms import generate_room
from tiltmaze_tui.storage.levels.pack_toml import pack_toml
from tiltmaze_tui.storage.levels.packs import parse_pack


@given(st.integers(5, 30), st.integers(5, 30), st.integers(), st.sampled_from(list(STYLES)))
def test_every_maze_can_be_finished_needs_a_detour_and_has_choices(columns, rows, seed, difficulty):
    grid = generate_maze(columns, rows, seed, difficulty)
    found = measure(grid)
    assert (grid.width, grid.height, set("".join(grid.rows))) == (columns, rows, set("SE#O."))
    assert found.detour >= 2 and found.wrong_turns >= 2


def test_harder_mazes_have_longer_routes_and_more_wrong_turns():
    surveys = [[measure(generate_maze(21, 15, seed, difficulty)) for seed in range(40)] for difficulty in STYLES]
    for figure in ("steps", "wrong_turns"):
        easy, normal, hard = (mean(getattr(found, figure) for found in some) for some in surveys)
        assert easy < normal < hard


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", STYLES)
@pytest.mark.parametrize("size", [(5, 5), (12, 8), (16, 18), (5, 18)], ids=str)
def test_every_room_passes_check_and_punishes_heedlessness(size, difficulty):
    level = generate_room(*size, 1, difficulty)
    assert level.traps and check_level("traps", level).problems == [] and not naive_walk_succeeds(level)


def test_a_generated_pack_reads_back_as_itself():
    for pack in (generate_pack(kind, 1, "easy") for kind in ("maze", "traps", "puzzle")):
        assert parse_pack(pack_toml(pack), "") == pack and pack.failures == "count"
