"""The shipped dailies."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import pytest

import tiltmaze_tui as tilt
from tests.kit import SHIPPED_ROOMS, tiltmaze
from tiltmaze_tui.analysis.redundant_parts import redundant_parts
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.engine.turning import WAYS_TO_TURN, layout_of, turned
from tiltmaze_tui.generators.puzzles.grading import GRADES, WEEK
from tiltmaze_tui.storage.levels.dailies import FIRST_DAILY, daily_pack, every_daily
from tiltmaze_tui.storage.levels.packs import recorded_routes

DAILIES = every_daily()
WEEKS = [DAILIES[monday : monday + 7] for monday in range(0, len(DAILIES), 7)]
GRADE_OF_THE_DAY = [GRADES[name] for name, days in WEEK.items() for _ in range(days)]


def par_of(level):
    return len(recorded_routes()[level.version])


def test_there_is_a_year_of_them_and_no_two_are_alike_or_like_a_campaign_room():
    layouts = set(map(layout_of, DAILIES))
    assert len(layouts) == len(DAILIES) == 7 * len(WEEKS) >= 364
    assert layouts.isdisjoint(map(layout_of, SHIPPED_ROOMS))


def test_a_room_is_alike_to_itself_however_it_is_turned():
    ways = [turned(DAILIES[6], way) for way in range(WAYS_TO_TURN)]
    assert len({level.version for level in ways}) == WAYS_TO_TURN and len(set(map(layout_of, ways))) == 1


def test_a_week_has_seven_tricks_and_no_trick_keeps_to_a_weekday():
    assert all(len({trick for level in week for trick in level.uses}) >= 7 for week in WEEKS)
    for weekday in range(7):
        tricks = Counter(trick for week in WEEKS for trick in week[weekday].uses)
        assert max(tricks.values()) <= len(WEEKS) // 2 and len(tricks) >= 10


def test_par_rises_through_the_week_and_a_weekend_needs_two_tricks():
    for week in WEEKS:
        for level, grade in zip(week, GRADE_OF_THE_DAY, strict=True):
            assert par_of(level) in grade.par and len(level.uses) == 1 + grade.has_a_catch


@pytest.mark.slow
@pytest.mark.parametrize("weekday", range(7))
def test_each_passes_check_with_its_tricks_has_no_needless_part_and_has_its_par_when_turned(weekday):
    for number, level in enumerate(DAILIES[weekday::7]):
        assert tilt.check(Pack("", (level,))) == [], level.name
        assert list(redundant_parts(level, par_of(level))) == [], level.name
        assert len(tilt.solve(Pack("", (turned(level, 1 + number % 7),)))) == par_of(level), level.name


def test_the_list_begins_on_21_december_2026_and_comes_round_turned():
    first, again = (daily_pack(date(2026, 12, 21) + timedelta(days)).levels[0] for days in (0, len(DAILIES)))
    assert first == replace(DAILIES[0], name="Monday's puzzle") and again.name == first.name
    assert again.version != first.version and layout_of(again) == layout_of(first)


def test_an_earlier_date_is_refused_with_the_first_one_named():
    refused = tiltmaze("daily", "--date", FIRST_DAILY - timedelta(1))
    assert refused.returncode == 2 and "the first is that of Monday 21 December 2026" in refused.stderr
