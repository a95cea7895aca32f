"""Why the ball died, worked out by playing the attempt's bytes into a second simulation."""

from contextlib import suppress
from typing import NamedTuple

from ..engine.grid import Place
from ..engine.inputs import MOVES, Input
from ..engine.timeline import Timeline, advance
from ..engine.traps.simulation import RoomState, tick
from ..engine.traps.things import Traits
from ..engine.traps.timing import BEAT
from ..view.speech.death import Cause
from .budget import OutOfBudget
from .explorer import Explorer

_LEAD_IN = 2 * BEAT  # ticks replayed before the warning begins
_EFFORT = 2_000_000  # spent on the last chance; a player is waiting


class Moment(NamedTuple):
    """A tick: the state before it, and its input."""

    state: RoomState
    key: Input


class Inquest(NamedTuple):
    end: RoomState
    traits: Traits
    warning_ms: int
    walked_in: bool
    last_chance: int | None  # the last tick at which an input could have saved the ball
    reacted: int | None  # the tick of the first move asked for after that
    ring: tuple[Place, ...]
    lead_up: tuple[Moment, ...]  # from shortly before the warning

    def cause(self, ticks_after_death: int | None = None) -> Cause:
        """`ticks_after_death` is when a key came, if the player's reaction arrived after the blow."""
        end, reacted = self.end, self.reacted
        if reacted is None and ticks_after_death is not None:
            reacted = end.ticks + ticks_after_death
        last_beat = [
            m for m in self.lead_up if m.state.ticks >= end.ticks - 1 - (end.ticks - 1) % BEAT or self.walked_in
        ]
        moves = (m.state.ball.wanted(m.key) for m in reversed(last_beat) if m.state.place != end.place)
        late = None if self.last_chance is None else (reacted or end.ticks + 1) - self.last_chance
        turns_ago = (end.ticks - (self.last_chance or end.ticks)) // BEAT
        key = next(moves, Input.WAIT)
        return Cause(self.traits, self.warning_ms, self.walked_in, key, late, reacted is not None, turns_ago)


def hold_inquest(opening: Timeline, inputs: str, live: bool) -> Inquest:
    moments, end = _last_moments(opening, inputs)
    assert end.death is not None
    trap = end.room.traps[end.death.trap]
    shown = BEAT if end.death.walked_in else trap.warning
    fatal = (
        timer for timer in moments[-1].state.world.warnings() if timer[2] == trap.index and end.ball.cell in timer[3]
    )
    ring = (end.ball.cell,) if end.death.walked_in else next(fatal)[3]
    lead_up = moments[-(shown + _LEAD_IN + 1) :]
    last_chance = None if end.death.walked_in else _last_chance(moments, end.ticks, live)
    later_moves = (
        m.state.ticks + 1 for m in moments if m.key in MOVES and last_chance and m.state.ticks >= last_chance
    )
    return Inquest(
        end,
        trap.traits,
        trap.spec.warning_ms,
        end.death.walked_in,
        last_chance,
        next(later_moves, None),
        tuple(map(end.room.grid.place, ring)),
        lead_up,
    )


def _last_moments(timeline: Timeline, inputs: str) -> tuple[tuple[Moment, ...], RoomState]:
    # Each tick's moment is filed under the state it led to, so that undone stretches drop out.
    led_to: dict[int, tuple[RoomState, Moment]] = {}
    for key in map(Input, inputs):
        before, timeline = timeline.state, advance(timeline, key)[0]
        assert isinstance(before, RoomState) and isinstance(timeline.state, RoomState)
        if key not in (Input.HINT, Input.UNDO, Input.REDO):
            led_to[id(timeline.state)] = timeline.state, Moment(before, key)
    end = state = timeline.state
    assert isinstance(end, RoomState)
    moments: list[Moment] = []
    while id(state) in led_to:
        moments.append(led_to[id(state)][1])
        state = moments[-1].state
    return tuple(reversed(moments)), end


def _last_chance(moments: tuple[Moment, ...], death_tick: int, live: bool) -> int | None:
    """The last input that could have outlived this death, and not only the warnings that showed then.

    By turns, only the first tick of a turn takes an input.
    """
    explorer = Explorer(moments[0].state.room, effort=_EFFORT)
    with suppress(OutOfBudget):
        for state in (moment.state for moment in reversed(moments)):
            if (live or state.ticks % BEAT == 0) and any(
                explorer.can_get_clear(tick(state, key)[0], death_tick) for key in (*MOVES, Input.WAIT)
            ):
                return int(state.ticks + 1)
    return None
