"""Pieces as letters in a map."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import takewhile

from ...engine.grid import Grid, Place
from ...engine.level import Level
from ...engine.pieces import PIECES
from ...engine.pieces.piece import Piece
from ...engine.placements import Placement
from ..text import InputError
from .grid_lines import GROUND_SIGNS


def _pieces_by_letter() -> dict[str, Piece]:
    return {letter: piece for piece in PIECES.values() for letter in piece.map_letters}


def map_signs() -> str:
    """All that a cell of a map may hold."""
    return GROUND_SIGNS + "".join(_pieces_by_letter())


def letters_in(rows: Sequence[str]) -> dict[Place, str]:
    """Those of pieces, in reading order."""
    find = re.compile(f"[{re.escape(''.join(_pieces_by_letter()))}]").finditer
    return {(row, found.start() + 1): found[0] for row, text in enumerate(rows, 1) for found in find(text)}


def _placements(letters: Mapping[Place, str], piece: Piece) -> list[Placement]:
    """`letters` is in reading order. Raises ValueError."""
    places: dict[str, list[Place]] = defaultdict(list)
    for place, letter in letters.items():
        if letter in piece.map_letters:
            places[letter].append(place)
    return list(piece.from_map({letter: tuple(places[letter]) for letter in piece.map_letters}))


def ground_and_pieces(rows: Sequence[str]) -> tuple[Grid, list[Placement]]:
    ground = str.maketrans({letter: piece.stands_on[0] for letter, piece in _pieces_by_letter().items()})
    letters = letters_in(rows)
    try:
        pieces = [placed for piece in PIECES.values() for placed in _placements(letters, piece)]
    except ValueError as error:
        raise InputError(str(error)) from None
    return Grid(tuple(row.translate(ground) for row in rows)), pieces


def lettered(
    level: Level, old_rows: Sequence[str] = (), in_tables: Sequence[Placement] = ()
) -> tuple[list[str], list[Placement]]:
    """The rows with as many pieces in them as letters can say, and the pieces that are left for tables.

    A letter in `old_rows` stays where it is if it can, and so does a piece that is `in_tables`.
    """
    before, letters, left = letters_in(old_rows), dict[Place, str](), list[Placement]()
    owners, stay_in_tables = _pieces_by_letter(), set(in_tables)
    staying = {
        place: placed.kind
        for placed in level.pieces
        for place in _cells_of(placed)
        if place in before and owners[before[place]].kind == placed.kind
    }

    def has_its_cells_to_itself(placed: Placement) -> bool:
        return placed not in stay_in_tables and all(
            level.grid.at(place) == PIECES[placed.kind].stands_on[0]
            and place not in letters
            and staying.get(place, placed.kind) == placed.kind
            for place in _cells_of(placed)
        )

    for kind, piece in PIECES.items():
        placements = level.pieces_of(kind)
        # A map's pieces are numbered before those of tables, so only the first few can be letters.
        free = list(takewhile(has_its_cells_to_itself, placements)) if piece.map_letters else []
        read = _placements(dict(sorted(piece.on_map(free, before).items())), piece)
        said = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(free, read, strict=False))))
        letters |= piece.on_map(free[:said], before)
        left += placements[said:]
    rows = [list(row) for row in level.rows]
    for (row, column), letter in letters.items():
        rows[row - 1][column - 1] = letter
    return ["".join(row) for row in rows], left


def _cells_of(placed: Placement) -> list[Place]:
    switches = [placed.option(key.name) or () for key in PIECES[placed.kind].keys if key.form == "switches"]
    return [place for places in (placed.at, *switches) for place in places]
