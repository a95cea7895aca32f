"""The editor's edits. Each takes a level that loads and gives another that loads, or raises InputError."""

from collections.abc import Iterator
from dataclasses import replace

from ..engine.grid import FINISH, FLOOR, START, Grid, Place
from ..engine.level import Level
from ..engine.pieces import piece_named
from ..engine.pieces.loose import LoosePiece
from ..engine.pieces.piece import Piece
from ..engine.placements import Placement, Trap, placement
from ..engine.traps import TRAPS
from ..engine.world.timing import SHORTEST_WARNING_MS
from ..storage.levels.level_tables import LONGEST_WARNING_MS, MOST_DEVICES, check_pieces, listed_pieces, tabled_pieces
from ..storage.text import InputError

Part = Trap | Placement  # what has a table of its own, and so can be selected
_FIRST_VALUES = {"direction": "right", "milliseconds": 600, "switches": ()}
_CLOCKWISE = {"up": "right", "right": "down", "down": "left", "left": "up"}


def blank_level(name: str) -> Level:
    return Level(name, Grid((".......", ".......", "S.....E", ".......", ".......")))


def parts(level: Level) -> tuple[Part, ...]:
    return level.traps + tuple(placed for placed in level.pieces if piece_named(placed.kind).keys)


def _listed(level: Level) -> list[Placement]:
    return [placed for placed in level.pieces if not piece_named(placed.kind).keys]


def _key_in_form(placed: Placement, form: str) -> str | None:
    return next((key.name for key in piece_named(placed.kind).keys if key.form == form), None)


def switches(part: Part) -> tuple[Place, ...]:
    if isinstance(part, Trap):
        return part.trigger
    return part.option(_key_in_form(part, "switches") or "") or ()


def takes_switches(placed: Placement) -> bool:
    return _key_in_form(placed, "switches") is not None


def with_switches(part: Part, places: tuple[Place, ...]) -> Part:
    """A piece that takes none stays as it is."""
    if isinstance(part, Trap):
        return part._replace(trigger=places)
    key = _key_in_form(part, "switches")
    return part.with_options(**{key: places}) if key else part


def _with_letter(rows: tuple[str, ...], place: Place, letter: str) -> tuple[str, ...]:
    row, column = place[0] - 1, place[1] - 1
    return (*rows[:row], rows[row][:column] + letter + rows[row][column + 1 :], *rows[row + 1 :])


def paint(level: Level, place: Place, letter: str) -> Level:
    """Painting the start or the finish moves it."""
    grid, rows = level.grid, level.rows
    under = grid.at(place)
    if under in (START, FINISH) and under != letter:
        raise InputError(f"the {'start' if under == START else 'finish'} is here; put it somewhere else first")
    if letter in (START, FINISH):
        rows = _with_letter(rows, grid.start if letter == START else grid.finish, FLOOR)
    pieces = tuple(placed for placed in level.pieces if piece_named(placed.kind).keys or place not in placed.at)
    return tidied(replace(level, grid=Grid(_with_letter(rows, place, letter)), pieces=pieces))


def tidied(level: Level) -> Level:
    """Without the cells that the ground no longer suits. A part left with no switch gets the start."""
    grid, traps = level.grid, []
    for trap in level.traps:
        traits = TRAPS[trap.kind].traits
        at, trigger = _on(grid, trap.at, traits.stands_on), _on(grid, trap.trigger, FLOOR + START)
        if not trigger and "trigger" in traits.needs:
            trigger = (grid.start,)
        if at or "at" not in traits.needs:
            traps.append(trap._replace(at=at, trigger=trigger))
    level = replace(level, traps=tuple(traps))
    for piece in (*tabled_pieces(), *listed_pieces()):
        others = [placed for placed in level.pieces if placed.kind != piece.kind]
        level = replace(level, pieces=(*others, *_tidied_pieces(level, piece)))
    check_pieces(level)
    return level


def _tidied_pieces(level: Level, piece: Piece) -> Iterator[Placement]:
    grid, forbidden = level.grid, level.forbidden_places(piece.kind)
    for placed in level.pieces_of(piece.kind):
        at = tuple(place for place in _on(grid, placed.at, piece.stands_on) if place not in forbidden)
        if key := _key_in_form(placed, "switches"):
            plates = tuple(plate for plate in _on(grid, switches(placed), FLOOR + START) if plate not in at)
            placed = placed.with_options(**{key: plates or (grid.start,)})
        if at:
            yield placed._replace(at=at)


def _on(grid: Grid, places: tuple[Place, ...], grounds: str) -> tuple[Place, ...]:
    return tuple(place for place in places if grid.at(place) in grounds)


def _ready_for(level: Level, piece: Piece) -> Level:
    """A level that becomes a puzzle allows no jumps, which would pass over most of what it has."""
    becomes_a_puzzle = piece.makes_a_puzzle and not level.is_puzzle and not level.traps
    return replace(level, jumps=0) if becomes_a_puzzle else level


