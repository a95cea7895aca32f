from datetime import date, timedelta
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kit import obey, stored
from tiltmaze_tui.play import daily
from tiltmaze_tui.play.courses import endless
from tiltmaze_tui.proofs.fair.verdict import check_level
from tiltmaze_tui.proofs.heedless import heedless_walk_succeeds
from tiltmaze_tui.proofs.solver import solve
from tiltmaze_tui.storage.levels.pack_writing import pack_toml
from tiltmaze_tui.storage.levels.packs import parse_pack
from tiltmaze_tui.storage.runs.archive import Archive
from tiltmaze_tui.storage.runs.exchange import import_documents
from tiltmaze_tui.workshop.fair_rooms import generate_room
from tiltmaze_tui.workshop.version_1 import series
from tiltmaze_tui.workshop.version_1.mazes import STYLES, generate_maze, survey


@given(st.integers(5, 30), st.integers(5, 30), st.integers(), st.sampled_from(list(STYLES)))
def test_every_maze_can_be_finished_needs_a_detour_and_has_choices(columns, rows, seed, difficulty):
    grid = generate_maze(columns, rows, seed, difficulty)
    found = survey(grid)
    assert (grid.width, grid.height, set("".join(grid.rows))) == (columns, rows, set("SE#O."))
    assert found.detour >= 2 and found.wrong_turns >= 2


def test_harder_mazes_have_longer_routes_and_more_wrong_turns():
    surveys = [[survey(generate_maze(21, 15, seed, difficulty)) for seed in range(40)] for difficulty in STYLES]
    for figure in ("steps", "wrong_turns"):
        easy, normal, hard = (mean(getattr(found, figure) for found in some) for some in surveys)
        assert easy < normal < hard


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", STYLES)
@pytest.mark.parametrize("size", [(5, 5), (12, 8), (16, 18), (5, 18)], ids=str)
def test_every_room_passes_check_and_punishes_heedlessness(size, difficulty):
    level = generate_room(*size, 1, difficulty)
    assert level.traps and check_level("traps", level).problems == [] and not heedless_walk_succeeds(level)


def test_a_generated_pack_reads_back_as_itself():
    for pack in (series.daily_maze(date(2026, 1, 1)), series.daily_room(date(2026, 1, 1))):
        assert parse_pack(pack_toml(pack), "") == pack and pack.failures == "count"


def finish(game):
    return obey(game, *(key.word for key in solve(game.view().game, game.session.run.state.level)), every_ms=1)


def test_endless_mazes_grow_and_are_taken_up_again(new_game):
    game, sizes = new_game(endless(7)), []
    for _ in range(4):
        sizes.append(game.view().ground.width * game.view().ground.height)
        finish(game)
    obey(game, "left")
    game.close()
    assert sizes == sorted(set(sizes)) and (game.card().number, game.card().score) == (5, 800)
    again = new_game(None)
    assert again.card().score == 800
    finish(again)
    assert again.session.run.state.level == endless(7, 6).level


def test_the_daily_is_a_maze_then_a_room_with_a_streak_and_a_line_to_paste(new_game, clock, tmp_path):
    streaks = []
    for day in (0, 1, 3):
        clock.now = day * 86_400_000
        today = clock.utc().date()
        game = new_game(front="pipe")
        game.open(daily.todays_course(game.around.archive, today))
        finish(game)
        game.around.archive.saver.flush()
        assert (
            daily.todays_course(game.around.archive, today).level == game.session.run.state.level
            and game.view().game == "traps"
        )
        finish(game)
        streaks.append([daily.streak(game.around.archive, today + timedelta(later)) for later in range(3)])
    assert streaks == [[1, 1, 0], [2, 2, 0], [1, 1, 0]]
    line = game.pages.top.blocks[-1].text
    assert line.startswith("tiltmaze 2026-03-04: maze ") and line.endswith("0 deaths, turns); streak 1")
    import_documents(elsewhere := Archive(tmp_path / "elsewhere"), stored(game))
    assert daily.result_line(elsewhere, today) == line
