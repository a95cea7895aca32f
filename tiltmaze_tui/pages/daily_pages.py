"""The result of a daily, and the calendar of past days."""

from datetime import date, timedelta

from ..english import counted
from ..game.game import Game
from ..game.input.commands import OpenDaily, OpenPlaylist, ShowDailyResult, ShowLeaderboard, ShowPage
from ..game.levels import daily
from ..game.levels.daily import DailyResult
from ..storage.levels.dailies import FIRST_DAILY
from .page import Block, Choice, CopyableText, CopyText, MapRoom, Page, StarsWon
from .page_commands import GameChoice, GamePage, leads_to

_ABOUT = "Puzzles grow harder through the week. Playing a missed day later does not restore your streak."


def result_page(game: Game, day: date) -> GamePage:
    context, store, today = game.context, game.context.store, game.context.clock.today()
    context.await_records()
    results = daily.results(store, day, day)
    pars, text = _pars(game, results), daily.result_to_paste(store, day, today)
    choices: list[GameChoice] = [Choice("Copy the result", CopyText(text))] if context.capabilities.keys else []
    blocks: list[Block] = [CopyableText(text)]
    if result := results.get(day):
        won = result.stars(pars[day])
        has_made_par = won == 3 or result.best_since == pars[day]
        choices.append(Choice("Play it again" if has_made_par else "Try for par", OpenPlaylist(result.playlist)))
        blocks.insert(0, StarsWon(won))
    if day < today and not daily.is_finished(store, today):
        blocks.append("A new daily is waiting.")
        choices.append(Choice("Today's daily", OpenDaily()))
    else:
        blocks.append(daily.next_one(context.clock))
    if context.host:
        context.host.enter()
        choices.append(Choice("The day's best", ShowLeaderboard()))
    choices += [Choice("Past days", ShowPage.DAYS), Choice("Home", ShowPage.HOME)]
    return Page("Daily finished", blocks, choices)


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
    tiles = [MapRoom("Past days", 0, 0, "The month before.") for _ in earlier]
    tiles += [MapRoom("Past days", day.day, won.get(day, 0), f"{labels[day]}.", day.weekday()) for day in days[::-1]]
    title = f"{last:%B %Y}, streak {daily.streak(finished, today)}"
    return Page(title, (), earlier + choices[::-1], first_choice=len(tiles) - 1, map_rooms=tiles)


def _in_words(day: date, today: date, won: int | None) -> str:
    return ", ".join(
        filter(None, [f"{day:%A} {day}", "today" if day == today else "", counted(won, "star") if won else ""])
    )