def put_listed_piece(level: Level, kind: str, place: Place) -> Level:
    """For a piece that is just a cell. A loose one that is there already is taken away."""
    piece = piece_named(kind)
    if place in level.forbidden_places(kind):
        raise InputError(piece.clash_in_the_editor)
    cleared = paint(_ready_for(level, piece), place, piece.stands_on[0])
    if isinstance(piece, LoosePiece) and place in level.places_of(kind):
        return cleared
    return tidied(_with_piece(cleared, placement(kind, (place,))))


def _with_piece(level: Level, new: Placement) -> Level:
    """In reading order, which is how a map numbers its letters. Last, if no letter could stand for it."""
    pieces, (place,) = list(level.pieces), new.at
    is_shared = any(place in (*placed.at, *switches(placed)) for placed in pieces)
    later = [index for index, placed in enumerate(pieces) if placed.kind == new.kind and placed.at[0] > place]
    has_a_letter = piece_named(new.kind).map_letters and not is_shared and not _key_in_form(new, "switches")
    pieces.insert(later[0] if later and has_a_letter else len(pieces), new)
    return replace(level, pieces=tuple(pieces))


def add_part(level: Level, kind: str, place: Place, **given: object) -> tuple[Level, int]:
    """A trap, or a piece with a table, on ground made to suit it. Also gives its index among `parts`."""
    if len(parts(level)) >= MOST_DEVICES:
        raise InputError(f"a room may have at most {MOST_DEVICES} traps and gates")
    grounds = TRAPS[kind].traits.stands_on if kind in TRAPS else piece_named(kind).stands_on
    if level.grid.at(place) not in grounds:
        level = paint(level, place, grounds[0])
    if kind in TRAPS:
        needs = TRAPS[kind].traits.needs
        at, trigger = ((place,), ()) if "at" in needs else ((), (place,))
        trap = Trap(kind, 600, at, trigger, "right" if "direction" in needs else None)
        return tidied(replace(level, traps=(*level.traps, trap))), len(level.traps)
    piece = piece_named(kind)
    if place in level.forbidden_places(kind):
        raise InputError(piece.clash_in_the_editor)
    level = _ready_for(level, piece)
    options = {key.name: _FIRST_VALUES[key.form] for key in piece.keys if key.required} | given
    level = tidied(_with_piece(level, placement(kind, (place,), **options)))
    return level, max(index for index, part in enumerate(parts(level)) if part.kind == kind and place in part.at)


def _with_part(level: Level, index: int, *replacement: Part) -> Level:
    changed = (*parts(level)[:index], *replacement, *parts(level)[index + 1 :])
    traps = tuple(part for part in changed if isinstance(part, Trap))
    pieces = (*_listed(level), *(part for part in changed if isinstance(part, Placement)))
    return tidied(replace(level, traps=traps, pieces=pieces))


def _toggled(places: tuple[Place, ...], place: Place) -> tuple[Place, ...]:
    """Cells that were in reading order stay so."""
    if place in places:
        return tuple(other for other in places if other != place)
    return tuple(sorted((*places, place))) if list(places) == sorted(places) else (*places, place)


def remove_part(level: Level, index: int) -> Level:
    return _with_part(level, index)


def toggle_cell(level: Level, index: int, place: Place) -> Level:
    """A trap of one cell is moved there."""
    part = parts(level)[index]
    traits = TRAPS[part.kind].traits if isinstance(part, Trap) else None
    if traits and "at" not in traits.needs:
        raise InputError(f"the {traits.kind} has no cells of its own")
    if level.grid.at(place) not in (traits or piece_named(part.kind)).stands_on:
        raise InputError("it cannot stand on this ground")
    return _with_part(
        level, index, part._replace(at=(place,) if traits and traits.single else _toggled(part.at, place))
    )


def toggle_switch(level: Level, index: int, place: Place) -> Level:
    part = parts(level)[index]
    if level.grid.at(place) not in FLOOR + START:
        raise InputError("a trigger or a plate needs open floor")
    stand_in = switches(part) == (level.grid.start,) and place != level.grid.start
    places = (place,) if stand_in else _toggled(switches(part), place)
    if isinstance(part, Placement) and not takes_switches(part):
        raise InputError(f"the {part.kind} takes no plate")
    if isinstance(part, Trap) and "trigger" not in TRAPS[part.kind].traits.needs + TRAPS[part.kind].traits.takes:
        raise InputError(f"the {part.kind} takes no trigger")
    return _with_part(level, index, with_switches(part, places))


def turn(level: Level, index: int) -> Level:
    part = parts(level)[index]
    if isinstance(part, Trap) and part.direction:
        return _with_part(level, index, part._replace(direction=_CLOCKWISE[part.direction]))
    if isinstance(part, Placement) and (key := _key_in_form(part, "direction")):
        return _with_part(level, index, part.with_options(**{key: _CLOCKWISE[part.option(key) or "up"]}))
    raise InputError("it has no direction")


def change_warning(level: Level, index: int, by_ms: int) -> Level:
    part = parts(level)[index]
    if isinstance(part, Placement):
        raise InputError(f"a {part.kind} gives no warning")
    warning_ms = max(SHORTEST_WARNING_MS, min(LONGEST_WARNING_MS, part.warning_ms + by_ms))
    return _with_part(level, index, part._replace(warning_ms=warning_ms))
