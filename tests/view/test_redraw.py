"""The board draws only the cells that may have changed, so none that did may be left out."""

from itertools import pairwise

import pytest

from tests.kit import SHIPPED_ROOMS, states_of
from tiltmaze_tui.engine.rooms.simulation import turn
from tiltmaze_tui.storage.levels.packs import recorded_routes
from tiltmaze_tui.view.art.letters.room_cells import changed_places, room_sprite
from tiltmaze_tui.view.snapshot import view_of
from tiltmaze_tui.view.window_size import Size


@pytest.mark.parametrize("level", SHIPPED_ROOMS, ids=lambda level: level.name)
def test_a_cell_that_is_not_unsettled_is_drawn_as_before(level):
    inputs = [byte for key in recorded_routes()[level.version] for byte in turn(key)]
    views = [view_of(state) for state in list(states_of(level, inputs))[::7]]
    places = {(row + 1, column + 1) for row in range(level.grid.height) for column in range(level.grid.width)}
    drawn = [{place: room_sprite(view, place, Size(5, 2)) for place in places} for view in views]
    for (before, old), (after, new) in pairwise(zip(views, drawn, strict=True)):
        if before.ground == after.ground:
            assert {place for place in places if old[place] != new[place]} <= changed_places(before, after) < places
