"""What is on its way between two views, and where it has got to."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from ....engine.grid import Place, beside
from ....engine.inputs import HEADING
from ....engine.world.things import Thing
from ...snapshot import View, hole_plugged_by
from ...speech.words import distance
from ...window_size import Size
from ..scene import Motion
from .cell import Figure
from .figures import ball_figure, figure_of

_NUDGE = 0.25  # of a cell


class Traveller(NamedTuple):
    figure: Figure
    row: float  # of its cell
    column: float


def travellers(view: View, motion: Motion, cell: Size) -> dict[str, Traveller]:
    """By the id of the thing, which is then not drawn on its own cell. The ball's is "ball"."""
    before, progress = motion.before, motion.progress
    found = {}
    for was in before.things:
        now = view.thing(was.id)
        slides = was.loose or (was.traits and was.traits.roams and view.pace == "turns")
        if now and slides and len(now.cells) == len(was.cells) == 1 and now.cells != was.cells:
            found[was.id] = _between(figure_of(now)._replace(is_loose=True), was.cells[0], now.cells[0], progress)
        elif was.loose and now is None and (hole := hole_plugged_by(was, before, view)):
            shrink = round(max(0.0, 2 * progress - 1) * (cell.height - 1))
            figure = figure_of(was)._replace(label="", shrink=shrink)
            found[was.id] = _between(figure, was.cells[0], hole, min(1.0, 2 * progress))
    for id, lane in shots_fired(before, view).items():
        hazard = view.hazards[lane[-1]]
        figure = figure_of(hazard.thing)._replace(label="", is_loose=True)
        found[f"shot of {id}"] = _between(figure, hazard.thing.cells[0], lane[-1], progress)
    if view.ball != before.ball:
        found["ball"] = _between(ball_figure(view), before.ball, view.ball, progress)
    elif motion.tilt in HEADING:
        there_and_back = _NUDGE * min(1.0, 3 * (1 - progress))
        found["ball"] = _between(ball_figure(view), view.ball, beside(view.ball, motion.tilt), there_and_back)
    return found


def _between(figure: Figure, origin: Place, target: Place, part: float) -> Traveller:
    row, column = (start + (end - start) * part for start, end in zip(origin, target, strict=True))
    return Traveller(figure, row, column)


def shots_fired(before: View, view: View) -> dict[str, list[Place]]:
    """The lane of each trap that aims and has just fired, nearest cell first."""
    lanes: dict[str, list[Place]] = {}
    for place, (thing, traits, _) in view.hazards.items():
        if thing.direction and not traits.roams and place not in before.hazards:
            lanes.setdefault(thing.id, []).append(place)
    for lane in lanes.values():
        lane.sort(key=partial(distance, view.hazards[lane[0]].thing.cells[0]))
    return lanes


def sliding_door(door: Thing, motion: Motion, cell: Size) -> Figure | None:
    """The shut picture of what has just opened or shut, partly raised."""
    was = motion.before.thing(door.id)
    if was is None or {was.state, door.state} != {"open", "shut"}:
        return None
    shut, raised = (was, motion.progress) if door.state == "open" else (door, 1 - motion.progress)
    return figure_of(shut)._replace(label="", shift=(-round(raised * (2 * cell.height - 1)), 0))


def has_motion(before: View, view: View) -> bool:
    """Whether anything would be seen to move."""
    if before.ball != view.ball or shots_fired(before, view):
        return True

    def places(of: View) -> list[object]:
        roams = (thing for thing in of.things if thing.traits and thing.traits.roams and of.pace == "turns")
        doors = (thing.state for thing in of.things if thing.state in ("open", "shut"))
        return [*(thing.cells for thing in (*of.loose, *roams)), *doors]

    return places(before) != places(view)


def figures_by_cell(traveller: Traveller, cell: Size) -> Iterator[tuple[Place, Figure]]:
    """Its figure on each cell that it overlaps."""
    figure, row, column = traveller
    for place in product({math.floor(row), math.ceil(row)}, {math.floor(column), math.ceil(column)}):
        shift = round((row - place[0]) * 2 * cell.height), round((column - place[1]) * cell.width)
        yield place, figure._replace(shift=shift)
