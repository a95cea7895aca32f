"""A daily's result as text to paste to a friend."""

from contextlib import suppress
from datetime import date

from ..analysis.budget import OutOfBudget
from ..analysis.struggle import Effort, condensed, efforts_in
from ..english import capital, counted
from ..storage.runs.run_store import RunStore
from ..terminal.detection import shows_emoji
from .levels import daily
from .settings import Settings

_SQUARES = dict(
    zip(
        Effort, "\N{LARGE GREEN SQUARE}\N{LARGE YELLOW SQUARE}\N{LARGE BLUE SQUARE}\N{LARGE PURPLE SQUARE}", strict=True
    )
)
_NOUNS = dict(zip(Effort, ("good move", "detour", "undo", "hint"), strict=True))
_MOST_SQUARES = 10
KEY_TO_THE_SQUARES = " ".join(f"{_SQUARES[effort]} {noun.split()[0]}" for effort, noun in _NOUNS.items())


def wants_words(settings: Settings, by_ear: bool) -> bool:
    return by_ear or settings["ascii"] or not shows_emoji()


def result_to_paste(store: RunStore, day: date, today: date, in_words: bool) -> str:
    """It takes a search."""
    name, days = f"Tiltmaze {daily.name_of(day).lower()}", f"streak {daily.streak(store.finished_days(), today)}"
    if (result := daily.result_of(store, day)) is None:
        return f"{name}: not finished\n{capital(days)}"
    target = result.find_par()
    lines = [
        f"{name}: {counted(result.stars(target), 'star')}",
        f"{counted(result.run.moves, 'move')}, par {target}, {days}",
        _struggle(result, in_words),
        f"Best since: {counted(result.best_since, 'move')}" if result.best_since else "",
    ]
    return "\n".join(filter(None, lines))


def _struggle(result: daily.DailyResult, in_words: bool) -> str:
    """Empty for a room that is too large to search, as an earlier release's may be."""
    with suppress(OutOfBudget):
        efforts = efforts_in(result.run.conditions.levels[0], result.attempts)
        if in_words:
            return ", ".join(
                counted(efforts.count(effort), noun) for effort, noun in _NOUNS.items() if effort in efforts
            )
        return "".join(_SQUARES[effort] for effort in condensed(efforts, _MOST_SQUARES))
    return ""
