"""The commands that judge levels."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

import click

from ..proofs import solver
from ..proofs.explorer import OutOfBudget
from ..storage.levels.packs import load_pack
from ..storage.text import printable
from ..view.speech.words import counted
from .options import front_options, json_option
from .printing import is_plain, print_json

T = TypeVar("T")


@click.command(short_help="Print a shortest route through each level.")
@click.argument("source", metavar="PACK")
@json_option
def solve(source: str, as_json: bool) -> None:
    """A shortest route through each level of PACK; exit 1 if one has none."""
    pack, levels = load_pack(source), []
    for number, level in enumerate(pack.levels, 1):
        try:
            keys, proved = solver.solve(pack.game, level), True
        except OutOfBudget:
            keys, proved = None, False
        words = {key: key.word for key in set(keys or ())}
        route = [words[key] for key in keys or ()]
        levels.append({"name": level.name, "steps": len(route) or None, "route": route or None, "proved": proved})
        if not as_json:
            none = "the finish cannot be reached" if proved else "unproved: too large to search"
            click.echo(
                f"{number}. {level.name}: " + (f"{counted(len(route), 'step')}: {', '.join(route)}" if route else none)
            )
    if as_json:
        print_json({"levels": levels})
    sys.exit(0 if all(level["steps"] for level in levels) else 1)


@click.command(short_help="Prove levels finishable and traps fair.")
@click.argument("sources", nargs=-1, required=True, metavar="PACK...")
@json_option
@front_options
def check(sources: tuple[str, ...], as_json: bool) -> None:
    """Prove that every level can be finished and every trap is fair; exit 1 if not."""
    from ..proofs.fairness import check_level

    packs = [(printable(source)[:200], load_pack(source)) for source in sources]
    jobs = [(name, pack.game, number, level) for name, pack in packs for number, level in enumerate(pack.levels, 1)]
    problems = [
        {
            "pack": name,
            "level": number,
            "name": level.name,
            "trap": fault.trap,
            "rule": fault.rule,
            "message": fault.message,
        }
        for name, game, number, level in _with_progress(jobs)
        for fault in check_level(game, level)
    ]
    if as_json:
        print_json({"ok": not problems, "problems": problems})
    else:
        for problem in problems:
            click.echo("{pack}, level {level} ({name}), rule {rule}: {message}.".format_map(problem))
        click.echo(f"Checked {counted(len(jobs), 'level')}: {counted(len(problems), 'problem')}.")
    sys.exit(1 if problems else 0)


def _with_progress(jobs: Sequence[T]) -> Iterable[T]:
    if not sys.stderr.isatty() or is_plain():
        return jobs
    from rich.console import Console
    from rich.progress import track

    return track(jobs, "Checking", console=Console(stderr=True), transient=True)
