import json
from statistics import median

import pytest

from tests.kit import ROOT, tiltmaze
from tiltmaze_tui.analysis.greedy_bot import greedy_bot_clears
from tiltmaze_tui.analysis.redundant_parts import redundant_parts
from tiltmaze_tui.analysis.room_search import RoomSearch
from tiltmaze_tui.analysis.solver import moves_in, par_route
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.generators.series import pack_at
from tiltmaze_tui.generators.v2 import bitboard
from tiltmaze_tui.generators.v2.puzzles import RECIPES, generate_puzzle, random_puzzle
from tiltmaze_tui.storage.levels.packs import parse_pack

GOLDEN = json.loads((ROOT / "tests/golden/generator-2.json").read_text())


def test_without_a_trap_a_sketch_and_the_engine_agree_on_par():
    stream, solved = SeededRandom("sketches"), 0
    for _ in range(150):
        drawn = random_puzzle(RECIPES["easy"]._replace(columns=5, rows=4, tools=0), stream)
        route = par_route("traps", bitboard.level_of(drawn, ""))
        assert bitboard.solve(drawn, 10**6).par == moves_in(route or [])
        solved += bool(route)
    assert solved > 50


@pytest.mark.slow
def test_the_command_prints_a_pack_of_format_2_that_passes_check(tmp_path):
    printed = tiltmaze("generate", "--puzzle", "--seed", 0, "--difficulty", "easy").stdout
    assert "\nformat = 2\n" in printed and parse_pack(printed, "").levels[0].version == GOLDEN["easy"][0]
    (tmp_path / "p.toml").write_text(printed)
    assert tiltmaze("check", tmp_path / "p.toml").returncode == 0
    assert tiltmaze("generate", "--puzzle", "--traps").returncode == 2


@pytest.mark.parametrize(
    "seeds", [pytest.param(10, marks=pytest.mark.slow), pytest.param(30, marks=pytest.mark.more_seeds)]
)
@pytest.mark.parametrize(("difficulty", "least"), [("easy", 10), ("normal", 18), ("hard", 26)])
def test_seeds_give_the_rooms_that_they_always_gave_and_those_take_thought(difficulty, least, seeds):
    levels = [generate_puzzle(seed, difficulty) for seed in range(seeds)]
    assert [level.version for level in levels] == GOLDEN[difficulty][:seeds]
    pars = [moves_in(par_route("traps", level)) for level in levels]
    assert median(pars) >= least and all(level.places_of("marble") and level.pieces_of("gate") for level in levels)
    assert {trap.kind for level in levels for trap in level.traps} >= {"rockfall"}
    for level, par in zip(levels, pars, strict=True):
        assert list(redundant_parts(level, par)) == [] and not greedy_bot_clears(RoomSearch(Room(level)))


@pytest.mark.slow
@pytest.mark.parametrize("source", GOLDEN["series"])
def test_a_date_and_an_endless_seed_give_the_puzzle_that_they_always_gave(source):
    assert pack_at(source).levels[0].version == GOLDEN["series"][source]
