"""The main menu, and the pages under it that choose what to play and how."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import assert_never

from ..play import daily
from ..play.commands import ENTRIES, Above, Act, ChangeSetting, Make, Open, OpenCode, Rebind, Show, TableOf
from ..play.courses import Course, open_course, share_code
from ..play.game import Game
from ..play.settings import OPTIONS
from ..storage.folders import levels_folder
from ..storage.levels.packs import SHIPPED, load_pack, user_pack_files
from ..storage.text import InputError, printable, unwrapped
from ..view.speech.words import capital, counted
from . import campaign
from .choices import GameChoice, GamePage, PageCommand
from .help import commands_page, help_page, room_page
from .history import History
from .page import Choice, Goto, Leave, Line, Page, Question

_WEEKS_ON_A_PAGE = 2


def page_for(game: Game, history: History, asked: Show) -> GamePage:
    if game.around.test_play and asked in (Show.MENU, Show.CAMPAIGN, Show.PUZZLES, Show.DAYS, Show.RESULTS):
        raise InputError(f"This is a test play, and nothing is stored. {game.around.how_to('quit')} for the editor")
    course = game.session.course
    match asked:
        case Show.MENU:
            return _main_page(game)
        case Show.HELP:
            return help_page(game)
        case Show.TRAPS:
            return room_page(game)
        case Show.COMMANDS:
            return commands_page(game)
        case Show.CAMPAIGN:
            in_rooms = course.pack.game == "traps" and len(course.pack.levels) > 1
            return campaign.map_page(game, course if in_rooms else open_course("traps"))
        case Show.PUZZLES:
            return campaign.map_page(game, open_course("puzzles"))
        case Show.DAYS:
            return _days_page(game)
        case Show.RESULTS:
            return history.results()
        case Show.HISTORY:
            return history.groups()
        case Show.SETTINGS:
            return _settings_page(game)
        case Show.SHARE:
            return _share_page(game)
        case _:
            assert_never(asked)


def closing_page(game: Game, course: Course, clear: str) -> Callable[[], GamePage] | None:
    """What follows a cleared room that ends a world, the campaign or the day."""
    if course.series != "daily":
        return partial(campaign.milestone, game, course, clear) if campaign.ends_a_world(course) else None
    archive, clock = game.around.archive, game.around.clock
    line = daily.result_line(archive, date.fromisoformat(course.source.split("/")[1]), clock.today())
    choices: list[GameChoice] = [Choice("Past days", Show.DAYS), Choice("Endless puzzles", Act.ENDLESS_PUZZLES)]
    if host := game.around.host:
        host.enter()
        choices.insert(0, Choice("The day's best", TableOf()))
    page = Page("Daily finished", [daily.next_one(clock), "Paste this to a friend:", Line(line)], choices)
    return lambda: page


def _days_page(game: Game, weeks_ago: int = 0) -> GamePage:
    archive, clock = game.around.archive, game.around.clock
    done, choices = daily.finished_days(archive), list[GameChoice]()
    for day in (clock.today() - timedelta(7 * weeks_ago + days) for days in range(7 * _WEEKS_ON_A_PAGE)):
        label = f"{day:%A} {day}" + ", today" * (day == clock.today()) + ", finished" * (day in done)
        choices.append(Choice(label, Make(daily.source_for(archive, clock, day))))
    choices.append(_leads_to(game, "Older", _days_page, weeks_ago + _WEEKS_ON_A_PAGE))
    about = "Puzzles grow harder from Monday to the weekend. A past day does not mend a streak."
    return Page("Dailies", [daily.next_one(clock), about], choices)


def _leads_to(game: Game, label: str, build: Callable[..., GamePage], *arguments: object) -> GameChoice:
    return Choice(label, Goto(partial(build, game, *arguments)))


def _main_page(game: Game) -> GamePage:
    course, around = game.session.course, game.around
    today = around.clock.today()
    own = course.source not in SHIPPED and len(course.pack.levels) > 1

    return Page(
        "Menu",
        choices=[
            *[_leads_to(game, f"Levels of {course.pack.title}", levels_page, course)] * own,
            Choice("Classic", Goto(lambda: levels_page(game, open_course("classic")))),
            Choice("Trap campaign", Goto(lambda: levels_page(game, open_course("traps")))),
            Choice("Puzzles with marbles", Show.PUZZLES),
            Choice("Trials: one room for each trap", Goto(lambda: levels_page(game, open_course("trials")))),
            Choice(f"Daily maze and puzzle (streak {daily.streak(around.archive, today)})", Act.DAILY),
            Choice("Past days", Show.DAYS),
            Choice("Endless mazes", Act.ENDLESS),
            Choice("Endless puzzles", Act.ENDLESS_PUZZLES),
            *[Choice[PageCommand]("The day's best", TableOf())] * bool(around.host),
            _leads_to(game, "This host's packs" if around.host else "Your packs", _packs_page),
            _leads_to(game, "Play a share code", _code_page),
            Choice("Share this level", Show.SHARE),
            Choice("Leave practice mode, and restart" if around.practice else "Practice mode, with undo", Act.PRACTICE),
            Choice("Hint", Act.HINT),
            Choice("Restart", Act.RESTART),
            Choice("Results", Show.RESULTS),
            Choice("History", Show.HISTORY),
            Choice("Settings", Show.SETTINGS),
            *[Choice[PageCommand]("Every command", Show.COMMANDS)] * around.front.draws,
            Choice("Help", Show.HELP),
            Choice("Quit", Above.QUIT),
        ],
    )


def levels_page(game: Game, course: Course) -> GamePage:
    if course.pack.game == "traps":
        return campaign.map_page(game, course)
    choices: list[GameChoice] = [
        Choice(level.name, Open(Course(course.source, course.pack, number)))
        for number, level in enumerate(course.pack.levels, 1)
    ]
    return Page(course.pack.title, ["A run from a later level is ranked apart from full ones."], choices)


def _packs_page(game: Game) -> GamePage:
    host = game.around.host

    def choice(path: Path) -> GameChoice | None:
        try:
            pack = load_pack(path)
        except InputError as error:
            if host:
                return None  # its fault would name a path, and is for the host to mend
            cause = str(error).removeprefix(printable(str(path)) + ": ")
            return Choice(f"{printable(path.name)} is broken: {cause}", Open(str(path)))
        label = f"{pack.title} ({counted(len(pack.levels), 'level')})"
        if host:
            course = Course(str(path), pack)  # as it was read just now, so that no later fault can name the file
            return Choice(label, Open(course) if len(pack.levels) == 1 else Goto(partial(levels_page, game, course)))
        if len(pack.levels) == 1:
            return Choice(label, Open(str(path)))
        opened = partial(game.around.prepared, "Opening", (path, pack), partial(open_course, str(path)))
        return Choice(label, Goto(lambda: levels_page(game, opened())))

    choices = list(filter(None, map(choice, user_pack_files(host.packs if host else levels_folder()))))
    if host:
        return Page("This host's packs", [] if choices else ["There are none."], choices)
    return Page("Your packs", [f"Packs and grids in {printable(str(levels_folder()))} are listed here."], choices)


def _code_page(game: Game) -> GamePage:
    return Page("Play a share code", ["Paste the code, then press Enter."], question=Question(OpenCode))


def offer_of(pasted: str) -> GamePage | None:
    """For a share code, also in the middle of a message. None if there is none."""
    if not (found := re.search(r"(?i)tilt\d+-(\d{1,9})-", text := unwrapped(pasted))):
        return None
    code = text[found.start() : found.end() + int(found[1])]
    choices: list[GameChoice] = [Choice("Play it", OpenCode(code)), Choice("Not now", Leave.CLOSE)]
    return Page("A share code", ["You pasted a share code."], choices)


def _share_page(game: Game) -> GamePage:
    code = share_code(game.session.course.pack, game.session.run.state.level)
    return Page("Share code", ["A friend can play this level with: tiltmaze play CODE", Line(code)])


def _settings_page(game: Game) -> GamePage:
    settings = game.around.settings
    choices: list[GameChoice] = [
        Choice(f"{option.label}: {settings.shown(name)}", ChangeSetting(name)) for name, option in OPTIONS.items()
    ]
    return Page("Settings", choices=[*choices, _leads_to(game, "Keys", _keys_page)])


def _keys_page(game: Game) -> GamePage:
    keys = game.around.settings.keymap.keys
    labels = {
        name: f"{capital(command.purpose)}: {' '.join(keys[name]) or 'no key'}" for name, command in ENTRIES.items()
    }
    return Page("Keys", choices=[_leads_to(game, label, _rebind_page, name) for name, label in labels.items()])


def _rebind_page(game: Game, command: str) -> GamePage:
    def rebind(text: str) -> Rebind:
        return Rebind(command, () if text.strip() == "none" else tuple(text.split()))

    how = "Type the keys with spaces between them, such as: k up f2 ctrl+g. Or type none. Then press Enter."
    return Page(f"Keys for {command}", [how], question=Question(rebind, takes_zero=True))
