"""The events of a room's tick, from the states before and after it."""

from collections.abc import Iterator

from ..engine.grid import FLOOR, HOLE
from ..engine.inputs import JUMPS, Input
from ..engine.rooms.simulation import RoomState
from ..engine.world.state import FIRE, LOOSE, RUBBLE, MutableWorld
from ..engine.world.things import Thing
from .events import Event, EventKind
from .things import things_of

Things = dict[str, Thing]


def events_of(before: RoomState, key: Input, after: RoomState) -> list[Event]:
    """Of the one tick that `key` played. Causes come before their effects."""
    acted, ball, blocked, rolled, sunk = before.room.act(before.world, before.ball, key)
    if after is before or not (blocked or _eventful(before, after)):
        return []
    old, new = {thing.id: thing for thing in things_of(before)}, {thing.id: thing for thing in things_of(after)}
    events, key = [], before.ball.wanted(key)
    if blocked:
        place = before.room.grid.place(blocked.cell)
        solid = (t for t in old.values() if place in t.cells and not t.links)
        events.append(
            Event(EventKind.BLOCKED, next(solid, None) if blocked.obstacle == "wall" else None, (place,), key)
        )
    elif after.place != before.place:
        events.append(Event(EventKind.JUMPED if key in JUMPS else EventKind.STEPPED, None, (after.place,), key))
    elif ball.has_just_moved:
        events.append(Event(EventKind.STAYED, None, (after.place,), key))
    if rolled is not None and not blocked:
        events += _rolls(before, rolled, sunk, old)
    if after.status != "completed" and not (after.death and after.death.walked_in):
        switched = list(_switched(old, new))
        by_ball = [event for event in switched if {before.place, after.place} & set(event.cells)]
        events += [
            *by_ball,
            *_strikes(before._replace(world=acted), after, old, new),
            *(e for e in switched if e not in by_ball),
        ]
        events += [
            *_lost_pieces(before, rolled or {}, sunk, old, new),
            *_endings(old, new),
            *_warnings(after, old, new),
            *_openings(old, new),
        ]
    if after.death:
        killer = after.room.traps[after.death.trap].id
        events.append(Event(EventKind.DIED, (old | new).get(killer), (after.place,)))
    elif after.status == "completed":
        events.append(Event(EventKind.FINISHED, None, (after.place,)))
    return events


def _eventful(before: RoomState, after: RoomState) -> bool:
    """Most ticks only count timers down."""
    if before.ball.cell != after.ball.cell:
        return True
    ticked = tuple(timer._replace(left=timer.left - 1) for timer in before.world.timers)
    return before.world._replace(timers=ticked) != after.world


def _rolls(before: RoomState, rolled: dict[int, int], sunk: frozenset[int], old: Things) -> Iterator[Event]:
    grid = before.room.grid
    for piece in (thing for thing in old.values() if thing.loose):
        cell = rolled.get(grid.cell(piece.cells[0]))
        if cell is None:
            yield Event(EventKind.STUCK, piece, piece.cells)
            continue
        yield Event(EventKind.ROLLED, piece, cells := (grid.place(cell),))
        if grid.cell(piece.cells[0]) in sunk:
            yield from (Event(kind, piece, cells) for kind in (EventKind.HOLE_FILLED, EventKind.GONE))


def _lost_pieces(
    before: RoomState, rolled: dict[int, int], sunk: frozenset[int], old: Things, new: Things
) -> Iterator[Event]:
    """Those that a trap has taken."""
    grid = before.room.grid
    for piece in (thing for thing in old.values() if thing.loose and thing.id not in new):
        if (cell := grid.cell(piece.cells[0])) not in sunk:
            yield Event(EventKind.GONE, piece, (grid.place(rolled.get(cell, cell)),))


def _switched(old: Things, new: Things) -> Iterator[Event]:
    for thing in new.values():
        was = old[thing.id].state if thing.links and thing.id in old else thing.state
        if (was, thing.state) in (("armed", "pressed"), ("armed", "spent"), ("up", "down")):
            yield Event(EventKind.PRESSED, thing, thing.cells)
        elif (was, thing.state) in (("pressed", "armed"), ("down", "up")):
            yield Event(EventKind.RELEASED, thing, thing.cells)


def _strikes(before: RoomState, after: RoomState, old: Things, new: Things) -> Iterator[Event]:
    room, world = before.room, after.world
    if before.world.ground == world.ground and all(timer.left > 1 for timer in before.world.timers[:1]):
        return
    changing = MutableWorld(before.world, after.ball.cell)
    if before.world.ground != world.ground:
        room.advance(changing, 1)  # the tick is played once more, to learn which trap changed which ground
    layers = dict(changing.laid)
    for trap in room.traps:
        if (thing := new.get(trap.id) or old.get(trap.id)) is None:
            continue
        due = {cell for timer in before.world.timers_of(trap.index, FIRE) if timer.left == 1 for cell in timer.cells}
        if hit := due.intersection(world.burning(trap.index)):
            yield Event(EventKind.STRUCK, thing, trap.places(sorted(hit)), first=old[trap.id].state != "active")
        changes: dict[EventKind, list[int]] = {}
        for cell in sorted(cell for cell, device in layers.items() if device == trap.index):
            was, now = before.world.ground[cell], world.ground[cell]
            leaving = trap.traits.solid and cell in trap.at and now == FLOOR
            if was != now and not leaving and not (was in LOOSE and now == FLOOR):
                changes.setdefault(_ground_change(was, now), []).append(cell)
        yield from (Event(kind, thing, trap.places(cells)) for kind, cells in changes.items())


def _ground_change(was: str, now: str) -> EventKind:
    if now in (HOLE, RUBBLE):
        return EventKind.HOLE_OPENED if now == HOLE else EventKind.RUBBLE_LEFT
    return EventKind.HOLE_FILLED if was == HOLE else EventKind.RUBBLE_CLEARED


def _endings(old: Things, new: Things) -> Iterator[Event]:
    for thing in old.values():
        if thing.traits and thing.id not in new:
            yield Event(EventKind.GONE, thing, thing.cells)
        elif thing.traits and thing.state == "active" and new[thing.id].state != "active":
            yield Event(EventKind.CALMED, new[thing.id], thing.cells)


def _warnings(after: RoomState, old: Things, new: Things) -> Iterator[Event]:
    for _, _, device, cells in after.room.fresh_warnings(after.world):
        trap = after.room.traps[device]
        first = trap.id not in old or old[trap.id].state in ("armed", "resting") or after.ticks == 1
        yield Event(EventKind.WARNED, new[trap.id], trap.places(cells), first=first)


def _openings(old: Things, new: Things) -> Iterator[Event]:
    for door in (thing for thing in new.values() if thing.id in old):
        was = old[door.id]
        if door.keeps_shut != was.keeps_shut:
            changed = tuple(sorted({*door.keeps_shut} ^ {*was.keeps_shut}))
            yield Event(EventKind.SHUT if changed[0] in door.keeps_shut else EventKind.OPENED, door, changed)
        elif door.state not in ("open", "shut"):
            continue
        elif door.state != was.state:
            yield Event(EventKind.OPENED if door.state == "open" else EventKind.SHUT, door, door.cells)
        elif door.changes_in_ms and not was.changes_in_ms:
            yield Event(EventKind.CLOSING, door, door.cells)
