"""Making a sketch harder by small changes, and then taking away all that it does not need."""

from collections.abc import Iterator

from ...engine.seeded_random import SeededRandom
from .bitboard import BitPuzzle, BitSolution, bits, inside, solve

_UNUSED_COST = 6  # moves, for each gate or trap that the solution passes by
_PATIENCE = 300  # changes that bring nothing, before a sketch is given up


def parts(puzzle: BitPuzzle) -> list[int]:
    """The masks of all but walls and holes. No two share a cell."""
    masks = [
        puzzle.start,
        puzzle.finish,
        puzzle.marbles,
        *(mask for door in puzzle.doors for mask in (door.gate, door.plates)),
    ]
    if tool := puzzle.tool:
        masks += [tool.trigger, tool.boulder, tool.hole]
    return masks


def _swapped(puzzle: BitPuzzle, first: int, second: int) -> BitPuzzle:
    """With all that is on two cells changing places."""

    def swap(mask: int) -> int:
        return mask ^ (first | second) if bool(mask & first) != bool(mask & second) else mask

    doors = tuple(door._replace(gate=swap(door.gate), plates=swap(door.plates)) for door in puzzle.doors)
    tool = puzzle.tool and puzzle.tool._replace(
        trigger=swap(puzzle.tool.trigger), target=swap(puzzle.tool.target), boulder=swap(puzzle.tool.boulder)
    )
    start, finish, marbles, walls, holes = map(
        swap, (puzzle.start, puzzle.finish, puzzle.marbles, puzzle.walls, puzzle.holes)
    )
    return BitPuzzle(puzzle.columns, puzzle.rows, start, finish, marbles, walls, holes, doors, tool)


def _is_sound(puzzle: BitPuzzle) -> bool:
    tool = puzzle.tool
    if not tool or not tool.boulder:
        return True
    return abs(tool.target.bit_length() - tool.boulder.bit_length()) in (1, puzzle.stride)


class HillClimber:
    def __init__(self, stream: SeededRandom, most_states: int) -> None:
        self._stream, self._most_states = stream, most_states
        self.work = 0  # states searched so far

    def solved(self, puzzle: BitPuzzle) -> BitSolution:
        solution = solve(puzzle, self._most_states)
        self.work += solution.states + 10
        return solution

    def _merit(self, puzzle: BitPuzzle) -> int | None:
        par, _, trodden = self.solved(puzzle)
        wanted = [door.gate for door in puzzle.doors]
        if tool := puzzle.tool:
            wanted += [tool.trigger, tool.hole] if tool.hole else [tool.trigger]
        return par - _UNUSED_COST * sum(not cell & trodden for cell in wanted) if par else None

    def _changed(self, puzzle: BitPuzzle) -> BitPuzzle:
        stream, cells = self._stream, list(bits(inside(puzzle.columns, puzzle.rows)))
        while True:
            cell, taken = stream.pick(cells), sum(parts(puzzle)) | puzzle.holes
            if not cell & taken and stream.below(3):
                return puzzle._replace(walls=puzzle.walls ^ cell)
            other = stream.pick(list(bits(taken)))
            if other != cell and _is_sound(changed := _swapped(puzzle, cell, other)):
                return changed

    def climb(self, puzzle: BitPuzzle, par: int) -> BitPuzzle | None:
        """A sketch like this one that needs so many moves, or None if the climb gets stuck."""
        merit, idle = self._merit(puzzle), 0
        while merit is None or merit < par:
            if (idle := idle + 1) > _PATIENCE:
                return None
            changed = self._changed(puzzle)
            found = self._merit(changed)
            if merit is None or (found is not None and found >= merit):
                puzzle, merit, idle = changed, found, idle if found == merit else 0
        return puzzle

    def stripped(self, puzzle: BitPuzzle) -> BitPuzzle:
        """Without each hole, marble, plate, gate or trap that makes it no harder."""
        par = self.solved(puzzle).par
        while True:
            for less in _with_less(puzzle):
                if (found := self.solved(less).par) >= par:
                    puzzle, par = less, found
                    break
            else:
                return _sealed(puzzle)


def _with_less(puzzle: BitPuzzle) -> Iterator[BitPuzzle]:
    tool = puzzle.tool
    if tool:
        yield puzzle._replace(tool=None, holes=puzzle.holes | tool.hole)
    for index, door in enumerate(puzzle.doors):
        for plate in bits(door.plates & ~(tool.target if tool else 0)):
            rest = [door._replace(plates=door.plates ^ plate)] if door.plates != plate else []
            yield puzzle._replace(doors=(*puzzle.doors[:index], *rest, *puzzle.doors[index + 1 :]))
    yield from (puzzle._replace(marbles=puzzle.marbles ^ marble) for marble in bits(puzzle.marbles))
    yield from (puzzle._replace(holes=puzzle.holes ^ hole) for hole in bits(puzzle.holes))


def _sealed(puzzle: BitPuzzle) -> BitPuzzle:
    """Floor that nothing can reach becomes wall."""
    room = inside(puzzle.columns, puzzle.rows)
    reached, before = sum(parts(puzzle)) ^ puzzle.finish, 0
    while reached != before:
        before, stride = reached, puzzle.stride
        reached |= (reached << 1 | reached >> 1 | reached << stride | reached >> stride) & room & ~puzzle.walls
    reached |= puzzle.finish
    return puzzle._replace(walls=room & ~reached, holes=puzzle.holes & reached)
