"""The editor's edits. Each takes a level that loads and gives another that loads, or raises InputError."""

from ..engine.grid import FINISH, FLOOR, MAX_SIDE, START, WALL, Grid, Place
from ..engine.inputs import STEPS
from ..engine.level import Gate, Level, Trap
from ..engine.traps.kinds import KINDS
from ..engine.traps.timing import SHORTEST_WARNING_MS
from ..storage.levels.level_tables import LONGEST_WARNING_MS, MOST_DEVICES, check_marbles, no_room_for_a_marble
from ..storage.text import InputError

Device = Trap | Gate
_CLOCKWISE = [STEPS[index].word for index in (0, 3, 1, 2)]


def blank_level(name: str) -> Level:
    return Level(name, Grid((".......", ".......", "S.....E", ".......", ".......")))


def devices(level: Level) -> tuple[Device, ...]:
    return level.traps + level.gates


def switches(device: Device) -> tuple[Place, ...]:
    return device.plates if isinstance(device, Gate) else device.trigger


def _with_letter(rows: tuple[str, ...], place: Place, letter: str) -> tuple[str, ...]:
    row, column = place[0] - 1, place[1] - 1
    return (*rows[:row], rows[row][:column] + letter + rows[row][column + 1 :], *rows[row + 1 :])


def paint(level: Level, place: Place, letter: str, rubble: bool = False) -> Level:
    """Painting the start or the finish moves it."""
    grid, rows = level.grid, level.rows
    under = grid.at(place)
    if under in (START, FINISH) and under != letter:
        raise InputError(f"the {'start' if under == START else 'finish'} is here; put it somewhere else first")
    if letter in (START, FINISH):
        rows = _with_letter(rows, grid.start if letter == START else grid.finish, FLOOR)
    marbles = tuple(marble for marble in level.marbles if marble != place)
    heaps = tuple(heap for heap in level.rubble if heap != place) + (place,) * rubble
    return _tidied(level._replace(grid=Grid(_with_letter(rows, place, letter)), rubble=heaps, marbles=marbles))


def resize(level: Level, columns: int, rows: int) -> Level:
    grid = level.grid
    if max(columns, rows) > MAX_SIDE:
        raise InputError(f"the limit is {MAX_SIDE} by {MAX_SIDE} cells")
    if any(row > rows or column > columns for row, column in (grid.start, grid.finish)):
        raise InputError("that would cut off the start or the finish; move it first")
    lines = (*grid.rows, *[""] * (rows - grid.height))[:rows]
    return _tidied(level._replace(grid=Grid(tuple(line[:columns].ljust(columns, FLOOR) for line in lines))))


def _tidied(level: Level) -> Level:
    """Without the cells that the ground no longer suits. A device left with no switch gets the start."""
    grid = level.grid

    def on(places: tuple[Place, ...], grounds: str) -> tuple[Place, ...]:
        return tuple(place for place in places if grid.at(place) in grounds)

    traps, gates = [], []
    for trap in level.traps:
        traits = KINDS[trap.kind].traits
        at, trigger = on(trap.at, traits.stands_on), on(trap.trigger, FLOOR + START)
        if at or "at" not in traits.needs:
            traps.append(trap._replace(at=at, trigger=trigger or (grid.start,) * ("trigger" in traits.needs)))
    for gate in level.gates:
        if at := tuple(place for place in on(gate.at, FLOOR) if all(place not in trap.at for trap in traps)):
            plates = tuple(plate for plate in on(gate.plates, FLOOR + START) if plate not in at)
            gates.append(gate._replace(at=at, plates=plates or (grid.start,)))
    level = level._replace(traps=tuple(traps), gates=tuple(gates), rubble=on(level.rubble, WALL))
    taken = no_room_for_a_marble(level)
    check_marbles(level := level._replace(marbles=tuple(m for m in on(level.marbles, FLOOR) if m not in taken)))
    return level


def toggle_marble(level: Level, place: Place) -> Level:
    if place in no_room_for_a_marble(level):
        raise InputError("a marble cannot lie on a gate, or on a trap that rolls")
    return _tidied(paint(level, place, FLOOR)._replace(marbles=_toggled(level.marbles, place)))


def add_device(level: Level, kind: str, place: Place) -> tuple[Level, int]:
    """A trap of a kind, or a "gate", on ground made to suit it. Also gives its index among `devices`."""
    if len(devices(level)) >= MOST_DEVICES:
        raise InputError(f"a room may have at most {MOST_DEVICES} traps and gates")
    grounds = FLOOR if kind == "gate" else KINDS[kind].traits.stands_on
    if level.grid.at(place) not in grounds:
        level = paint(level, place, grounds[0])
    if kind == "gate":
        if any(place in trap.at for trap in level.traps):
            raise InputError("a gate cannot stand on a trap")
        return _tidied(level._replace(gates=(*level.gates, Gate((place,), ())))), len(devices(level))
    needs = KINDS[kind].traits.needs
    at, trigger = ((place,), ()) if "at" in needs else ((), (place,))
    trap = Trap(kind, 600, at, trigger, "right" if "direction" in needs else None)
    return _tidied(level._replace(traps=(*level.traps, trap))), len(level.traps)


def _with_device(level: Level, index: int, *replacement: Device) -> Level:
    changed = (*devices(level)[:index], *replacement, *devices(level)[index + 1 :])
    traps = tuple(device for device in changed if isinstance(device, Trap))
    return _tidied(level._replace(traps=traps, gates=tuple(device for device in changed if isinstance(device, Gate))))


def _toggled(places: tuple[Place, ...], place: Place) -> tuple[Place, ...]:
    return tuple(other for other in places if other != place) if place in places else (*places, place)


def remove_device(level: Level, index: int) -> Level:
    return _with_device(level, index)


def toggle_cell(level: Level, index: int, place: Place) -> Level:
    """A trap of one cell is moved there."""
    device = devices(level)[index]
    traits = KINDS[device.kind].traits if isinstance(device, Trap) else None
    if traits and "at" not in traits.needs:
        raise InputError(f"the {traits.kind} has no cells of its own")
    if level.grid.at(place) not in (traits.stands_on if traits else FLOOR):
        raise InputError("it cannot stand on this ground")
    return _with_device(
        level, index, device._replace(at=(place,) if traits and traits.single else _toggled(device.at, place))
    )


def toggle_switch(level: Level, index: int, place: Place) -> Level:
    device = devices(level)[index]
    if level.grid.at(place) not in FLOOR + START:
        raise InputError("a trigger or a plate needs open floor")
    stand_in = switches(device) == (level.grid.start,) and place != level.grid.start
    places = (place,) if stand_in else _toggled(switches(device), place)
    if isinstance(device, Gate):
        return _with_device(level, index, device._replace(plates=places))
    traits = KINDS[device.kind].traits
    if "trigger" not in traits.needs + traits.takes:
        raise InputError(f"the {device.kind} takes no trigger")
    return _with_device(level, index, device._replace(trigger=places))


def turn(level: Level, index: int) -> Level:
    device = devices(level)[index]
    if isinstance(device, Gate) or device.direction is None:
        raise InputError("it has no direction")
    return _with_device(level, index, device._replace(direction=_CLOCKWISE[_CLOCKWISE.index(device.direction) - 3]))


def change_warning(level: Level, index: int, by_ms: int) -> Level:
    device = devices(level)[index]
    if isinstance(device, Gate):
        raise InputError("a gate gives no warning")
    warning_ms = max(SHORTEST_WARNING_MS, min(LONGEST_WARNING_MS, device.warning_ms + by_ms))
    return _with_device(level, index, device._replace(warning_ms=warning_ms))
