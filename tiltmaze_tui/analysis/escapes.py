"""Whether a ball whose every next cell is in danger can still get out alive."""

from collections.abc import Iterator

from ..engine.inputs import MOVES, Input
from ..engine.rooms.simulation import RoomState, play_turn
from .budget import OutOfBudget

_MOST_STATES = 400  # so that the turn's reply does not wait


def first_move_out(state: RoomState) -> Input | None:
    """Of a shortest way to outlive every mark and hazard that is in reach. None if all ways are fatal.

    Raises OutOfBudget.
    """
    queue: list[tuple[RoomState, Input | None]] = [(state, None)]
    seen = {(state.world, state.ball.cell)}
    for now, first in queue:
        for key, after in _survivable_turns(now):
            if after.status == "completed" or not _is_marked(after):
                return first or key
            if (after.world, after.ball.cell) not in seen:
                seen.add((after.world, after.ball.cell))
                queue.append((after, first or key))
        if len(seen) > _MOST_STATES:
            raise OutOfBudget
    return None


def _survivable_turns(state: RoomState) -> Iterator[tuple[Input, RoomState]]:
    keys = (*(key for key in MOVES if key in state.room.choices(state.world, state.ball.cell)), Input.WAIT)
    return ((key, after) for key in keys if (after := play_turn(state, key)).status != "dead")


def _is_marked(state: RoomState) -> bool:
    return any(state.ball.cell in warning.cells for warning in state.world.warnings())
