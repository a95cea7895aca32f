"""The main menu, and the pages under it that choose what to play and how."""

import os
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..storage import share_codes
from ..storage.folders import levels_folder
from ..storage.packs import SHIPPED, load_pack, user_pack_files
from ..storage.text import InputError, printable
from ..view.danger import trap_guide
from ..view.words import capital, counted
from . import campaign, daily
from .commands import COMMANDS
from .courses import Course, endless, open_course
from .help import help_page
from .history import History
from .pages import Choice, Line, Page
from .settings import OPTIONS

if TYPE_CHECKING:
    from .game import Game


def open_page(game: "Game", command: str) -> None:
    if game.around.test_play and command in ("menu", "campaign", "results"):
        raise InputError(f"This is a test play, and nothing is stored. {game.around.how_to('quit')} for the editor")
    course = game.session.course
    in_rooms = course.pack.game == "traps" and len(course.pack.levels) > 1
    builders: dict[str, Callable[[], Page]] = {
        "menu": lambda: _main_page(game),
        "help": lambda: help_page(game),
        "traps": lambda: Page("Traps here", trap_guide(game.view().level)),
        "campaign": lambda: campaign.map_page(game, course if in_rooms else open_course("traps")),
        "results": lambda: History(game).results(),
        "history": lambda: History(game).groups(),
        "settings": lambda: _settings_page(game),
        "share": lambda: _share_page(game),
    }
    game.pages.open(builders[command])


def closing_page(game: "Game", course: Course) -> Page | None:
    """What follows a cleared room that ends a world, the campaign or the day."""
    if course.series != "daily":
        return campaign.milestone(game, course)
    line = daily.result_line(game.around.archive, date.fromisoformat(course.source.split("/")[1]))
    return Page("Daily finished", ["Paste this to a friend:", Line(line)])


def _leads_to(game: "Game", label: str, build: Callable[..., Page], *arguments: object) -> Choice:
    return Choice(label, partial(game.pages.open, partial(build, game, *arguments)))


def _main_page(game: "Game") -> Page:
    course, around = game.session.course, game.around
    today = around.clock.utc().date()
    own = course.source not in SHIPPED and len(course.pack.levels) > 1

    def command(label: str, name: str) -> Choice:
        return Choice(label, partial(game.obey_from_menu, name))

    return Page(
        "Menu",
        choices=[
            *[_leads_to(game, f"Levels of {course.pack.title}", levels_page, course)] * own,
            Choice("Classic", lambda: game.pages.open(partial(levels_page, game, open_course("classic")))),
            Choice("Trap campaign", lambda: game.pages.open(partial(levels_page, game, open_course("traps")))),
            Choice(
                f"Daily maze and room (streak {daily.streak(around.archive, today)})",
                lambda: game.open(daily.todays_course(around.archive, today)),
            ),
            Choice("Endless mazes", lambda: game.open(endless(int.from_bytes(os.urandom(3))))),
            _leads_to(game, "Your packs", _packs_page),
            _leads_to(game, "Play a share code", _code_page),
            command("Share this level", "share"),
            command("Leave practice mode, and restart" if around.practice else "Practice mode, with undo", "practice"),
            command("Hint", "hint"),
            command("Restart", "restart"),
            command("Results", "results"),
            command("History", "history"),
            command("Settings", "settings"),
            command("Help", "help"),
            command("Quit", "quit"),
        ],
    )


def levels_page(game: "Game", course: Course) -> Page:
    if course.pack.game == "traps":
        return campaign.map_page(game, course)
    choices = [
        Choice(level.name, partial(game.open, Course(course.source, course.pack, number)))
        for number, level in enumerate(course.pack.levels, 1)
    ]
    return Page(course.pack.title, ["A run from a later level is ranked apart from full ones."], choices)


def _packs_page(game: "Game") -> Page:
    def choose(path: Path) -> None:
        course = open_course(str(path))
        if len(course.pack.levels) == 1:
            game.open(course)
        else:
            game.pages.open(partial(levels_page, game, course))

    def label(path: Path) -> str:
        try:
            pack = load_pack(path)
        except InputError as error:
            return f"{printable(path.name)} is broken: {str(error).removeprefix(printable(str(path)) + ': ')}"
        return f"{pack.title} ({counted(len(pack.levels), 'level')})"

    choices = [Choice(label(path), partial(choose, path)) for path in user_pack_files()]
    return Page("Your packs", [f"Packs and grids in {printable(str(levels_folder()))} are listed here."], choices)


def _code_page(game: "Game") -> Page:
    def play(code: str) -> None:
        share_codes.decode(code)  # names the fault, and keeps a path from passing for a code
        game.open(open_course(code))

    return Page("Play a share code", ["Paste the code, then press Enter."], answer=play)


def _share_page(game: "Game") -> Page:
    code = share_codes.encode(game.session.course.pack, game.session.run.state.level)
    return Page("Share code", ["A friend can play this level with: tiltmaze play CODE", Line(code)])


def _settings_page(game: "Game") -> Page:
    settings = game.around.settings
    choices = [
        Choice(f"{option.label}: {settings.shown(name)}", partial(game.change_setting, name))
        for name, option in OPTIONS.items()
    ]
    return Page("Settings", choices=[*choices, _leads_to(game, "Keys", _keys_page)])


def _keys_page(game: "Game") -> Page:
    keys = game.around.settings.keymap.keys
    labels = {
        name: f"{capital(command.purpose)}: {' '.join(keys[name]) or 'no key'}" for name, command in COMMANDS.items()
    }
    return Page("Keys", choices=[_leads_to(game, label, _rebind_page, name) for name, label in labels.items()])


def _rebind_page(game: "Game", command: str) -> Page:
    def rebind(text: str) -> str:
        remark = game.around.settings.rebind(command, [] if text.strip() == "none" else text.split())
        game.pages.back()
        return remark

    how = "Type the keys with spaces between them, such as: k up f2 ctrl+g. Or type none. Then press Enter."
    return Page(f"Keys for {command}", [how], answer=rebind)
