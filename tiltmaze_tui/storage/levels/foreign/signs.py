"""The signs of another program's maze, as the user says them."""

from typing import NamedTuple

from ....engine.grid import FINISH, FLOOR, HOLE, START, WALL
from ...text import InputError
from ..grid_lines import every_line, without_prose
from ..map_letters import map_signs

MEANINGS = {WALL: "a wall", FLOOR: "floor", HOLE: "a hole", START: "the start", FINISH: "the finish"}


class Signs(NamedTuple):
    """Each is one character or several, or empty where it is to be found out."""

    wall: str = ""
    floor: str = ""
    hole: str = ""
    start: str = ""
    finish: str = ""

    def letters(self) -> dict[str, str]:
        """Ours, for each sign."""
        found: dict[str, str] = {}
        for signs, own in zip(self, MEANINGS, strict=True):
            for sign in signs:
                if found.setdefault(sign, own) != own:
                    raise InputError(f"{sign!r} cannot be both {MEANINGS[found[sign]]} and {MEANINGS[own]}")
        return found

    def in_words(self) -> str:
        return ", ".join(f"{sign.strip() or 'a space'} {MEANINGS[own]}" for sign, own in self.letters().items())


NO_SIGNS = Signs()


def in_our_letters(text: str, signs: Signs) -> str:
    """A title or a note stays as it is. A letter stands for its other case too, if the rows do not have it."""
    if not (letters := signs.letters()):
        return text
    lines, known = text.split("\n"), map_signs() + "".join(letters) + "".join(letters).swapcase() + "01+-|"
    grid = without_prose(every_line(text, known), known)
    prose = {line.number for line in (*grid.above, *grid.below)} if grid.rows else set()
    used = set("".join(line for number, line in enumerate(lines, 1) if number not in prose))
    other_cases = {sign.swapcase()[0]: own for sign, own in letters.items() if sign not in used}
    table = str.maketrans(other_cases | letters)
    return "\n".join(line if number in prose else line.translate(table) for number, line in enumerate(lines, 1))
