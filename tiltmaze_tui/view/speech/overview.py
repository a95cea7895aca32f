"""A level in brief, worked out from its view: its shape, the finish, and what stands in the way."""

import heapq
from collections import Counter
from collections.abc import Collection

from ...engine.grid import FLOOR, HOLE, OPEN, WALL, Grid, Place, beside
from ...engine.inputs import JUMPS, STEPS
from ...engine.traps.things import GATE, HEAP, PLATE, TRIGGER
from ..frame import View
from .cells import name
from .words import Manner, capital, counted, jumps_left, listed, sentence

MOST_WORDS = 60
_MOST_CELLS = 4000  # that are searched for a way while a key waits
_JUMP_COST, _BLOCK_COST = 6, 100
_NAMED = 3  # kinds of thing in one list


def overview(view: View, manner: Manner) -> str:
    ground = view.ground
    parts = [
        f"{counted(ground.height, 'row')} by {counted(ground.width, 'column')}, {_shape(ground)}.",
        f"You are {_region(view.ball, ground, manner)}.",
        f"The finish is {manner.offset(view.ball, view.finish)}.",
    ]
    if view.game == "traps":
        parts += ["" if view.jumps is None else f"{capital(jumps_left(view.jumps))}."]
        parts += [*(_in_the_way(view) if len(ground.flat) <= _MOST_CELLS else []), _inventory(view)]
    while len(sentence(*parts).split()) > MOST_WORDS:
        parts.pop()
    return sentence(*parts)


def _shape(ground: Grid) -> str:
    cells = ground.height * ground.width
    walls, holes = ground.flat.count(WALL) / cells, ground.flat.count(HOLE) / cells
    shape = "passages between walls" if walls > 0.33 else "floor with some walls" if walls > 0.1 else "a bare hall"
    return shape + (", and many holes" if holes > 0.2 else ", and some holes" if holes else "")


def _region(place: Place, ground: Grid, manner: Manner) -> str:
    down, across = (
        3 * (2 * at - 1) // (2 * size) for at, size in zip(place, (ground.height, ground.width), strict=True)
    )
    names = (
        (("north", "", "south"), ("west", "", "east"))
        if manner.compass
        else (("top", "", "bottom"), ("left", "", "right"))
    )
    region = sentence(names[0][down], names[1][across])
    return f"{'in' if manner.compass else 'at'} the {region}" if region else "in the middle"


def _way_through(view: View, targets: Collection[Place]) -> list[tuple[Place, bool]]:
    """The cheapest way, were gates, rubble and holes only costly. Each cell comes with whether it is jumped to."""
    passable = {place for thing in view.things if not thing.traits or thing.traits.solid for place in thing.cells}
    rows = enumerate(view.ground.rows, 1)
    cleared = Grid(
        tuple("".join(FLOOR if c == HOLE or (r, n) in passable else c for n, c in enumerate(row, 1)) for r, row in rows)
    )
    heap: list[tuple[int, Place, list[tuple[Place, bool]]]] = [(0, view.ball, [])]
    seen = set()
    while heap:
        cost, place, way = heapq.heappop(heap)
        if place in targets:
            return way
        if place not in seen:
            seen.add(place)
            for key, other in view._replace(ground=cleared, ways=None).landings(place).items():
                if key in STEPS or view.ground.at(beside(place, key)) == HOLE:
                    price = (_JUMP_COST if key in JUMPS else 1) + _BLOCK_COST * (view.ground.at(other) not in OPEN)
                    heapq.heappush(heap, (cost + price, other, [*way, (other, key in JUMPS)]))
    return []


def _blocks(view: View, cells: Collection[Place]) -> str:
    shut = [thing for place in cells if view.ground.at(place) == WALL for thing in view.things_at(place)]
    blocks = [name(thing) for thing in shut if not thing.links]
    blocks += ["a hole" if view.jumps == 0 else "holes too wide to jump"] * any(
        view.ground.at(place) == HOLE for place in cells
    )
    return listed(list(dict.fromkeys(blocks))[:_NAMED])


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
    if not dangers and view.ways is not None:
        return "Travel does not jump here, or push past a marble."
    return f"No safe way for now: {listed(list(dict.fromkeys(dangers))[:_NAMED]) or 'danger'} in the way."


def _in_the_way(view: View) -> list[str]:
    way = _way_through(view, [view.finish])
    if not way:
        return [] if view.ball == view.finish else ["Walls cut it off."]
    cells = [place for place, _ in way]
    shut = [thing for place in cells if view.ground.at(place) == WALL for thing in view.things_at(place)]
    blocks = _blocks(view, cells)
    traps = [thing.kind for place in cells for thing in view.things if place in thing.reach]
    crossed = [*list(dict.fromkeys(traps))[:_NAMED], *["a hole to jump"] * any(jumped for _, jumped in way)]
    gates = {name(thing): view.switches_of(thing) for thing in shut if thing.kind == GATE}
    needs = [
        f"{gate} needs {name(plates[0]) if len(plates) == 1 else f'{len(plates)} plates at once'}"
        for gate, plates in gates.items()
    ]
    return [
        f"In the way: {blocks}." if blocks else "The way there is open.",
        f"{capital(listed(needs[:2]))}." if needs else "",
        f"Along it: {listed(crossed)}." if crossed else "",
    ]


def _inventory(view: View) -> str:
    counts = Counter(
        thing.kind for thing in view.things if thing.state != "spent" and thing.kind not in (PLATE, GATE, HEAP)
    )
    items = [
        kind
        if number == 1 and kind != TRIGGER
        else f"{number} sets of {kind}"
        if kind.endswith("s")
        else counted(number, kind).replace("rys", "ries")
        for kind, number in counts.items()
    ]
    return f"In this room: {', '.join(items)}." if items else ""
