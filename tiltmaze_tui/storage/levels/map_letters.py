"""Pieces as letters in a map, which pack format 3 allows."""

from collections import defaultdict
from dataclasses import replace

from ...engine.grid import LETTERS, Grid, Place
from ...engine.level import Level
from ...engine.pieces import PIECES
from ...engine.pieces.piece import Piece
from ...engine.placements import Placement
from ..text import InputError
from .grid_text import read_grid


def _pieces_by_letter() -> dict[str, Piece]:
    return {letter: piece for piece in PIECES.values() for letter in piece.map_letters}


def _rows(text: str) -> list[str]:
    return ["".join(line.split()) for line in text.splitlines() if line.strip()]


def looks_lettered(text: str) -> bool:
    """For a pack that names no format, in whose map a line of other letters may be a title."""
    rows, known = _rows(text), {*LETTERS, *LETTERS.lower(), *_pieces_by_letter()}
    return len(set(map(len, rows))) == 1 and known.issuperset("".join(rows))


def read_lettered_map(text: str, first_line: int) -> tuple[Grid, list[Placement]]:
    pieces = _pieces_by_letter()
    ground = text.translate(str.maketrans({letter: piece.stands_on[0] for letter, piece in pieces.items()}))
    grid = read_grid(ground, first_line)[1]
    if ground == text:
        return grid, []
    if list(map(len, _rows(text))) != [grid.width] * grid.height:
        raise InputError("with pieces in it, a map may hold only its rows, and floor is written as a full stop")
    places: dict[str, tuple[Place, ...]] = defaultdict(tuple)
    for row, letters in enumerate(_rows(text), 1):
        for column, letter in enumerate(letters, 1):
            places[letter] += ((row, column),) if letter in pieces else ()
    try:
        return grid, [placed for piece in PIECES.values() for placed in piece.from_map(places)]
    except ValueError as error:
        raise InputError(str(error)) from None


def lettered_rows(level: Level) -> list[str] | None:
    """None if letters cannot say just this level, as where two things share a cell."""
    letters = {
        place: letter for kind, piece in PIECES.items() for place, letter in piece.on_map(level.pieces_of(kind)).items()
    }
    rows = [
        "".join(letters.get((row, column)) or letter for column, letter in enumerate(text, 1))
        for row, text in enumerate(level.rows, 1)
    ]
    try:
        grid, pieces = read_lettered_map("\n".join(rows), 1)
    except InputError:
        return None
    return rows if replace(level, grid=grid, pieces=tuple(pieces)) == level else None
