"""The inputs of both games. Each is one ASCII byte in a record, so these values never change."""

from enum import StrEnum


class Input(StrEnum):
    UP = "u"
    DOWN = "d"
    LEFT = "l"
    RIGHT = "r"
    JUMP_UP = "U"
    JUMP_DOWN = "D"
    JUMP_LEFT = "L"
    JUMP_RIGHT = "R"
    WAIT = "."
    NOTHING = "_"
    HINT = "?"
    UNDO = "<"
    REDO = ">"

    @property
    def word(self) -> str:
        """The command as a player types it, such as "jump up"."""
        return self.name.lower().replace("_", " ")


Route = list[Input]

STEPS = (Input.UP, Input.DOWN, Input.LEFT, Input.RIGHT)
OPPOSITE = {Input.UP: Input.DOWN, Input.DOWN: Input.UP, Input.LEFT: Input.RIGHT, Input.RIGHT: Input.LEFT}
JUMPS = (Input.JUMP_UP, Input.JUMP_DOWN, Input.JUMP_LEFT, Input.JUMP_RIGHT)
MOVES = STEPS + JUMPS
BY_WORD = {key.word: key for key in (*MOVES, Input.WAIT)}

# Rows and columns to the next cell, which for a jump is the cell jumped over.
HEADING = dict(zip(MOVES, ((-1, 0), (1, 0), (0, -1), (0, 1)) * 2, strict=True))
