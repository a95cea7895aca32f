from tests.kit import room
from tiltmaze_tui.engine.inputs import Input
from tiltmaze_tui.engine.level import MAZE_RULES, Pack
from tiltmaze_tui.engine.timeline import accepts, advance, begin


def test_a_new_move_after_an_undo_leaves_nothing_to_redo():
    timeline = begin(MAZE_RULES, Pack("", (room("S.. ..E"),)), practice=True)
    for key in "r<":
        timeline = advance(timeline, Input(key))[0]
    assert accepts(timeline, Input.REDO)
    assert not accepts(advance(timeline, Input.DOWN)[0], Input.REDO)
