"""Arrays that grow, and that work out each entry the first time it is asked for."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..budget import OutOfBudget

Array = NDArray[Any]
K = TypeVar("K", bound=Hashable)
LARGEST_TABLE = 200 * 2**20  # bytes
_BLOCK = 64


class GrowingArray:
    """Zero wherever nothing has been written."""

    def __init__(self, dtype: type, columns: int = 1) -> None:
        self.cells: Array = np.zeros((64, columns), dtype)

    def fit(self, rows: int, columns: int = 1) -> Array:
        old = self.cells
        if rows > old.shape[0] or columns > old.shape[1]:
            shape = [
                have if want <= have else want + want // 3
                for want, have in zip((rows, columns), old.shape, strict=True)
            ]
            if shape[0] * shape[1] * old.itemsize > LARGEST_TABLE:
                raise OutOfBudget
            self.cells = np.zeros(shape, old.dtype)
            self.cells[: old.shape[0], : old.shape[1]] = old
        return self.cells

    def at(self, rows: Array, columns: Array | int = 0) -> Array:
        found: Array = self.cells.ravel().take(rows * self.cells.shape[1] + columns)
        return found


class MemoArray(GrowingArray):
    """A function of two small whole numbers, for many pairs at once."""

    def __init__(self, function: Callable[[int, int], int]) -> None:
        super().__init__(np.int32)
        self._function = function

    def __call__(self, rows: Array, columns: Array) -> Array:
        if not len(rows):
            return rows
        cells = self.fit(int(rows.max()) + 1, int(columns.max()) + 1)
        index = rows * cells.shape[1] + columns
        found: Array = cells.ravel().take(index)
        if not found.all():
            missing = np.unique(index[found == 0])
            cells.ravel()[missing] = [self._function(*divmod(at, cells.shape[1])) + 1 for at in missing.tolist()]
            found = cells.ravel().take(index)
        return found.astype(np.int64) - 1


class Numbering(Generic[K]):
    """Each value gets the next number, and `noted` is told of it."""

    def __init__(self, noted: Callable[[int, K], None] | None = None) -> None:
        self.values: list[K] = []
        self._numbers: dict[K, int] = {}
        self._noted = noted

    def __call__(self, value: K) -> int:
        number = self._numbers.setdefault(value, len(self.values))
        if number == len(self.values):
            self.values.append(value)
            if self._noted:
                self._noted(number, value)
        return number


class PairNumbering(Numbering[tuple[int, int]]):
    def __init__(self) -> None:
        self._table = GrowingArray(np.int64, 2)
        super().__init__(self._note)

    def _note(self, number: int, pair: tuple[int, int]) -> None:
        self._table.fit(number + 1)[number] = pair

    def split(self, numbers: Array) -> tuple[Array, Array]:
        return self._table.at(numbers, 0), self._table.at(numbers, 1)


class StateArray:
    """A value for each state, zero at first. Most pairs of a world and a place never occur, so it is kept in blocks."""

    def __init__(self, dtype: type) -> None:
        self._values, self._count = GrowingArray(dtype, _BLOCK), 0
        self._block = MemoArray(self._new_block)

    def _new_block(self, _world: int, _places: int) -> int:
        self._count += 1
        return self._count - 1

    def _slots(self, states: Array) -> Array:
        slots: Array = self._block(states >> 32, (states & 0xFFFFFFFF) // _BLOCK) * _BLOCK + states % _BLOCK
        self._values.fit(self._count)
        return slots

    def __getitem__(self, states: Array) -> Array:
        slots = self._slots(states)
        return self._values.cells.ravel().take(slots)

    def __setitem__(self, states: Array, values: Array | int) -> None:
        slots = self._slots(states)
        self._values.cells.ravel()[slots] = values

    def claim(self, states: Array, value: int) -> Array:
        """Those that had no value yet, each once."""
        fresh: Array = np.unique(states[self[states] == 0])
        self[fresh] = value
        return fresh
