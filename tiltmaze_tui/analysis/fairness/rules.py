"""What the rules of reaction and announcement ask of one input. The searches differ only in where they ask."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine.inputs import MOVES, Input
from ...engine.rooms.ball import Ball
from ...engine.rooms.room import Room
from ...engine.world.state import FIRE, Timer, World
from ...engine.world.timing import BEAT, REACTION, REACTION_MS, TICK_MS
from ...english import where
from ..room_search import RoomSearch

SPARE_TICKS = 2 * BEAT  # for which a ball must outlive every warning to count as clear


class Violation(NamedTuple):
    rule: str
    message: str
    trap: int | None = None  # its number in the room
    route: Sequence[Input] = ()  # that shows it: a beat each, but NOTHING is one tick

    @property
    def commands(self) -> list[str]:
        return ["tick" if key is Input.NOTHING else key.word for key in self.route]


def trap_violation(room: Room, trap: int, rule: str, message: str, route: Sequence[Input] = ()) -> Violation:
    return Violation(rule, f"trap {trap + 1} ({room.traps[trap].traits.kind}) {message}", trap + 1, tuple(route))


def unseen_warnings(room: Room, world: World) -> list[Timer]:
    """Those too new to have been reacted to. The spread of a hazard that stands in plain sight is never news."""
    fresh = [t for t in world.timers if t.action == FIRE and room.traps[t.device].warning - t.left < REACTION]
    if fresh and world.hot:
        standing = {trap for _, trap in room.standing_hazards(world)}
        return [timer for timer in fresh if timer.device not in standing]
    return fresh


def no_way_out(room: Room, before: World, origin: int, key: Input) -> Violation | None:
    """For an input, made on this cell, that leaves the ball no way out. None if no new warning is the cause."""
    moved = room.act(before, Ball(origin), key)
    before, cell = moved.world, moved.ball.cell
    ticks = 1 if key is Input.NOTHING else BEAT
    unseen = [t for world in (before, room.elapse(before, cell, ticks)[0]) for t in unseen_warnings(room, world)]
    traps = {timer.device for timer in unseen}
    standing = {trap for _, trap in room.standing_hazards(before)}

    def clear_without(devices: set[int], world: World) -> bool:
        after, struck = (calm := room.numbed(devices)).elapse(world, cell, ticks)
        return cell not in struck and RoomSearch(calm).gets_clear(after, cell)

    if not unseen or not clear_without(traps, before.without(traps)):
        return None
    # To be caught by what was spreading in plain sight is to have lost a race, and not to have been surprised.
    if standing and clear_without(standing, before.without(standing)._replace(hot=before.hot)):
        return None
    trap = next((timer.device for timer in unseen if cell in timer.cells), unseen[0].device)
    ball = f"a ball that goes {key.word} to" if key in MOVES else "a ball that stays at"
    message = f"leaves no way out for {ball} {where(room.grid.place(cell))} in the {REACTION_MS} ms before it can react"
    return trap_violation(room, trap, "reaction", message)


def too_quick(room: Room, killer: int, route: Sequence[Input]) -> Iterator[Violation]:
    """For a route on which this trap kills."""
    trap = room.traps[killer]
    if trap.warning <= REACTION:
        message = f"warns for {trap.spec.warning_ms} ms, and a player needs more than {REACTION_MS} ms to react"
        yield trap_violation(room, killer, "reaction", message, route)


def unannounced(
    room: Room, before: World, after: World, struck: dict[int, int], ticks: int
) -> Iterator[tuple[int, str]]:
    """Each trap that breaks its word in these ticks, and how.

    A mark must begin with its whole warning and only count down, and only its running out may make a cell lethal.
    """
    marks = [timer for timer in before.timers if timer.action == FIRE]
    for left, action, trap, cells in after.timers:
        if (
            action == FIRE
            and left <= room.traps[trap].warning - ticks
            and (left + ticks, FIRE, trap, cells) not in marks
        ):
            yield (
                trap,
                f"marked {where(room.grid.place(cells[0]))} for less than {room.traps[trap].warning * TICK_MS} ms",
            )
    for cell, trap in after.hot.union(struck.items()) - before.hot:
        warned = room.traps[trap].warning < ticks or any(
            t.device == trap and t.left <= ticks and cell in t.cells for t in marks
        )
        if not warned:
            yield trap, f"hit {where(room.grid.place(cell))}, which it had not marked"
