"""A view as bytes, a few for each cell, for learning agents. docs/library.md gives the values, which never change."""

from functools import lru_cache
from typing import get_args

from ..engine.grid import FINISH, HOLE, WALL, Grid, Place
from ..engine.inputs import STEPS
from ..engine.level import MAZE_RULES
from ..engine.traps import TRAPS
from ..engine.world.things import TrapState
from ..engine.world.timing import beats
from .snapshot import View
from .things import LETTERS

PLANES = (
    *("ground", "ball", "marble", "mark", "hazard", "jumps"),
    *("kind", "state", "link", "direction", "changes_in"),
    *("trigger", "plate", "second_link", "pressed"),
    *("bubble", "puck", "ramp"),
)
_AT = {name: index for index, name in enumerate(PLANES)}
WALL_VALUE = 1
_GROUNDS = bytes({WALL: WALL_VALUE, HOLE: 2, FINISH: 3}.get(chr(byte), 0) for byte in range(256))
_KINDS = {kind: number for number, kind in enumerate(("gate", "rubble", *TRAPS), 1)}
_STATES = {state: number for number, state in enumerate((*get_args(TrapState), "shut", "open"), 1)}
_DIRECTIONS = {key.word: number for number, key in enumerate(STEPS, 1)}
_UNLIMITED = 255


@lru_cache(maxsize=4)
def _bare(ground: Grid, jumps: int) -> bytes:
    cells = bytearray(ground.height * ground.width * len(PLANES))
    cells[_AT["ground"] :: len(PLANES)] = "".join(ground.rows).encode().translate(_GROUNDS)
    cells[_AT["jumps"] :: len(PLANES)] = bytes([jumps]) * (ground.height * ground.width)
    return bytes(cells)


def _turns(milliseconds: int | None) -> int:
    return min(beats(milliseconds or 0), _UNLIMITED - 1)


def planes_of(view: View) -> bytearray:
    """By row, then column, then plane."""
    jumps = 0 if view.game == MAZE_RULES else _UNLIMITED if view.jumps is None else view.jumps
    cells, width = bytearray(_bare(view.ground, jumps)), view.ground.width

    def at(place: Place, plane: str) -> int:
        return ((place[0] - 1) * width + place[1] - 1) * len(PLANES) + _AT[plane]

    cells[at(view.ball, "ball")] = 1
    for warning in reversed(view.warnings):
        for place in warning.cells:
            cells[at(place, "mark")] = _turns(warning.fires_in_ms)
    for place, hazard in view.hazards.items():
        cells[at(place, "hazard")] = _turns(hazard.ends_in_ms) or _UNLIMITED
    for thing in view.things:
        link = len(LETTERS) * (len(thing.label) - 1) + LETTERS.index(thing.label[0]) + 1 if thing.label else 0
        for place in thing.cells if thing.state != "spent" else ():
            if thing.kind in ("marble", "bubble", "puck", "ramp"):
                cells[at(place, thing.kind)] = _DIRECTIONS.get(thing.direction or "", 1)
            elif thing.links:
                own = at(place, "trigger" if thing.kind == "trigger" else "plate")
                cells[at(place, "second_link") if cells[own] else own] = link
                cells[at(place, "pressed")] |= thing.state in ("pressed", "down")
            elif thing.kind not in _KINDS:
                raise ValueError(f"the observation has no plane for a {thing.kind}")
            elif not cells[first := at(place, "kind")]:
                facts = _STATES.get(thing.state, 0), link, _DIRECTIONS.get(thing.direction or "", 0)
                cells[first : first + 5] = _KINDS[thing.kind], *facts, _turns(thing.changes_in_ms)
    return cells
