"""Why the ball died, worked out by playing the attempt's bytes into a second simulation."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile, tee
from typing import NamedTuple

from ..engine.grid import Place
from ..engine.inputs import MOVES, Input
from ..engine.rooms.simulation import RoomState, idle, tick
from ..engine.timeline import Timeline, advance
from ..engine.world.things import TrapTraits
from ..engine.world.timing import BEAT
from ..view.snapshot import view_of
from ..view.speech.death import DeathCause
from .budget import OutOfBudget
from .room_search import RoomSearch

_LEAD_IN = 2 * BEAT  # ticks replayed before the warning begins
_EFFORT = 2_000_000  # spent on the last chance; a player is waiting


class PlayedTick(NamedTuple):
    """A tick: the state before it, and its input."""

    state: RoomState
    key: Input


class InputAndIdling(NamedTuple):
    """An input, and the ticks without one that follow it."""

    state: RoomState
    key: Input
    ticks: int


class DeathAnalysis(NamedTuple):
    end: RoomState
    traits: TrapTraits
    warning_ms: int
    walked_in: bool
    last_chance: int | None  # the last tick at which an input could have saved the ball
    reacted: int | None  # the tick of the first move asked for after that
    ring: tuple[Place, ...]
    lead_up: tuple[PlayedTick, ...]  # from shortly before the warning

    def cause(self, ticks_after_death: int | None = None) -> DeathCause:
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
        answered = reacted is not None
        return DeathCause(self.traits, self.warning_ms, self.walked_in, key, late, answered, turns_ago, _cover(end))


def _cover(end: RoomState) -> str:
    """The kind of the loose piece that now stands between the ball and the trap that aimed at it, if one does."""
    view = view_of(end)
    hazard = view.hazards.get(view.ball)
    is_behind_cover = hazard and not hazard.traits.roams and view.ball not in hazard.thing.reach
    return view.loose[0].kind if is_behind_cover and view.loose else ""


def analyse_death(opening: Timeline, inputs: str, live: bool) -> DeathAnalysis:
    stretches, end = _stretches(opening, inputs)
    assert end.death is not None
    trap = end.room.traps[end.death.trap]
    shown = BEAT if end.death.walked_in else trap.warning
    for_the_replay, for_the_chance, for_the_reaction = tee(_backwards(stretches), 3)
    lead_up = tuple(islice(for_the_replay, shown + _LEAD_IN + 1))[::-1]
    marks = lead_up[-1].state.world.warnings()
    fatal = (cells for _, _, device, cells in marks if device == trap.index and end.ball.cell in cells)
    ring = (end.ball.cell,) if end.death.walked_in else next(fatal)
    last_chance = None if end.death.walked_in else _last_chance(for_the_chance, end, live)
    since = takewhile(lambda moment: last_chance and moment.state.ticks >= last_chance, for_the_reaction)
    reacted = min((moment.state.ticks + 1 for moment in since if moment.key in MOVES), default=None)
    return DeathAnalysis(
        end,
        trap.traits,
        trap.spec.warning_ms,
        end.death.walked_in,
        last_chance,
        reacted,
        tuple(map(end.room.grid.place, ring)),
        lead_up,
    )


def _stretches(timeline: Timeline, inputs: str) -> tuple[list[InputAndIdling], RoomState]:
    """The last first. Each is filed under the state that it led to, so that what was undone drops out."""
    led_to: dict[int, tuple[RoomState, InputAndIdling]] = {}
    for piece in re.findall("._*", inputs):
        while piece:
            before, key = timeline.state, Input(piece[0])
            timeline, played = advance(timeline, key)[0], 1
            assert isinstance(before, RoomState) and isinstance(timeline.state, RoomState)
            if key not in (Input.HINT, Input.UNDO, Input.REDO):
                later = idle(timeline.state, len(piece) - 1)
                timeline, played = timeline._replace(state=later), max(1, later.ticks - before.ticks)
                led_to[id(later)] = later, InputAndIdling(before, key, played)
            piece = piece[played:]
    end = state = timeline.state
    assert isinstance(end, RoomState)
    stretches: list[InputAndIdling] = []
    while id(state) in led_to:
        stretches.append(led_to[id(state)][1])
        state = stretches[-1].state
    return stretches, end


def _backwards(stretches: list[InputAndIdling]) -> Iterator[PlayedTick]:
    """Tick by tick, and only as far back as anybody asks."""
    for state, key, ticks in stretches:
        moments = [PlayedTick(state, key)]
        while len(moments) < ticks:
            moments.append(PlayedTick(tick(*moments[-1])[0], Input.NOTHING))
        yield from reversed(moments)


def _last_chance(backwards: Iterator[PlayedTick], end: RoomState, live: bool) -> int | None:
    """The last input that could have outlived this death, and not only the warnings that showed then.

    By turns, only the first tick of a turn takes an input.
    """
    search = RoomSearch(end.room, effort=_EFFORT)
    with suppress(OutOfBudget):
        for state in (moment.state for moment in backwards):
            if (live or state.ticks % BEAT == 0) and any(
                search.can_get_clear(tick(state, key)[0], end.ticks) for key in (*MOVES, Input.WAIT)
            ):
                return int(state.ticks + 1)
    return None
