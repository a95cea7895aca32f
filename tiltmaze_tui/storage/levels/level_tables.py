"""A level as a table of plain values: the one form that packs, records and share codes all use."""

from typing import Any

from ...engine.grid import EDGE, FINISH, FLOOR, HOLE, START, WALL, Grid, Place
from ...engine.inputs import STEPS
from ...engine.level import Gate, Level, Pack, Trap, given_keys
from ...engine.traps.timing import BEAT_MS, SHORTEST_WARNING_MS, TICK_MS
from ...view.speech.words import where
from ..tables import Fields, within
from ..text import InputError, printable
from .grid_text import read_grid

LEVEL_KEYS = ("name", "intro", "idea", "uses", "world", "map", "rubble", "marbles", "jumps", "trap", "gate")
LONGEST_WARNING_MS = 5000
_LONGEST_MS = 60_000
MOST_DEVICES = 100
_LONGEST_NAME, _LONGEST_TEXT = 1000, 10_000
MOST_MARBLES, _MOST_JUMPS = 9, 99
_LARGEST_WITH_MARBLES = 1000  # cells
_GROUND_NAMES = {
    FLOOR: "open floor",
    START: "the start",
    FINISH: "the finish",
    WALL: "a wall",
    HOLE: "a hole",
}


def level_from(table: object, number: int, map_line: int | None = None) -> Level:
    """`map_line` is the line of the file on which the map begins, where that is known."""
    with within(f"level {number}"):
        fields = Fields(table, LEVEL_KEYS)
        rows = fields.table.get("map")
        listed = isinstance(rows, list) and all(isinstance(row, str) for row in rows)
        text = "\n".join(fields.get("map", list)) if listed else fields.get("map", str)
        with within("map"):
            grid = read_grid(text, map_line or 1)[1]
        traps, gates = fields.get("trap", list, []), fields.get("gate", list, [])
        if len(traps) + len(gates) > MOST_DEVICES:
            raise InputError(f"a room may have at most {MOST_DEVICES} traps and gates")
        level = Level(
            fields.text("name", "") or f"Level {number}",
            grid,
            fields.text("intro", ""),
            fields.text("world", ""),
            tuple(_trap(trap, index, grid) for index, trap in enumerate(traps, 1)),
            tuple(_gate(gate, index, grid) for index, gate in enumerate(gates, 1)),
            _places(fields, "rubble", grid, WALL),
            fields.text("idea", ""),
            _names(fields, "uses"),
            _places(fields, "marbles", grid, FLOOR),
            fields.optional_number("jumps", 0, _MOST_JUMPS),
        )
        under_traps = {place for trap in level.traps for place in trap.at}
        if shared := [place for gate in level.gates for place in gate.at if place in under_traps]:
            raise InputError(f"{where(shared[0])} has both a gate and a trap")
        check_marbles(level)
        return level


def within_limits(pack: Pack) -> Pack:
    """For what comes from a file or a code. A stored record opens whatever its lengths."""
    _check_length("title", pack.title)
    for number, level in enumerate(pack.levels, 1):
        with within(f"level {number}"):
            check_lengths(level)
    return pack


def check_lengths(level: Level) -> None:
    for key in ("name", "world", "intro", "idea"):
        _check_length(key, getattr(level, key))


def _check_length(key: str, text: str) -> None:
    if len(text) > (most := _LONGEST_TEXT if key in ("intro", "idea") else _LONGEST_NAME):
        raise InputError(f"{key} has {len(text)} characters; the limit is {most}")


def check_marbles(level: Level) -> None:
    if not level.marbles:
        return
    if len(level.marbles) > MOST_MARBLES or level.grid.width * level.grid.height > _LARGEST_WITH_MARBLES:
        raise InputError(
            f"marbles need a room of at most {_LARGEST_WITH_MARBLES} cells, and it may have {MOST_MARBLES}"
        )
    for place in level.marbles:
        if place in no_room_for_a_marble(level):
            raise InputError(f"marbles: {where(place)} is taken by a gate, or by a trap that rolls")


def no_room_for_a_marble(level: Level) -> set[Place]:
    from ...engine.traps.kinds import KINDS

    rolling = {place for trap in level.traps if KINDS[trap.kind].traits.roams for place in trap.at}
    return rolling.union(*(gate.at for gate in level.gates))


