"""Whether each part of a puzzle earns its place."""

from collections.abc import Iterator
from dataclasses import replace

from ..engine.level import ROOM_RULES, Level
from ..engine.pieces import PIECES
from .solver import moves_in, par_route


def with_one_part_less(level: Level) -> Iterator[tuple[str, Level]]:
    """Without each piece and each trap in turn."""
    for kind, piece in PIECES.items():
        others = [placed for placed in level.pieces if placed.kind != kind]
        for name, rest in piece.without_each(level.pieces_of(kind)):
            yield name, replace(level, pieces=(*others, *rest))
    for index in range(len(level.traps)):
        yield (
            f"the {level.traps[index].kind}, trap {index + 1}",
            replace(level, traps=level.traps[:index] + level.traps[index + 1 :]),
        )


def redundant_parts(level: Level, par: int) -> Iterator[str]:
    """Those without which par is the same. Raises OutOfBudget."""
    for name, less in with_one_part_less(level):
        route = par_route(ROOM_RULES, less)
        if route and moves_in(route) == par:
            yield name
