"""Playing inputs one at a time, with undo and redo. Live play, resuming, replay and verification all use this."""

from typing import NamedTuple

from rpds import List

from . import classic
from .inputs import STEPS, Input
from .level import ROOM_RULES, GameName, Pack
from .observations import Observation, ObservationKind
from .rooms import simulation
from .rooms.room import Room

State = classic.MazeState | simulation.RoomState

_NONE: "List[State]" = List()


class Timeline(NamedTuple):
    state: State
    practice: bool
    past: "List[State]"
    future: "List[State]"


def begin(game: GameName, pack: Pack, level_index: int = 0, practice: bool = False) -> Timeline:
    if game == ROOM_RULES:
        return Timeline(simulation.start(Room.of(pack.levels[level_index])), practice, List(), List())
    return Timeline(classic.start(pack, level_index), practice, List(), List())


def accepts(timeline: Timeline, key: Input) -> bool:
    """Whether an input counts. One that does not changes nothing and is not recorded."""
    state = timeline.state
    if key in (Input.UNDO, Input.REDO):
        steps = timeline.past if key is Input.UNDO else timeline.future
        return timeline.practice and state.status != "completed" and bool(steps)
    if state.status != "playing":
        return False
    return isinstance(state, simulation.RoomState) or key in STEPS or key is Input.HINT


def _is_a_choice(state: State, key: Input) -> bool:
    """Undo goes back to where a key took effect, and not through every repeat that came while the ball rested."""
    if isinstance(state, classic.MazeState):
        return True
    return not state.ball.rest and state.ball.wanted(key) is not Input.NOTHING


def advance(timeline: Timeline, key: Input) -> tuple[Timeline, tuple[Observation, ...]]:
    state, practice, past, future = timeline
    if not accepts(timeline, key):
        return timeline, ()
    if key is Input.HINT:
        return timeline, (Observation(ObservationKind.HINT),)
    if key is Input.UNDO:
        earlier = Timeline(next(iter(past)), practice, past.drop_first(), future.push_front(state))
        return earlier, (Observation(ObservationKind.UNDO),)
    if key is Input.REDO:
        return Timeline(next(iter(future)), practice, past.push_front(state), future.drop_first()), ()
    # A room keeps its past in any case, since its first undo must not wait for a replay.
    if (practice or isinstance(state, simulation.RoomState)) and _is_a_choice(state, key):
        past, future = past.push_front(state), _NONE
    after, events = classic.step(state, key) if isinstance(state, classic.MazeState) else simulation.tick(state, key)
    return Timeline(after, practice, past, future), events
