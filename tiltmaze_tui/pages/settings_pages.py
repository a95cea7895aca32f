"""The settings, in groups, and the keys."""

from ..english import capital
from ..game.game import Game
from ..game.input.command_table import TOPICS
from ..game.input.commands import ChangeSetting, Rebind
from ..game.settings import OPTIONS
from .page import Choice, Page, TextQuestion
from .page_commands import GameChoice, GamePage, leads_to

_GROUPS = {
    "The look": ("theme", "board", "motion", "ascii", "cursor"),
    "Sound and speech": ("sound", "screen_reader", "plain", "verbosity", "directions", "spacing"),
    "Traps and puzzles": ("pace", "speed", "death_replay", "stranded", "open_all"),
    "Keyboard and mouse": ("layout", "number_pad", "mouse"),
}


def settings_page(game: Game) -> GamePage:
    return Page("Settings", choices=[leads_to(title, _group_page, game, title) for title in _GROUPS])


def _group_page(game: Game, title: str) -> GamePage:
    shown = game.context.settings.shown
    choices: list[GameChoice] = [
        Choice(f"{OPTIONS[name].label}: {shown(name)}", ChangeSetting(name)) for name in _GROUPS[title]
    ]
    return Page(
        title, choices=[*choices, leads_to("Keys", _keys_page, game)] if "layout" in _GROUPS[title] else choices
    )


def _keys_page(game: Game) -> GamePage:
    return Page("Keys", choices=[leads_to(topic, _topic_page, game, topic) for topic in TOPICS])


def _topic_page(game: Game, topic: str) -> GamePage:
    keys = game.context.settings.keymap.keys
    choices = [
        leads_to(f"{capital(entry.purpose)}: {' '.join(keys[entry.name]) or 'no key'}", _rebind_page, entry.name)
        for entry in TOPICS[topic]
    ]
    return Page(topic, choices=choices)


def _rebind_page(command: str) -> GamePage:
    def rebind(text: str) -> Rebind:
        return Rebind(command, () if text.strip() == "none" else tuple(text.split()))

    how = "Type the keys with spaces between them, such as: k up f2 ctrl+g. Or type none. Then press Enter."
    return Page(f"Keys for {command}", [how], question=TextQuestion(rebind, takes_zero=True))
