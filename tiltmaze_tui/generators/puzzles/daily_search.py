"""The search that makes levels/dailies.toml, which names the command. It takes as long as good puzzles need."""

import multiprocessing
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import click

from ...analysis.redundant_parts import redundant_parts
from ...analysis.solver import par_route
from ...engine.level import ROOM_RULES, Level, Pack
from ...engine.rooms.setup import loose_things
from ...engine.seeded_random import SeededRandom
from ...engine.turning import layout_of
from ...storage.levels.pack_toml import pack_toml
from ...storage.levels.packs import SHIPPED, load_pack
from .grading import GRADES, TRICKS, WEEK
from .search import PuzzleSearch

_WORK_FOR_A_TRICK = 2_000_000  # after which the day gets another


def week_of_puzzles(number: int, taken: set[object]) -> list[Level]:
    """From Monday, each with a trick of its own. `taken` has the layouts that it must not repeat."""
    stream, taken, week = SeededRandom("dailies", number), set(taken), list[Level]()
    tricks = stream.shuffled(TRICKS)
    for difficulty, days in WEEK.items():
        found: list[Level] = []
        while len(found) < days:
            search, trick, level = PuzzleSearch(stream, GRADES[difficulty], forgives=False), tricks.pop(0), None
            while level is None and search.work < _WORK_FOR_A_TRICK:
                level = search.attempt(trick, "")
            if level is None or layout_of(level) in taken or any(redundant_parts(level, _par(level))):
                tricks.append(trick)
            else:
                found.append(level)
                taken.add(layout_of(level))
        week += sorted(found, key=_pieces_and_par)
    return week


def _pieces_and_par(level: Level) -> tuple[int, int]:
    return len(loose_things(level)), _par(level)


def _par(level: Level) -> int:
    return len(par_route(ROOM_RULES, level) or ())


def _weeks(count: int) -> Iterator[list[Level]]:
    """They are searched side by side, so one that repeats an earlier week's puzzle is searched again."""
    taken: set[object] = {layout_of(level) for name in SHIPPED for level in load_pack(name).levels}
    with multiprocessing.Pool() as pool:
        for number, week in enumerate(pool.imap(partial(week_of_puzzles, taken=set(taken)), range(count))):
            if taken.intersection(map(layout_of, week)):
                week = week_of_puzzles(number, taken)
            taken.update(map(layout_of, week))
            click.echo(f"Week {number + 1} of {count}.", err=True)
            yield week


@click.command()
@click.argument("weeks", type=click.IntRange(min=1))
def main(weeks: int) -> None:
    """Print so many weeks of dailies as a pack."""
    levels = [level for week in _weeks(weeks) for level in week]
    named = tuple(replace(level, name=f"Daily {number}") for number, level in enumerate(levels, 1))
    click.echo(f"# Made by: python -m {__spec__.name} {weeks} > levels/dailies.toml")
    click.echo(pack_toml(Pack("Dailies", named, "count")), nl=False)


if __name__ == "__main__":
    main()
