"""The result of a daily, and the calendar of past days."""

from datetime import date, timedelta

from ..english import counted
from ..game.game import Game
from ..game.input.commands import Action, OpenGenerated, OpenPlaylist, ShowDailyResult, ShowLeaderboard, ShowPage
from ..game.levels import daily
from ..game.levels.playlists import playlist_of
from .page import Block, Choice, CopyableText, CopyText, MapRoom, Page, StarsWon
from .page_commands import GameChoice, GamePage, leads_to

_ABOUT = "Puzzles grow harder through the week. Playing a missed day later does not restore your streak."


def result_page(game: Game, day: date) -> GamePage:
    context, store, today = game.context, game.context.store, game.context.clock.today()
    context.await_records()
    run, text = daily.finishing_run(store, day), daily.result_to_paste(store, day, today)
    choices: list[GameChoice] = [Choice("Copy the result", CopyText(text))] if context.capabilities.keys else []
    blocks: list[Block] = [CopyableText(text)]
    if run:
        _, won = daily.best_of_day(store, run, daily.par_of_day(run))
        choices.append(
            Choice("Try for par" if won < 3 else "Play it again", OpenPlaylist(playlist_of(run, run.series)))
        )
        blocks.insert(0, StarsWon(won))
    if day < today and today not in daily.finished_days(store):
        blocks.append("A new daily is waiting.")
        choices.append(Choice("Today's daily", Action.DAILY))
    else:
        blocks.append(daily.next_one(context.clock))
    if context.host:
        context.host.enter()
        choices.append(Choice("The day's best", ShowLeaderboard()))
    choices += [Choice("Past days", ShowPage.DAYS), Choice("Home", ShowPage.HOME)]
    return Page("Daily finished", blocks, choices)


def days_page(game: Game, last: date | None = None) -> GamePage:
    """A month as a calendar, or by ear a week as a list, up to the day `last`."""
    today, draws = game.context.clock.today(), game.context.capabilities.draws
    game.context.await_records()
    last = last or today
    days = [last - timedelta(back) for back in range(last.day if draws else 7)]
    won = _stars_on(game, days)
    labels = {day: _in_words(day, today, won.get(day)) for day in days}
    earlier = leads_to("Earlier", days_page, game, days[-1] - timedelta(1))
    if not draws:
        choices = [_choice(game, day, labels[day], day in won) for day in days]
        return Page("Past days", [_ABOUT], [*choices, earlier])
    month, streak = f"{last:%B %Y}", daily.streak(game.context.store, today)
    days.reverse()
    tiles = [MapRoom("Past days", 0, 0, "The month before.")]
    tiles += [MapRoom("Past days", day.day, won.get(day, 0), f"{labels[day]}.", day.weekday()) for day in days]
    choices = [earlier, *(_choice(game, day, labels[day], day in won) for day in days)]
    return Page(f"{month}, streak {streak}", (), choices, first_choice=len(days), map_rooms=tiles)


def _stars_on(game: Game, days: list[date]) -> dict[date, int]:
    """Of those that are finished."""
    store = game.context.store
    runs = {day: run for day in days if (run := daily.finishing_run(store, day))}
    key = ("daily pars", *runs)
    pars = game.context.tasks.result_now("Finding par", lambda: list(map(daily.par_of_day, runs.values())), key)
    return {day: daily.best_of_day(store, run, par)[1] for (day, run), par in zip(runs.items(), pars, strict=True)}


def _in_words(day: date, today: date, won: int | None) -> str:
    return ", ".join(
        filter(None, [f"{day:%A} {day}", "today" if day == today else "", counted(won, "star") if won else ""])
    )


def _choice(game: Game, day: date, label: str, is_finished: bool) -> GameChoice:
    context = game.context
    if is_finished:
        return Choice(label, ShowDailyResult(day))
    return Choice(label, OpenGenerated(daily.source_for(context.store, context.clock, day)))
