"""A level as a table of plain values: the one form that packs, records and share codes all use."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ...engine.grid import EDGE, FINISH, FLOOR, HOLE, START, WALL, Grid, Place
from ...engine.inputs import STEPS
from ...engine.level import MATERIALS, Level, Pack
from ...engine.pieces import PIECES, piece_named
from ...engine.pieces.piece import Piece
from ...engine.placements import Placement, Trap, placement
from ...engine.traps import TRAPS
from ...engine.world.timing import BEAT_MS, SHORTEST_WARNING_MS, TICK_MS
from ...english import where
from ..fields import Fields, within
from ..text import InputError, printable
from .grid_text import Rows, read_map
from .map_letters import ground_and_pieces, map_signs

LONGEST_WARNING_MS = 5000
_LONGEST_MS = 60_000
MOST_DEVICES = 100
_LONGEST_NAME, _LONGEST_TEXT = 1000, 10_000
_MOST_JUMPS = 99
_GROUND_NAMES = {
    FLOOR: "open floor",
    START: "the start",
    FINISH: "the finish",
    WALL: "a wall",
    HOLE: "a hole",
}


def listed_pieces() -> list[Piece]:
    """Those that a file gives as a list of cells."""
    return [piece for piece in PIECES.values() if piece.file_key and not piece.keys]


def tabled_pieces() -> list[Piece]:
    """Those that a file gives as a table each."""
    return [piece for piece in PIECES.values() if piece.keys]


def simple_keys() -> list[str]:
    pieces = (piece.file_key for piece in listed_pieces())
    return ["name", "intro", "idea", "uses", "world", "material", "extra", *pieces, "jumps"]


def table_keys() -> list[str]:
    """The keys that hold a list of tables."""
    return ["trap", *(piece.file_key for piece in tabled_pieces())]


def _device_keys() -> list[str]:
    """Not those of ramps: a map may have any number, and its record lists each as a table."""
    return ["trap", *(piece.file_key for piece in tabled_pieces() if any(key.form == "switches" for key in piece.keys))]


def level_keys() -> list[str]:
    return [*simple_keys(), "map", *table_keys()]


def level_from(table: object, number: int, map_line: int | None = None) -> Level:
    """`map_line` is the line of its file on which the map begins, where that is known."""
    with within(f"level {number}"):
        fields = Fields(table, level_keys())
        rows = map_rows(fields.table, map_line or 1)
        with within("map"):
            grid, lettered = ground_and_pieces(rows)
        if sum(len(fields.get(key, list, [])) for key in _device_keys()) > MOST_DEVICES:
            raise InputError(f"a room may have at most {MOST_DEVICES} traps and gates")
        level = Level(
            name=fields.text("name", "") or f"Level {number}",
            grid=grid,
            intro=fields.text("intro", ""),
            world=fields.text("world", ""),
            traps=tuple(_trap(trap, index, grid) for index, trap in enumerate(fields.get("trap", list, []), 1)),
            pieces=(*lettered, *_pieces(fields, grid)),
            idea=fields.text("idea", ""),
            uses=_names(fields, "uses"),
            jumps=fields.optional_number("jumps", 0, _MOST_JUMPS),
            extra=fields.get("extra", bool, False),
            material=fields.choice("material", MATERIALS, "wood"),
        )
        check_pieces(level)
        return level


def map_rows(table: dict[str, Any], map_line: int = 1) -> Rows:
    """With the letters of its pieces."""
    fields, rows = Fields(table), table.get("map")
    is_a_list = isinstance(rows, list) and all(isinstance(row, str) for row in rows)
    text = "\n".join(fields.get("map", list)) if is_a_list else fields.get("map", str)
    with within("map"):
        return read_map(text, map_signs(), map_line)


def within_limits(pack: Pack) -> Pack:
    """For what comes from a file or a code. A stored record opens whatever its lengths."""
    _check_length("title", pack.title)
    _check_length("author", pack.author)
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


def check_pieces(level: Level) -> None:
    for kind in dict.fromkeys(placed.kind for placed in level.pieces):
        piece, forbidden = piece_named(kind), level.forbidden_places(kind)
        if fault := piece.fault(level.pieces_of(kind), level.grid):
            raise InputError(fault)
        for place, count in Counter(level.places_of(kind)).items():
            if place in forbidden or (piece.pack_format > 1 and count > 1):
                raise InputError(piece.clash_in_a_file.format(place=where(place)))


def level_table(level: Level) -> dict[str, Any]:
    table = {
        "name": level.name,
        "intro": level.intro,
        "idea": level.idea,
        "uses": list(level.uses),
        "world": level.world,
        "material": None if level.material == "wood" else level.material,
        "extra": level.extra or None,
        "map": list(level.rows),
        **{piece.file_key: _plain(level.places_of(piece.kind)) for piece in listed_pieces()},
        "jumps": level.jumps,
        "trap": [{key: _plain(value) for key, value in trap.given_keys().items()} for trap in level.traps],
        **{piece.file_key: list(map(piece_table, level.pieces_of(piece.kind))) for piece in tabled_pieces()},
    }
    return {key: value for key, value in table.items() if value or value == 0}


def piece_table(placed: Placement) -> dict[str, object]:
    table = {"at": placed.at} | {key.name: placed.option(key.name) for key in piece_named(placed.kind).keys}
    return {key: _plain(value) for key, value in table.items() if value is not None}


def _plain(value: object) -> object:
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _trap(table: object, number: int, grid: Grid) -> Trap:
    with within(f"trap {number}"):
        traits = TRAPS[Fields(table, Trap._fields).choice("kind", TRAPS)].traits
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


def _pieces(fields: Fields, grid: Grid) -> Iterator[Placement]:
    for piece in tabled_pieces():
        for number, table in enumerate(fields.get(piece.file_key, list, []), 1):
            with within(f"{piece.kind} {number}"):
                placed = _piece(piece, table, grid)
            yield placed
    for piece in listed_pieces():
        for place in _places(fields, piece.file_key, grid, piece.stands_on):
            yield placement(piece.kind, (place,))


def _piece(piece: Piece, table: object, grid: Grid) -> Placement:
    fields = Fields(table, ["at", *(key.name for key in piece.keys)])
    for name in ("at", *(key.name for key in piece.keys if key.required)):
        if fields.table.get(name) in (None, []):
            raise InputError(f"the key {name} is missing")
    at, options = _places(fields, "at", grid, piece.stands_on), dict[str, object]()
    for name, form, _ in (key for key in piece.keys if key.name in fields.table):
        if form == "direction":
            options[name] = fields.choice(name, [key.word for key in STEPS])
        elif form == "milliseconds":
            options[name] = _milliseconds(fields, name, 0)
        else:
            options[name] = switches = _places(fields, name, grid, FLOOR + START)
            if set(at) & set(switches):
                raise InputError(f"a {piece.kind} cannot stand on its own {name.removesuffix('s')}")
    return placement(piece.kind, at, **options)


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
