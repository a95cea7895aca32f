"""The keys that change the canvas."""

from functools import partial

from ...editor import edits
from ...editor.answers import Action
from ...editor.brushes import GROUNDS
from ...editor.canvas import Canvas
from ...engine.pieces import PIECES

_GROUND_KEYS = dict(zip("#.ose", GROUNDS, strict=True))
_RESIZING = {"up": ("bottom", -1), "down": ("bottom", 1), "left": ("right", -1), "right": ("right", 1)}
_WARNING_STEP_MS = 40


def canvas_actions(canvas: Canvas) -> dict[str, Action]:
    index = canvas.state.level_index
    brush_keys = {piece.brush_key: kind for kind, piece in PIECES.items() if piece.brush_key} | _GROUND_KEYS
    return {
        **{key: partial(canvas.paint, kind) for key, kind in brush_keys.items()},
        **{f"shift+{way}": partial(canvas.change_a_side, *change) for way, change in _RESIZING.items()},
        "a": partial(canvas.edit_part, edits.toggle_cell, canvas.cursor),
        "t": partial(canvas.edit_part, edits.toggle_switch, canvas.cursor),
        "d": partial(canvas.edit_part, edits.turn),
        "x": partial(canvas.edit_part, edits.remove_part),
        "+": partial(canvas.edit_part, edits.change_warning, _WARNING_STEP_MS),
        "-": partial(canvas.edit_part, edits.change_warning, -_WARNING_STEP_MS),
        "[": partial(canvas.open_level, index - 1),
        "]": partial(canvas.open_level, index + 1),
        "n": canvas.add_level,
        "X": partial(canvas.remove_level, index),
    }
