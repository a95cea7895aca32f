"""A room's things: what each device reports, the switches that work them, the rubble and the marbles."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..engine.traps.device import Device, TrapDevice
from ..engine.traps.gate import GateDevice
from ..engine.traps.room import Room
from ..engine.traps.simulation import RoomState
from ..engine.traps.things import HEAP, MARBLE, PLATE, TRIGGER, Thing, ThingState
from ..engine.traps.world import RUBBLE, Scene, World

LETTERS = "abcdefghjkmnpqrstuwyz"  # without i, l, o, v and x, which the board draws as shapes


class Link(NamedTuple):
    """One trigger or one set of plates, and all that it works."""

    label: str
    devices: list[Device]


@lru_cache(maxsize=64)
def _links(room: Room) -> list[Link]:
    shared: dict[object, list[Device]] = {}
    for device in room.devices:
        if device.switches:
            shared.setdefault((device.switch_kind, frozenset(device.switches)), []).append(device)
    in_reading_order = sorted(shared.values(), key=lambda devices: min(devices[0].switches))
    return [Link(_label(number), devices) for number, devices in enumerate(in_reading_order)]


def _label(number: int) -> str:
    times, letter = divmod(number, len(LETTERS))
    return LETTERS[letter] * (times + 1)


def things_of(state: RoomState) -> tuple[Thing, ...]:
    room, world, (ball, _, _) = state[:3]
    found = (_of_a_small_room if room.is_small else _of_a_large_room)(
        room, world, ball * (ball in _switches(room)), state.ticks > 0
    )
    return found + marbles_of(state) if state.marbles else found


@lru_cache(maxsize=64)
def _switches(room: Room) -> frozenset[int]:
    """Only there does the ball change what a thing reports."""
    return frozenset(cell for device in room.devices for cell in device.switches)


def marbles_of(state: RoomState) -> tuple[Thing, ...]:
    place = state.room.grid.place
    return tuple(Thing(f"{MARBLE}-{n}", MARBLE, (place(cell),)) for n, cell in enumerate(state.marbles, 1) if cell)


def _things(room: Room, world: World, ball: int, begun: bool) -> tuple[Thing, ...]:
    reports = {device.id: thing for device in room.devices if (thing := device.report(world))}
    scene, switches = Scene(world, ball), list[Thing]()
    for label, devices in _links(room):
        if present := [device for device in devices if device.id in reports]:
            reports |= {device.id: reports[device.id]._replace(label=label) for device in present}
            switch = Thing("", present[0].switch_kind, (), None, tuple(device.id for device in present), label)
            if isinstance(present[0], GateDevice):
                switches += _plates(switch, present[0], scene)
            else:
                switches.append(
                    _trigger(switch, [d for d in present if isinstance(d, TrapDevice)], world, scene, begun)
                )
    return (*reports.values(), *switches, *_rubble(room, world.ground, reports))


_of_a_small_room, _of_a_large_room = lru_cache(1024)(_things), lru_cache(4)(_things)


def _plates(plate: Thing, gate: GateDevice, scene: Scene) -> Iterator[Thing]:
    for number, cell in enumerate(gate.switches, 1):
        state: ThingState = "down" if gate.holds_down(scene, cell) else "up"
        yield plate._replace(id=f"{PLATE}-{plate.label}{number}", cells=gate.places([cell]), state=state)


def _trigger(trigger: Thing, traps: list[TrapDevice], world: World, scene: Scene, begun: bool) -> Thing:
    live = [trap for trap in traps if not trap.spent(world)]
    # Before the first tick, a ball that starts on a trigger has not pressed it.
    pressed = begun and any(scene.pressed(trap.switches, trap.index) for trap in live)
    state: ThingState = "pressed" if pressed else "armed" if live else "spent"
    return trigger._replace(id=f"{TRIGGER}-{trigger.label}", cells=traps[0].places(traps[0].switches), state=state)


def _rubble(room: Room, ground: str, reports: dict[str, Thing]) -> Iterator[Thing]:
    """A solid trap that lies in wait stands in the ground as rubble does, but is itself."""
    solid = {
        place for t in reports.values() if t.traits and t.traits.solid and t.state != "active" for place in t.cells
    }
    cell = -1
    while (cell := ground.find(RUBBLE, cell + 1)) >= 0:
        if (place := room.grid.place(cell)) not in solid:
            yield Thing(f"{HEAP}-{place[0]}-{place[1]}", HEAP, (place,))
