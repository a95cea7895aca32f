"""A room's things: its traps and pieces as they are now, with a letter for each link."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from ..engine.grid import WALL, Grid
from ..engine.pieces import PIECES, piece_named
from ..engine.pieces.loose import GONE
from ..engine.pieces.piece import Switch
from ..engine.rooms.room import Room
from ..engine.rooms.simulation import RoomState
from ..engine.world.device import Device
from ..engine.world.state import BARRIERS, World
from ..engine.world.things import Thing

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
    room, ball = state.room, state.ball.cell
    remembered = _of_a_small_room if room.is_small else _of_a_large_room
    fixed = remembered(room, state.world, ball if ball in room.switches else 0, state.ticks > 0)
    loose = zip(room.loose, state.loose, strict=True)
    return (*fixed, *(thing._replace(cells=(room.grid.place(cell),)) for thing, cell in loose if cell != GONE))


def _fixed_things(room: Room, world: World, ball: int, begun: bool) -> tuple[Thing, ...]:
    reports = {device.id: thing for device in room.devices if (thing := device.report(world))}
    switches: list[Thing] = []
    for label, devices in _links(room):
        if present := [device for device in devices if device.id in reports]:
            reports |= {device.id: reports[device.id]._replace(label=label) for device in present}
            switch = piece_named(present[0].switch_kind)
            assert isinstance(switch, Switch)
            blank = Thing("", switch.kind, (), links=tuple(device.id for device in present), label=label)
            switches += switch.switch_things(blank, present, world, ball, begun)
    ground = _without_waiting_traps(room.grid, world.ground, reports.values())
    for cell, index in room.shut_from_afar.items():
        if world.ground[cell] in BARRIERS and (thing := reports.get(room.devices[index].id)):
            reports[thing.id] = thing._replace(keeps_shut=(*thing.keeps_shut, room.grid.place(cell)))
    unreported = [
        (piece, room.level.pieces_of(kind)) for kind, piece in PIECES.items() if kind not in room.device_kinds
    ]
    pieces = (piece.things(placements, room.grid, ground) for piece, placements in unreported)
    return (*reports.values(), *switches, *chain.from_iterable(pieces))


_of_a_small_room, _of_a_large_room = lru_cache(1024)(_fixed_things), lru_cache(4)(_fixed_things)


def _without_waiting_traps(grid: Grid, ground: str, things: Iterable[Thing]) -> str:
    """A solid trap that lies in wait stands in the ground as rubble does, but is itself."""
    for thing in things:
        if thing.traits and thing.traits.solid and thing.state != "active":
            for cell in map(grid.cell, thing.cells):
                ground = ground[:cell] + WALL + ground[cell + 1 :]
    return ground