def level_table(level: Level) -> dict[str, Any]:
    table = {
        "name": level.name,
        "intro": level.intro,
        "idea": level.idea,
        "uses": list(level.uses),
        "world": level.world,
        "map": list(level.rows),
        "rubble": _plain(level.rubble),
        "marbles": _plain(level.marbles),
        "jumps": level.jumps,
        "trap": [{key: _plain(value) for key, value in given_keys(trap).items()} for trap in level.traps],
        "gate": [{key: _plain(value) for key, value in given_keys(gate).items()} for gate in level.gates],
    }
    return {key: value for key, value in table.items() if value or value == 0}


def _plain(value: object) -> object:
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _trap(table: object, number: int, grid: Grid) -> Trap:
    from ...engine.traps.kinds import KINDS  # a maze's start does without

    with within(f"trap {number}"):
        traits = KINDS[Fields(table, Trap._fields).choice("kind", KINDS)].traits
    with within(f"trap {number} ({traits.kind})"):
        fields = Fields(table, ("kind", "warning_ms", *traits.needs, *traits.takes))
        for key in ("warning_ms", *traits.needs):
            if fields.table.get(key) in (None, []):
                raise InputError(f"the key {key} is missing")
        warning = _milliseconds(fields, "warning_ms", SHORTEST_WARNING_MS, LONGEST_WARNING_MS) or 0
        at = _places(fields, "at", grid, traits.stands_on)
        if traits.single and len(at) > 1:
            raise InputError("at must be one cell")
        return Trap(
            traits.kind,
            warning,
            at,
            _places(fields, "trigger", grid, FLOOR + START),
            fields.choice("direction", [key.word for key in STEPS]) if "direction" in traits.needs else None,
            fields.optional_number("reach", 1, 20),
            _milliseconds(fields, "strike_ms", BEAT_MS),
            _milliseconds(fields, "period_ms", BEAT_MS),
            _milliseconds(fields, "offset_ms", 0),
            _milliseconds(fields, "delay_ms", BEAT_MS),
        )


def _gate(table: object, number: int, grid: Grid) -> Gate:
    with within(f"gate {number}"):
        fields = Fields(table, Gate._fields)
        at, plates = _places(fields, "at", grid, FLOOR), _places(fields, "plates", grid, FLOOR + START)
        if not at or not plates:
            raise InputError(f"the key {'plates' if at else 'at'} is missing")
        if set(at) & set(plates):
            raise InputError("a gate cannot stand on its own plate")
        return Gate(at, plates, _milliseconds(fields, "open_ms", 0))


def _names(fields: Fields, key: str) -> tuple[str, ...]:
    """One, or a list of them."""
    names = [name] if isinstance(name := fields.table.get(key), str) else fields.get(key, list, [])
    if not all(isinstance(name, str) for name in names):
        raise InputError(f'{key} must be a list of names, such as ["trigger-a", "jump"]')
    return tuple("-".join(printable(name).lower().split()) for name in names)


def _milliseconds(fields: Fields, key: str, least: int, most: int = _LONGEST_MS) -> int | None:
    value = fields.optional_number(key, least, most)
    if value is not None and value % TICK_MS:
        raise InputError(f"{key} must be a multiple of {TICK_MS}, not {value}")
    return value


def _places(fields: Fields, key: str, grid: Grid, grounds: str) -> tuple[Place, ...]:
    """One [row, column], or a list of them."""
    cells = fields.get(key, list, [])
    places = []
    for cell in [cells] if cells and not isinstance(cells[0], list) else cells:
        if not isinstance(cell, list) or [type(number) for number in cell] != [int, int]:
            raise InputError(f"{key} must be [row, column], or a list of those")
        place = (cell[0], cell[1])
        letter = grid.at(place)
        if letter == EDGE:
            raise InputError(f"{key}: {where(place)} is off the map of {grid.height} rows and {grid.width} columns")
        if letter not in grounds:
            raise InputError(f"{key}: {where(place)} is {_GROUND_NAMES[letter]}, not {_GROUND_NAMES[grounds[0]]}")
        places.append(place)
    return tuple(dict.fromkeys(places))
