"""The commands that judge levels."""

import gc
import multiprocessing
import os
import shlex
import signal
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

import click
from rich.console import Console
from rich.progress import track

from ...analysis import solver
from ...analysis.budget import OutOfBudget
from ...analysis.fairness.check_level import ADVICE, CheckResult, check_level
from ...engine.inputs import Route
from ...engine.level import ROOM_RULES, GameName, Level
from ...english import counted
from ...storage.levels.packs import recorded_routes
from ...storage.text import printable
from ..options import front_options, json_option
from ..printing import is_plain, print_json, read_pack

T = TypeVar("T")
_MOST_WORKERS = 4


@click.command(short_help="Print a route at par through each level.")
@click.argument("source", metavar="PACK")
@json_option
def solve(source: str, as_json: bool) -> None:
    """A route of the fewest moves through each level of PACK; exit 1 if one has none."""
    pack, levels = read_pack(source), []
    for number, level in enumerate(pack.levels, 1):
        quickest, at_par, proved = None, None, False
        with suppress(OutOfBudget):
            quickest, proved = solver.solve(pack.game, level), True
            at_par = _route_at_par(pack.game, level, quickest)
        route, par_route = _in_words(quickest), _in_words(at_par)
        steps = len(route) if route else None
        levels.append({"name": level.name, "steps": steps, "route": route, "proved": proved, "par_route": par_route})
        if not as_json:
            none = "the finish cannot be reached" if proved else "unproved: too large to search"
            shown = par_route or route
            found = f"{counted(len(shown), 'step')}: {', '.join(shown)}" if shown else none
            click.echo(f"{number}. {level.name}: {found}")
    if as_json:
        print_json({"levels": levels})
    sys.exit(0 if all(level["steps"] for level in levels) else 1)


def _route_at_par(game: GameName, level: Level, quickest: Route | None) -> Route | None:
    """Only where waiting can do something may it be another than the quickest."""
    if quickest is None or not level.is_timed:
        return quickest
    return recorded_routes().get(level.version) or solver.par_route(game, level)


def _in_words(route: Route | None) -> list[str] | None:
    words = {key: key.word for key in set(route or ())}
    return [words[key] for key in route] if route else None


@click.command(short_help="Prove levels finishable and traps fair.")
@click.argument("sources", nargs=-1, required=True, metavar="PACK...")
@json_option
@front_options
def check(sources: tuple[str, ...], as_json: bool) -> None:
    """Prove that every level can be finished and every trap is fair; exit 1 if not."""

    packs = [(printable(source)[:200], read_pack(source)) for source in sources]
    jobs = [(name, number, (pack.game, level)) for name, pack in packs for number, level in enumerate(pack.levels, 1)]
    problems: list[dict[str, object]] = []
    levels, lines = [], []
    for (name, number, (game, level)), verdict in zip(jobs, _verdicts([job[2] for job in jobs]), strict=True):
        levels.append({"pack": name, "level": number, "proof": verdict.proof, "states": verdict.states})
        place = f"{name}, level {number} ({level.name})"
        for fault in verdict.problems:
            told = {"trap": fault.trap, "rule": fault.rule, "message": fault.message, "commands": fault.commands}
            problems.append({"pack": name, "level": number, "name": level.name, **told})
            lines.append(f"{place}, rule {fault.rule}: {fault.message}.")
            if fault.commands:
                shown = shlex.join(["printf", "%s\\n", *fault.commands]), shlex.join(["tiltmaze", "play", name])
                lines.append(f"  {shown[0]} | {shown[1]} --level {number}")
        if game == ROOM_RULES:
            how = ADVICE if verdict.proof == "sampled" else f"searched at {verdict.proof}"
            lines.append(f"{place}: {counted(verdict.states, 'state')}, {how}.")
    if as_json:
        print_json({"ok": not problems, "problems": problems, "levels": levels})
    else:
        click.echo("\n".join([*lines, f"Checked {counted(len(jobs), 'level')}: {counted(len(problems), 'problem')}."]))
    sys.exit(1 if problems else 0)


def _verdicts(levels: Sequence[tuple[GameName, Level]]) -> list[CheckResult]:
    """Many rooms are shared among processes, the last first: a pack's largest rooms tend to be at its end."""
    jobs = list(enumerate(levels))[::-1]
    workers = min(_MOST_WORKERS, os.cpu_count() or 1, sum(game == ROOM_RULES for game, _ in levels) // 2)
    if workers < 2:
        found = dict(_with_progress(map(_judge, jobs), len(jobs)))
    else:
        with multiprocessing.Pool(workers, _leave_signals_to_the_parent) as pool:
            found = dict(_with_progress(pool.imap_unordered(_judge, jobs), len(jobs)))
    return [found[index] for index in range(len(jobs))]


def _leave_signals_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _judge(job: tuple[int, tuple[GameName, Level]]) -> tuple[int, CheckResult]:
    # A search makes millions of objects and little garbage, which is collected once at its end.
    gc.disable()
    try:
        return job[0], check_level(*job[1])
    finally:
        gc.enable()
        gc.collect()


def _with_progress(results: Iterable[T], total: int) -> Iterable[T]:
    if not sys.stderr.isatty() or is_plain():
        return results

    return track(results, "Checking", total, console=Console(stderr=True), transient=True)
