"""Making a sketch harder by small changes, and then taking away all that it does not need."""

from collections.abc import Iterator

from ...engine.stream import Stream
from .sketch import Sketch, Solution, bits, inside, solve

_UNUSED_COST = 6  # moves, for each gate or trap that the solution passes by
_PATIENCE = 300  # changes that bring nothing, before a sketch is given up


def parts(sketch: Sketch) -> list[int]:
    """The masks of all but walls and holes. No two share a cell."""
    masks = [sketch.start, sketch.finish, sketch.marbles, *(mask for door in sketch.doors for mask in door[:2])]
    if tool := sketch.tool:
        masks += [tool.trigger, tool.boulder, tool.target * (tool.kind != "weight")]
    return masks


def _swapped(sketch: Sketch, first: int, second: int) -> Sketch:
    """With all that is on two cells changing places."""

    def swap(mask: int) -> int:
        return mask ^ (first | second) if bool(mask & first) != bool(mask & second) else mask

    doors = tuple(door._replace(gate=swap(door.gate), plates=swap(door.plates)) for door in sketch.doors)
    tool = sketch.tool and sketch.tool._replace(
        trigger=swap(sketch.tool.trigger), target=swap(sketch.tool.target), boulder=swap(sketch.tool.boulder)
    )
    start, finish, marbles, walls, holes = map(swap, sketch[2:7])
    return Sketch(sketch.columns, sketch.rows, start, finish, marbles, walls, holes, doors, tool)


def _is_sound(sketch: Sketch) -> bool:
    tool = sketch.tool
    if not tool or not tool.boulder:
        return True
    return abs(tool.target.bit_length() - tool.boulder.bit_length()) in (1, sketch.stride)


class Climber:
    def __init__(self, stream: Stream, most_states: int) -> None:
        self._stream, self._most_states = stream, most_states
        self.work = 0  # states searched so far

    def solved(self, sketch: Sketch) -> Solution:
        solution = solve(sketch, self._most_states)
        self.work += solution.states + 10
        return solution

    def _merit(self, sketch: Sketch) -> int | None:
        par, _, trodden = self.solved(sketch)
        wanted = [door.gate for door in sketch.doors]
        if tool := sketch.tool:
            wanted += [tool.trigger, *[tool.target] * (tool.kind != "weight")]
        return par - _UNUSED_COST * sum(not cell & trodden for cell in wanted) if par else None

    def _changed(self, sketch: Sketch) -> Sketch:
        stream, cells = self._stream, list(bits(inside(sketch.columns, sketch.rows)))
        while True:
            cell, taken = stream.pick(cells), sum(parts(sketch)) | sketch.holes
            if not cell & taken and stream.below(3):
                return sketch._replace(walls=sketch.walls ^ cell)
            other = stream.pick(list(bits(taken)))
            if other != cell and _is_sound(changed := _swapped(sketch, cell, other)):
                return changed

    def climb(self, sketch: Sketch, par: int) -> Sketch | None:
        """A sketch like this one that needs so many moves, or None if the climb gets stuck."""
        merit, idle = self._merit(sketch), 0
        while merit is None or merit < par:
            if (idle := idle + 1) > _PATIENCE:
                return None
            changed = self._changed(sketch)
            found = self._merit(changed)
            if merit is None or (found is not None and found >= merit):
                sketch, merit, idle = changed, found, idle if found == merit else 0
        return sketch

    def stripped(self, sketch: Sketch) -> Sketch:
        """Without each hole, marble, plate, gate or trap that makes it no harder."""
        par = self.solved(sketch).par
        while True:
            for less in _with_less(sketch):
                if (found := self.solved(less).par) >= par:
                    sketch, par = less, found
                    break
            else:
                return _sealed(sketch)


def _with_less(sketch: Sketch) -> Iterator[Sketch]:
    tool = sketch.tool
    if tool:
        yield sketch._replace(tool=None, holes=sketch.holes | tool.target * (tool.kind != "weight"))
    for index, door in enumerate(sketch.doors):
        for plate in bits(door.plates & ~(tool.target if tool else 0)):
            rest = [door._replace(plates=door.plates ^ plate)] * (door.plates != plate)
            yield sketch._replace(doors=(*sketch.doors[:index], *rest, *sketch.doors[index + 1 :]))
    yield from (sketch._replace(marbles=sketch.marbles ^ marble) for marble in bits(sketch.marbles))
    yield from (sketch._replace(holes=sketch.holes ^ hole) for hole in bits(sketch.holes))


def _sealed(sketch: Sketch) -> Sketch:
    """Floor that nothing can reach becomes wall."""
    room = inside(sketch.columns, sketch.rows)
    reached, before = sum(parts(sketch)) ^ sketch.finish, 0
    while reached != before:
        before, stride = reached, sketch.stride
        reached |= (reached << 1 | reached >> 1 | reached << stride | reached >> stride) & room & ~sketch.walls
    reached |= sketch.finish
    return sketch._replace(walls=room & ~reached, holes=sketch.holes & reached)
