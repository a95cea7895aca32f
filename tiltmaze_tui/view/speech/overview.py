"""A level in brief, worked out from its view: its shape, the finish, and what stands in the way."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ...engine.grid import FLOOR, HOLE, OPEN, WALL, Grid, Place, beside
from ...engine.inputs import JUMPS, STEPS, Input
from ...engine.level import ROOM_RULES
from ...engine.pieces import piece_named
from ...engine.search import Reached, cheapest_first
from ...english import capital, counted, listed, with_spaces
from ..snapshot import View
from .cells import name
from .words import SpeechOptions, jumps_left

MOST_WORDS = 60
_MOST_CELLS = 4000  # that are searched for a way while a key waits
_JUMP_COST, _BLOCK_COST = 6, 100
_NAMED = 3  # kinds of thing in one list


def overview(view: View, speech: SpeechOptions) -> str:
    ground = view.ground
    finish = f"at {speech.place(view.finish)}" if view.game == ROOM_RULES else speech.offset(view.ball, view.finish)
    parts = [
        f"{counted(ground.height, 'row')} by {counted(ground.width, 'column')}, {_shape(ground)}.",
        f"You are {_region(view.ball, ground, speech)}.",
        f"The finish is {finish}.",
    ]
    if view.game == ROOM_RULES:
        parts += [f"{capital(jumps_left(view.jumps))}."] if view.jumps else []
        parts += [*(_in_the_way(view) if len(ground.flat) <= _MOST_CELLS else []), _inventory(view)]
    while len(with_spaces(*parts).split()) > MOST_WORDS:
        parts.pop()
    return with_spaces(*parts)


def _shape(ground: Grid) -> str:
    cells = ground.height * ground.width
    walls, holes = ground.flat.count(WALL) / cells, ground.flat.count(HOLE) / cells
    shape = "passages between walls" if walls > 0.33 else "floor with some walls" if walls > 0.1 else "a bare hall"
    return shape + (", and many holes" if holes > 0.2 else ", and some holes" if holes else "")


def _region(place: Place, ground: Grid, speech: SpeechOptions) -> str:
    down, across = (
        3 * (2 * at - 1) // (2 * size) for at, size in zip(place, (ground.height, ground.width), strict=True)
    )
    names = (
        (("north", "", "south"), ("west", "", "east"))
        if speech.compass
        else (("top", "", "bottom"), ("left", "", "right"))
    )
    region = with_spaces(names[0][down], names[1][across])
    return f"{'in' if speech.compass else 'at'} the {region}" if region else "in the middle"


def _way_through(view: View, targets: Collection[Place]) -> list[tuple[Place, bool]]:
    """The cheapest way, were gates, rubble and holes only costly. Each cell comes with whether it is jumped to."""
    passable = {place for thing in view.things if not thing.traits or thing.traits.solid for place in thing.cells}
    passable |= {place for thing in view.things for place in thing.keeps_shut}
    rows = tuple(
        "".join(
            FLOOR if letter == HOLE or (row, column) in passable else letter for column, letter in enumerate(text, 1)
        )
        for row, text in enumerate(view.ground.rows, 1)
    )
    cleared = view._replace(ground=replace(view.ground, rows=rows), forecasts=None)

    under_a_piece = {piece.cells[0] for piece in view.loose}

    def moves(place: Place) -> Iterator[tuple[Input, Place, int]]:
        for key, other in cleared.landings(place).items():
            if key in STEPS or view.ground.at(beside(place, key)) == HOLE:
                cost = _JUMP_COST if key in JUMPS else 1
                is_free = view.ground.at(other) in OPEN and other not in under_a_piece
                yield key, other, cost if is_free else cost + _BLOCK_COST

    def way_to(reached: Reached[Place]) -> list[tuple[Place, bool]]:
        return [(step.cell, step.key in JUMPS) for step in reached.steps()]

    found = cheapest_first(view.ball, moves, lambda reached: (reached.cell, way_to(reached)))
    return next((way_to(reached) for reached in found if reached.cell in targets), [])


def _blocks(view: View, way: Sequence[Place]) -> str:
    shut = [thing for place in way if view.ground.at(place) == WALL for thing in view.things_at(place)]
    blocks = [name(thing) for thing in shut if not thing.links]
    blocks += [f"what the {name(thing)} keeps shut" for thing in view.things if set(thing.keeps_shut) & set(way)]
    blocks += [name(piece) for piece in view.loose if piece.cells[0] in way]
    if holes := [place for place in way if view.ground.at(place) == HOLE]:
        blocks.append(_holes(view, holes))
    return listed(list(dict.fromkeys(blocks))[:_NAMED])


def _holes(view: View, holes: list[Place]) -> str:
    """Of those that a way leads into, and not over."""
    if view.jumps == 0:
        return "a hole" if len(holes) == 1 else counted(len(holes), "hole")
    around = ([view.ground.at(beside(hole, key)) for key in STEPS] for hole in holes)
    return "holes too wide to jump" if any(HOLE in sides for sides in around) else "a hole that cannot be jumped"


def why_stranded(view: View) -> str:
    """What lies on the shortest way to the finish."""
    if len(view.ground.flat) > _MOST_CELLS:
        return ""
    way = [place for place, _ in _way_through(view, [view.finish])]
    if not way:
        return "No path leads there from here."
    kinds = [
        thing.kind for thing in view.things if thing.traits and not set(way).isdisjoint((*thing.cells, *thing.reach))
    ]
    kinds += [view.hazards[place].thing.kind for place in way if place in view.hazards]
    obstacles = _blocks(view, way) or listed(list(dict.fromkeys(kinds))[:_NAMED])
    return f"In the way: {obstacles}." if obstacles else "What is still to come will cut it off."


def why_no_way(view: View, targets: Collection[Place]) -> str:
    """Whether to wait for a danger to pass, or to solve something first."""
    if len(view.ground.flat) > _MOST_CELLS:
        return "No way there is in sight."
    cells = [place for place, _ in _way_through(view, targets)]
    if not cells:
        return "Walls cut it off."
    if blocks := _blocks(view, cells):
        return f"In the way: {blocks}."
    dangers = [view.hazards[p].thing.kind for p in cells if p in view.hazards]
    dangers += [view.kind_of(mark) for place in cells if (mark := view.mark_at(place))]
    if not dangers and view.forecasts is not None:
        return "Travel does not use up a jump."
    return f"No safe way for now: {listed(list(dict.fromkeys(dangers))[:_NAMED]) or 'danger'} in the way."


def _in_the_way(view: View) -> list[str]:
    way = _way_through(view, [view.finish])
    if not way:
        return [] if view.ball == view.finish else ["Walls cut it off."]
    cells = [place for place, _ in way]
    shut = [thing for place in cells if view.ground.at(place) == WALL for thing in view.things_at(place)]
    blocks = _blocks(view, cells)
    traps = [thing.kind for place in cells for thing in view.things if place in thing.reach]
    crossed = list(dict.fromkeys(traps))[:_NAMED]
    if any(jumped for _, jumped in way):
        crossed.append("a hole to jump")
    gates = {name(thing): view.switches_of(thing) for thing in shut if thing.state == "shut" and thing.label}
    needs = [
        f"{gate} needs {name(plates[0]) if len(plates) == 1 else f'{len(plates)} {plates[0].kind}s at once'}"
        for gate, plates in gates.items()
    ]
    return [
        f"In the way: {blocks}." if blocks else "The way there is open.",
        f"{capital(listed(needs[:2]))}." if needs else "",
        f"Along it: {listed(crossed)}." if crossed else "",
    ]


def _inventory(view: View) -> str:
    things = [t for t in view.things if t.state != "spent" and (t.traits or piece_named(t.kind).in_the_overview)]
    switches, items = {thing.kind for thing in things if thing.links}, []
    for kind, number in Counter(thing.kind for thing in things).items():
        if number == 1 and kind not in switches:
            items.append(kind)
        elif kind.endswith("s"):
            items.append(f"{number} sets of {kind}")
        else:
            items.append(counted(number, kind).replace("rys", "ries"))
    return f"In this room: {', '.join(items)}." if items else ""
