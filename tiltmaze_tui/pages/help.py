"""The rules, the keys and the legend of marks."""

from collections import defaultdict
from enum import Enum
from functools import partial

from ..engine.level import MAZES, ROOMS
from ..engine.observations import ObservationKind
from ..engine.pieces import PIECES
from ..engine.rubric import CURRENT
from ..engine.traps import TRAPS
from ..english import capital
from ..game.game import Game
from ..game.input.command_table import COMMANDS
from ..game.input.commands import PlaySound, ShowPage
from ..view.art.letters.layers import MARK_SHAPES
from ..view.speech.things import guide, rules_of_pieces
from .page import Block, Choice, Heading, LegendBlock, OpenPage, Page, Table
from .page_commands import GameChoice, GamePage

_MAZE_RULES = (
    "Tilt the ball to the finish, one cell at a time. "
    f"Each finish gives {CURRENT[MAZES].row(ObservationKind.FINISH).value} points, and there is no timer.",
    "A wall, the edge or a hole stops the ball, and is a failure. The same failure again costs nothing.",
)
_DEADLOCK = "A second, different failure in one level deadlocks the run until you restart."
_ROOM_RULES = (
    "Reach the finish. Only traps kill, and each first marks the very cells that it will hit: get off them.",
    "The ball can step, wait, or jump over one cell, be it a hole or a hazard but never a wall. "
    "By turns, each of those is one turn, and undo is free. Live, a turn is a beat of 200 ms.",
    "A trigger or plate has the same letter as what it works. Par earns three stars, and a hint leaves one.",
    "Par counts a jump as one move though it covers two cells, and does not count waits. Travel does not play for par.",
)
_OTHER_SOUNDS = ("step", "bump", "roll", "clack", "drop", "plate", "gate", "clear", "death")
_FOR_ROOMS_ONLY = ("jump", "wait", "traps", "replay", "pace", "last room")


def help_page(game: Game) -> GamePage:
    view = game.session.view()
    rules = list(_ROOM_RULES if view.game == ROOMS else _MAZE_RULES)
    if view.strict:
        rules.append(_DEADLOCK)
    blocks: list[Block] = [*rules_of_pieces(view), *rules]
    if game.context.capabilities.draws:
        ball = "BALL or @ is you" if view.game == ROOMS else "BALL is you, * your path"
        blocks.append(f"{ball}, END the finish, # a wall, O a hole. Tab reaches the buttons.")
        blocks.append(
            "Click a cell to go there. Point at anything to ask about it. The right button lists every command."
        )
    if game.context.by_ear:
        how_to = game.context.how_to
        blocks.append(
            f"{how_to('overview')} for an overview. {how_to('look')} to look around. {how_to('things')} for all things."
        )
    blocks += [
        Heading("Commands" if not game.context.capabilities.keys else "Keys"),
        _keys(game, view.game == ROOMS),
    ]
    choices: list[GameChoice] = [
        Choice("This room's legend", ShowPage.LEGEND),
        Choice("All marks, traps and sounds", OpenPage(partial(_kinds_page, game))),
    ]
    return Page("Help", blocks, choices if view.game == ROOMS else [])


def commands_page(game: Game) -> GamePage:
    """So that whatever a key can do, a mouse can."""
    keys = game.context.settings.keymap.keys
    entries = [
        entry for entry in COMMANDS.values() if entry.command is not ShowPage.COMMANDS and _is_offered(game, entry.name)
    ]
    # What the pad and the board give a mouse already comes last.
    entries.sort(key=lambda entry: not isinstance(entry.command, Enum))
    choices: list[GameChoice] = [Choice(capital(e.purpose), e.command, [" ".join(keys[e.name][:1])]) for e in entries]
    return Page("Commands", choices=choices, columns=("", ""))


def _is_offered(game: Game, name: str) -> bool:
    return name != "table" or game.context.host is not None


def room_page(game: Game) -> GamePage:
    view = game.view()
    blocks: list[Block] = []
    if game.context.capabilities.draws and view.game == ROOMS:
        blocks.append(LegendBlock(view))
    return Page("In this room", [*blocks, *guide(view, game.session.speech)])


def _keys(game: Game, in_room: bool) -> Table:
    keys, by_word = game.context.settings.keymap.keys, not game.context.capabilities.keys
    rows = []
    for name, command in COMMANDS.items():
        if name == "row 1":
            rows.append(
                [
                    "Read a row",
                    "row N" if by_word else " ".join(k for n in range(1, 10) for k in keys[f"row {n}"]),
                ]
            )
        elif (
            _is_offered(game, name)
            and not name.startswith("row")
            and (in_room or not name.startswith(_FOR_ROOMS_ONLY))
            and (by_word or keys[name])
        ):
            rows.append([capital(command.purpose), name if by_word else " ".join(keys[name])])
    return Table(("", ""), rows)


def _kinds_page(game: Game) -> GamePage:
    drawn = game.context.capabilities.draws
    traits = [kind.traits for kind in TRAPS.values()]
    by_mark, by_sound = defaultdict(list), defaultdict(list)
    for trait in traits:
        by_mark[trait.mark].append(trait.kind)
        by_sound[trait.sound].append(trait.kind)
    marks = [
        [f"{MARK_SHAPES[mark] * 3} {mark}" if drawn else capital(mark), ", ".join(kinds)]
        for mark, kinds in by_mark.items()
    ]
    things = [(trait.art.face[0], trait.kind, trait.words.behaviour) for trait in traits]
    things += [(piece.sample or piece.faces[0], kind, piece.behaviour) for kind, piece in reversed(PIECES.items())]
    blocks: list[Block] = [Heading("Marks"), Table(("", ""), marks), Heading("Traps")]
    lines = (f"{symbol} {name}: {does}." if drawn else f"{capital(name)}: {does}." for symbol, name, does in things)
    blocks.append("\n".join(lines))
    previews: list[GameChoice] = [
        Choice(f"Hear {sound} ({', '.join(kinds)})", PlaySound(sound)) for sound, kinds in by_sound.items()
    ]
    previews += [Choice(f"Hear {sound}", PlaySound(sound)) for sound in _OTHER_SOUNDS]
    return Page("Marks, traps and sounds", blocks, previews)
