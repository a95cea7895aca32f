"""Changes of one cell that make a puzzle harder, easier or tidier, and keep its trick, or that repair it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from ...analysis.budget import OutOfBudget, raise_if_cancelled
from ...engine.grid import Place
from ...engine.level import Level
from ...engine.seeded_random import SeededRandom
from ...storage.levels.map_letters import ground_and_pieces, lettered
from ...storage.text import InputError
from .grading import TRICKS, has_par, is_a_walk, parts_of, resistance
from .sketch import LETTERS, PositionGraph, Sketch

Aim = Literal["harder", "easier", "tidier", "a repair"]
_OFFERED: dict[Aim, int] = {"harder": 3, "easier": 2, "tidier": 2}
_REPAIRS = 5
_MOST_CELLS, _MOST_POSITIONS = 100, 6000
_MOST_TRICKS = 2  # that are kept, of those that its author has not named
_WORK_AT_A_TIME = 45_000  # positions, which take about a second


class Change(NamedTuple):
    was: str  # the letter that it is about
    now: str  # the same letter if that has only moved
    place: Place
    origin: Place | None = None  # of what has moved


class Suggestion(NamedTuple):
    aim: Aim
    change: Change
    level: Level
    par: int


class _Tried(NamedTuple):
    resistance: int
    par: int
    change: Change
    sketch: Sketch


class Suggester:
    """It works a second or so at a time, so that the first answers come soon."""

    def __init__(self, level: Level) -> None:
        """Raises InputError for a room that a sketch cannot hold."""
        rows, left = lettered(level)
        cells = "".join(rows)
        if level.traps or level.jumps != 0 or set(cells) - set(LETTERS) or len(cells) > _MOST_CELLS:
            raise InputError(f"Suggest needs a puzzle of at most {_MOST_CELLS} cells, with no trap, rubble or jump")
        if left:
            raise InputError("Suggest needs each piece and plate on a cell of its own, and no timed gate")
        self._level, self._sketch = level, Sketch(level.grid.width, cells)
        self._changes = list(_changes(self._sketch))
        self._found: list[_Tried] = []
        self.tried, self.total = 0, len(self._changes)
        self.par = 0  # as it stays for a room that cannot be finished

    def _study_the_room(self) -> None:
        graph = PositionGraph(self._sketch, _MOST_POSITIONS)
        try:
            way = graph.solution()
            needed = [trick for trick in TRICKS if graph.first_played(trick, way) and not graph.solution(trick)]
            self._may_be_a_walk = is_a_walk(self._sketch)
        except OutOfBudget:
            raise InputError("this room has too many positions for Suggest") from None
        self._tricks = [trick for trick in needed if trick.name in self._level.uses] or needed[:_MOST_TRICKS]
        self._resistance, self.par = resistance(graph) if way else 0, len(way)

    def try_some_more(self) -> list[Suggestion]:
        """The best of all that have been tried so far. Raises InputError."""
        if not self.tried:
            self._study_the_room()
        work = 0
        while self.tried < self.total and work < _WORK_AT_A_TIME:
            raise_if_cancelled()
            change, sketch = self._changes[self.tried]
            graph = PositionGraph(sketch, _MOST_POSITIONS)
            with suppress(OutOfBudget):
                way = graph.solution()
                keeps_its_trick = way and not any(map(graph.solution, self._tricks))
                if keeps_its_trick and (self._may_be_a_walk or not is_a_walk(sketch)):
                    self._found.append(_Tried(resistance(graph), len(way), change, sketch))
            self.tried, work = self.tried + 1, work + graph.size + 20
        offered: dict[Aim, int] = _OFFERED if self.par else {"a repair": _REPAIRS}
        return [
            self._suggestion(aim, tried)
            for aim, most in offered.items()
            for tried in islice(filter(self._keeps_its_pieces_at_work, _varied(self._best(aim))), most)
        ]

    def _keeps_its_pieces_at_work(self, tried: _Tried) -> bool:
        """It takes a search for each piece, so only those about to be offered are asked. Any repair will do."""
        return not self.par or _idle_pieces(tried.sketch, tried.par) <= _idle_pieces(self._sketch, self.par)

    def _best(self, aim: Aim) -> list[_Tried]:
        """One that is harder or easier is so by par, and the shuffler does not find the opposite."""
        now, parts = (self._resistance, self.par), len(parts_of(self._sketch))
        if aim == "tidier":
            same = [tried for tried in self._found if tried.par == self.par]
            fewer = [tried for tried in same if len(parts_of(tried.sketch)) < parts]
            return fewer + [tried for tried in same if tried.change[:2] == (".", "#")]
        sign = -1 if aim == "easier" else 1
        found = [
            tried
            for tried in self._found
            if sign * (tried.resistance - now[0]) >= 0
            and sign * (tried.par - now[1]) > 0
            and 2 * tried.par >= self.par  # or little is left of the puzzle
        ]
        return sorted(found, key=lambda tried: -sign * tried.resistance * tried.par)

    def _suggestion(self, aim: Aim, tried: _Tried) -> Suggestion:
        grid, pieces = ground_and_pieces(tried.sketch.rows)
        return Suggestion(aim, tried.change, replace(self._level, grid=grid, pieces=tuple(pieces)), tried.par)


@lru_cache(maxsize=256)
def _idle_pieces(sketch: Sketch, par: int) -> int:
    """The loose ones without which par is the same."""
    idle = 0
    for at in (at for at, letter in enumerate(sketch.cells) if letter in "*%$"):
        raise_if_cancelled()
        idle += has_par(PositionGraph(sketch.with_letter(at, "."), _MOST_POSITIONS), par)
    return idle


def _varied(ranked: list[_Tried]) -> list[_Tried]:
    """The best change to each kind of thing comes before the second best to any."""
    best = {tried.change[:2]: tried for tried in reversed(ranked)}.values()
    return sorted(ranked, key=lambda tried: tried not in best)


def _changes(sketch: Sketch) -> Iterator[tuple[Change, Sketch]]:
    """Those that are few come first, and the many moves in an order that favours no piece."""
    cells = sketch.cells

    def place(at: int) -> Place:
        return 1 + at // sketch.columns, 1 + at % sketch.columns

    for at, letter in enumerate(cells):
        is_the_last_of_a_link = letter.isalpha() and letter not in "Ov" and cells.count(letter) == 1
        others = {".": "#O", "#": "."}.get(letter, "" if is_the_last_of_a_link else ".")
        for other in others + ("^v<>".replace(letter, "") if letter in "^v<>" else ""):
            yield Change(letter, other, place(at)), sketch.with_letter(at, other)
    floor = [at for at, letter in enumerate(cells) if letter == "."]
    moves = [(at, to) for at, letter in enumerate(cells) if letter not in "#." for to in floor]
    for at, to in SeededRandom("suggest").shuffled(moves):
        yield Change(cells[at], cells[at], place(to), place(at)), sketch.with_letter(at, ".").with_letter(to, cells[at])
