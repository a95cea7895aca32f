"""A small puzzle as one large number, for share codes of version 4. The lists here are frozen with that version.

Each value is a digit with its own base, the first value lowest. A list has a 1 before each item, and a 0 at its end.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

T = TypeVar("T")
Table = dict[str, Any]

_WORDS = (
    *("Puzzle ", "Daily ", "Endless puzzles", "Level ", "'s puzzle", "202"),
    *("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
    *("ball", "marble", "bubble", "puck", "-stops-", "-plugs"),
)
_TOKENS = (*_WORDS, *map(chr, range(32, 127)))
_TOKEN = re.compile("|".join(map(re.escape, _WORDS)) + "|.", re.DOTALL)
_GROUNDS, _POLICIES, _DIRECTIONS = ".#O", ("count", "deadlock"), ("up", "down", "left", "right")
_LISTED = ("rubble", "marbles", "bubbles", "pucks")
_TRAPS, _WARNING_MS = ("rockfall", "boulder"), 600
_SIDES, _JUMPS = range(1, 17), (0, 1, 2, None)


class _Writer:
    def __init__(self) -> None:
        self.number, self._weight = 0, 1

    def one_of(self, options: Sequence[T], value: T) -> None:
        self.number += options.index(value) * self._weight
        self._weight *= len(options)

    def each(self, items: Iterable[T], write: Callable[[T], None]) -> None:
        for item in items:
            self.one_of((False, True), True)
            write(item)
        self.one_of((False, True), False)

    def text(self, text: str) -> None:
        self.each(_TOKEN.findall(text), lambda token: self.one_of(_TOKENS, token))


class _Reader:
    def __init__(self, number: int) -> None:
        self._number = number

    def one_of(self, options: Sequence[T]) -> T:
        self._number, digit = divmod(self._number, len(options))
        return options[digit]

    def each(self, read: Callable[[], T]) -> list[T]:
        items = []
        while self.one_of((False, True)):
            items.append(read())
        return items

    def text(self) -> str:
        return "".join(self.each(lambda: self.one_of(_TOKENS)))


def _cells(rows: int, columns: int) -> list[list[int]]:
    return [[row, column] for row in range(1, rows + 1) for column in range(1, columns + 1)]


def packed(shared: Table) -> bytes:
    """Raises ValueError for a value that it has no digit for. A key that it does not know is left out."""
    out, level = _Writer(), shared["level"]
    rows, ground = level["map"], "".join(level["map"])
    cells = _cells(len(rows), len(rows[0]))

    def places(some: list[list[int]]) -> None:
        out.each(some, lambda place: out.one_of(cells, place))

    def gate(table: Table) -> None:
        places(table["at"])
        places(table["plates"])
        out.one_of((None, 0), table.get("open_ms"))

    def ramp(table: Table) -> None:
        places(table["at"])
        out.one_of(_DIRECTIONS, table["direction"])

    def trap(table: Table) -> None:
        out.one_of(_TRAPS, table["kind"])
        places(table.get("at", []))
        places(table.get("trigger", []))
        out.one_of((None, *_DIRECTIONS), table.get("direction"))

    out.text(shared["title"])
    out.text("" if level["name"] == shared["title"] else level["name"])
    out.one_of(_POLICIES, shared["failures"])
    out.one_of(_JUMPS, level.get("jumps"))
    out.each(level.get("uses", []), out.text)
    out.one_of(_SIDES, len(rows))
    out.one_of(_SIDES, len(rows[0]))
    for letter in re.sub("[SE]", ".", ground):
        out.one_of(_GROUNDS, letter)
    for letter in "SE":
        out.one_of(range(len(cells)), ground.index(letter))
    for key in _LISTED:
        places(level.get(key, []))
    for key, write in (("gate", gate), ("ramp", ramp), ("trap", trap)):
        out.each(level.get(key, []), write)
    return out.number.to_bytes((out.number.bit_length() + 7) // 8)


def unpacked(data: bytes) -> Table:
    """Any bytes give some table, which is then judged as a file's would be."""
    read = _Reader(int.from_bytes(data))
    title = read.text()
    name, failures = read.text() or title, read.one_of(_POLICIES)
    level: Table = {"name": name, "jumps": read.one_of(_JUMPS), "uses": read.each(read.text)}
    rows, columns = read.one_of(_SIDES), read.one_of(_SIDES)
    cells = _cells(rows, columns)
    ground = [read.one_of(_GROUNDS) for _ in cells]
    for letter in "SE":
        ground[read.one_of(range(len(cells)))] = letter
    level["map"] = ["".join(ground[at : at + columns]) for at in range(0, len(ground), columns)]

    def places() -> list[list[int]]:
        return read.each(lambda: read.one_of(cells))

    def trap() -> Table:
        table = {"kind": read.one_of(_TRAPS), "warning_ms": _WARNING_MS, "at": places(), "trigger": places()}
        return _given(table | {"direction": read.one_of((None, *_DIRECTIONS))})

    level |= {key: places() for key in _LISTED}
    level["gate"] = read.each(lambda: _given({"at": places(), "plates": places(), "open_ms": read.one_of((None, 0))}))
    level["ramp"] = read.each(lambda: {"at": places(), "direction": read.one_of(_DIRECTIONS)})
    level["trap"] = read.each(trap)
    return {"title": title, "game": "traps", "failures": failures, "level": _given(level)}


def _given(table: Table) -> Table:
    return {key: value for key, value in table.items() if value not in (None, [])}
