"""The result of a daily, and the calendar of past days."""

from calendar import monthrange
from collections import Counter
from datetime import date, timedelta

from ..english import capital, counted
from ..game.daily_post import KEY_TO_THE_SQUARES, result_to_paste, wants_words
from ..game.game import Game
from ..game.input.commands import OpenDaily, OpenPlaylist, ShowDailyResult, ShowLeaderboard, ShowPage
from ..game.levels import daily
from ..game.levels.daily import DailyResult
from ..storage.levels.dailies import FIRST_DAILY
from .clear_pages import watch_par
from .page import Bar, Bars, Block, Choice, CopyableText, CopyText, DayTile, Heading, Page, StarsWon
from .page_commands import GameChoice, GamePage, leads_to

_ABOUT = "Puzzles grow harder through the week. Playing a missed day later does not restore your streak."
_FOR_A_RESULT_S = 0.25  # so that the result is seldom preceded by a flash of "Working"


def result_page(game: Game, day: date) -> GamePage:
    context, store, today = game.context, game.context.store, game.context.clock.today()
    context.await_records()
    finished, in_words = store.finished_days(), wants_words(context.settings, context.by_ear)

    def worked_out() -> tuple[str, dict[date, DailyResult], dict[date, int | None]]:
        results = daily.results(store, min(finished, default=day), max(finished, default=day))
        pars = {each: result.find_par() for each, result in results.items()}
        return result_to_paste(store, day, today, in_words), results, pars

    key = "daily result", day, today, in_words, sum(map(len, finished.values()))
    text, results, pars = context.tasks.result_now("Adding it up", worked_out, key, _FOR_A_RESULT_S)
    choices: list[GameChoice] = [Choice("Copy the result", CopyText(text))] if context.capabilities.keys else []
    blocks: list[Block] = [
        CopyableText(text),
        *([] if in_words or day not in results else [KEY_TO_THE_SQUARES]),
        Heading(f"{capital(daily.totals(finished, today))}."),
        _spread(results, pars, context.capabilities.draws),
    ]
    if result := results.get(day):
        won = result.stars(pars[day])
        has_made_par = won == 3 or result.best_since == pars[day]
        choices.append(Choice("Play it again" if has_made_par else "Try for par", OpenPlaylist(result.playlist)))
        choices.append(watch_par(result.playlist))
        blocks.insert(0, StarsWon(won))
    if is_behind := day < today and today not in finished:
        choices.append(Choice("Today's daily", OpenDaily()))
    if context.host:
        context.host.enter()
        choices.append(Choice("The day's best", ShowLeaderboard()))
    choices += [Choice("Past days", ShowPage.DAYS), Choice("Home", ShowPage.HOME)]
    footer = "A new daily is waiting." if is_behind else daily.next_one(context.clock)
    return Page(f"{daily.name_of(day)}, {day:%A} {day.day} {day:%B}", blocks, choices, is_a_result=True, footer=footer)


def _spread(results: dict[date, DailyResult], pars: dict[date, int | None], shows_empty_bars: bool) -> Bars:
    won = Counter(result.stars(pars[day]) for day, result in results.items())
    most = max(won.values(), default=1)
    shown = [stars for stars in (3, 2, 1) if won[stars] or shows_empty_bars]
    return Bars([Bar(counted(stars, "star"), won[stars] / most, counted(won[stars], "day")) for stars in shown])


def _pars(game: Game, results: dict[date, DailyResult]) -> dict[date, int | None]:
    key = ("daily pars", *(result.run.id for result in results.values()))
    return game.context.tasks.result_now(
        "Finding par", lambda: {day: result.find_par() for day, result in results.items()}, key
    )


def days_page(game: Game, last: date | None = None) -> GamePage:
    """A month as a calendar, or by ear a week as a list, up to the day `last`."""
    context, today, draws = game.context, game.context.clock.today(), game.context.capabilities.draws
    context.await_records()
    last, finished = last or today, context.store.finished_days()
    first = min(FIRST_DAILY, last, *finished)  # an earlier release had dailies before today's first
    days = [day for back in range(last.day if draws else 7) if (day := last - timedelta(back)) >= first]
    results = daily.results(context.store, days[-1], last)
    won = {day: results[day].stars(par) for day, par in _pars(game, results).items()}
    labels = {day: _in_words(day, today, won.get(day)) for day in days}
    choices: list[GameChoice] = [
        Choice(labels[day], ShowDailyResult(day) if day in won else OpenDaily(day)) for day in days
    ]
    earlier = [leads_to("Earlier", days_page, game, days[-1] - timedelta(1))] if days[-1] > first else []
    if not draws:
        return Page("Past days", [_ABOUT], choices + earlier)
    tiles = [DayTile(0, 0, "The month before.") for _ in earlier]
    length = monthrange(last.year, last.month)[1]
    tiles += [DayTile(day.day, won.get(day, 0), f"{labels[day]}.", day.weekday(), length) for day in days[::-1]]
    title = f"{last:%B %Y}, streak {daily.streak(finished, today)}"
    return Page(title, (), earlier + choices[::-1], first_choice=len(tiles) - 1, tiles=tiles)


def _in_words(day: date, today: date, won: int | None) -> str:
    return ", ".join(
        filter(None, [f"{day:%A} {day}", "today" if day == today else "", counted(won, "star") if won else ""])
    )
