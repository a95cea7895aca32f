"""The shape of the shipped puzzles: their worlds, their slope and their extras."""

import re
from itertools import groupby
from statistics import mean

import pytest

from tests.greedy_bot import greedy_bot_clears
from tests.kit import OLD_PUZZLES, OTHER_OLD_PUZZLES, PUZZLES, ROOT, room
from tests.simulated_players import mean_inputs_to_shuffle, positions
from tiltmaze_tui.analysis.fairness.check_level import check_level
from tiltmaze_tui.analysis.redundant_parts import redundant_parts
from tiltmaze_tui.analysis.room_search import RoomSearch
from tiltmaze_tui.analysis.tricks import needed_tricks
from tiltmaze_tui.engine.level import MATERIALS
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.game.levels.par import par
from tiltmaze_tui.storage.levels.packs import load_pack, recorded_routes
from tiltmaze_tui.view.window_size import SMALLEST_WINDOW, room_fits

WORLDS = [list(levels) for _, levels in groupby(PUZZLES, lambda level: level.world)]
MAIN_WAY = [level for level in PUZZLES if not level.extra]
EXTRAS = [level for level in PUZZLES if level.extra]
GENTLE = 11  # the most par


def test_eight_worlds_of_eight_rooms_and_two_extras_each_in_its_own_material():
    assert [[level.extra for level in world] for world in WORLDS] == [[False] * 8 + [True] * 2] * 8
    assert [{level.material for level in world} for world in WORLDS] == [{material} for material in MATERIALS]
    assert len({level.idea for level in PUZZLES} - {""}) == len({level.name for level in PUZZLES}) == len(PUZZLES)
    assert all(level.uses and room_fits(level.grid, SMALLEST_WINDOW) for level in PUZZLES)
    assert [level.version for level in PUZZLES[:4]] == [level.version for level in OLD_PUZZLES[:4]]


def test_a_world_opens_with_a_lesson_and_gentle_rooms_and_all_four_pieces_have_come_by_the_fourth():
    for world in WORLDS:
        assert world[0].intro and max(par("traps", level) for level in world[:3]) <= GENTLE < par("traps", world[7])
    assert max(par("traps", level) for level in MAIN_WAY) <= 26
    assert all(
        world[0].pieces_of(kind) for world, kind in zip(WORLDS, ("marble", "bubble", "puck", "ramp"), strict=False)
    )
    assert all(Room.of(WORLDS[-1][7]).level.pieces_of(kind) for kind in ("marble", "bubble", "puck", "ramp"))


def rules_needed(level):
    """One piece stands for any: what stops a marble stops a puck. A shut gate or a hole in the way is no new rule."""
    tricks = needed_tricks(Room.of(level), recorded_routes()[level.version])
    rules = {re.sub("marble|bubble|puck", "piece", trick) for trick in tricks}
    rules = {
        rule for rule in rules if not re.search("^(gate|hole)-stops|-(presses|passes)$|^ball-(bridges|props)", rule)
    }
    held = {"held gate" for gate in level.pieces_of("gate") if gate.option("open_ms") == 0}
    return rules | held | {trap.kind for trap in level.traps} | {piece.kind for piece in level.pieces}


@pytest.mark.slow
def test_each_rule_that_a_room_needs_was_first_needed_by_a_gentle_room_on_the_main_way():
    shown, unshown = set(), {}
    for level in PUZZLES:
        if par("traps", level) > GENTLE and (new := rules_needed(level) - shown):
            unshown[level.name] = new
        shown |= set() if level.extra else rules_needed(level)
    assert unshown == {}


@pytest.mark.slow
def test_each_world_rises_from_its_gentle_rooms():
    for world in WORLDS:
        gentle, later = ([len(positions(level)[1]) for level in some] for some in (world[:3], world[5:8]))
        assert max(gentle) <= 160 and mean(later) > mean(gentle), world[0].world


@pytest.mark.slow
def test_every_extra_is_small_and_resists_shuffling_longer_than_any_earlier_room_without_traps():
    earlier = [level for level in (*OLD_PUZZLES, *OTHER_OLD_PUZZLES) if not level.is_timed]
    hardest = max(map(mean_inputs_to_shuffle, earlier))
    for level in EXTRAS:
        assert level.grid.width * level.grid.height <= 30 and len(Room.of(level).loose) <= 3
        assert par("traps", level) <= 22 and mean_inputs_to_shuffle(level) > hardest, level.name


@pytest.mark.slow
@pytest.mark.parametrize(
    "level", [level for level in PUZZLES if level.name != "Downhill"], ids=lambda level: level.name
)
def test_without_any_piece_plate_or_trap_its_par_changes(level):
    """The lesson on ramps has one that only shows the right way."""
    assert list(redundant_parts(level, par("traps", level))) == []


def test_a_part_that_does_nothing_is_found_and_so_is_a_use_that_can_be_skipped():
    level = room("S.O.E #####  ..###", marbles=[[1, 2], [3, 1]], jumps=0, uses=["plug", "stay"])
    assert list(redundant_parts(level, 4)) == ["the marble at R3C1"]
    assert [problem.message for problem in check_level("traps", level).problems] == [
        "it can be finished without stay, which it says that it uses"
    ]
    level = room("S.... %..*E", uses=["marble-stops-bubble"], jumps=0)
    assert [problem.rule for problem in check_level("traps", level).problems] == ["uses"]


@pytest.mark.slow
def test_a_bot_that_only_heads_for_the_finish_clears_few_of_the_later_puzzles_and_most_trap_rooms():
    def cleared(levels, seed):
        return sum(greedy_bot_clears(RoomSearch(Room.of(level)), seed) for level in levels)

    later = [level for level in PUZZLES if par("traps", level) > GENTLE]
    assert max(cleared(later, seed) for seed in (100, 101, 102)) <= len(later) * 6 / 35
    assert cleared(load_pack("traps").levels, 100) > 18


def test_the_changelog_says_where_each_earlier_room_went():
    changelog, now = (ROOT / "CHANGELOG.md").read_text(), {level.version: n for n, level in enumerate(PUZZLES, 1)}
    for name, levels in (("puzzles", OLD_PUZZLES), ("puzzles-2", OTHER_OLD_PUZZLES)):
        (row,) = re.findall(rf"(?m)^\| `{name}` \| (.*) \|$", changelog)
        moved = {int(old): int(new) for old, new in re.findall(r"(\d+) is (\d+)", row)}
        assert moved == {n: now[level.version] for n, level in enumerate(levels, 1) if level.version in now}
