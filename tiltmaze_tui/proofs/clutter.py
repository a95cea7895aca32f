"""Whether each part of a puzzle earns its place."""

from collections.abc import Iterator

from ..engine.level import Level
from .solver import moves_in, par_route


def with_one_part_less(level: Level) -> Iterator[tuple[str, Level]]:
    """Without each marble, plate and trap in turn. A gate goes with its last plate."""
    for number, marble in enumerate(level.marbles, 1):
        yield f"marble {number}", level._replace(marbles=tuple(m for m in level.marbles if m != marble))
    for plate in dict.fromkeys(plate for gate in level.gates for plate in gate.plates):
        gates = (gate._replace(plates=tuple(p for p in gate.plates if p != plate)) for gate in level.gates)
        yield f"plate {plate}", level._replace(gates=tuple(gate for gate in gates if gate.plates))
    for index in range(len(level.traps)):
        yield f"trap {index + 1}", level._replace(traps=level.traps[:index] + level.traps[index + 1 :])


def idle_parts(level: Level, par: int) -> Iterator[str]:
    """Those without which par is the same. Raises OutOfBudget."""
    for name, less in with_one_part_less(level):
        route = par_route("traps", less)
        if route and moves_in(route) == par:
            yield name
