"""A player who does not think: any move that leads somewhere new, and an undo when there is none."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from ..engine.seeded_random import SeededRandom

Position = TypeVar("Position", bound=Hashable)
PATIENCE = 300  # inputs


def inputs_to_shuffle(
    start: Position,
    onward: Callable[[Position], Iterable[Position]],
    is_finished: Callable[[Position], bool],
    stream: SeededRandom,
    most: int = PATIENCE,
) -> int | None:
    """None if it has not finished within `most`."""
    trail, seen = [start], {start}
    for inputs in range(1, most + 1):
        if fresh := [position for position in onward(trail[-1]) if position not in seen]:
            trail.append(stream.pick(fresh))
            seen.add(trail[-1])
            if is_finished(trail[-1]):
                return inputs
        elif len(trail) > 1:
            trail.pop()
    return None


def mean_inputs(
    start: Position,
    onward: Callable[[Position], Iterable[Position]],
    is_finished: Callable[[Position], bool],
    tries: int,
    most: int,
) -> float:
    """Counting `most` for a try that has not finished by then."""
    stream = SeededRandom("shuffle")
    return sum(inputs_to_shuffle(start, onward, is_finished, stream, most) or most for _ in range(tries)) / tries
