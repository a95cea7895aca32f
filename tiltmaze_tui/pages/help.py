"""The rules, the keys and the legend of marks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from ..engine.level import MAZE_RULES, ROOM_RULES, Level
from ..engine.observations import ObservationKind
from ..engine.pieces import PIECES
from ..engine.rubric import CURRENT
from ..engine.traps import TRAPS
from ..english import capital, with_spaces
from ..game.game import Game
from ..game.input.command_table import COMMANDS, TOPICS
from ..game.input.commands import PlaySound, ShowPage
from ..records.stars import COST_OF_A_HINT
from ..view.art.letters.layers import MARK_SHAPES
from ..view.snapshot import View
from ..view.speech.things import guide, rules_of_pieces
from .page import Block, Choice, Heading, LegendBlock, OpenPage, Page, Table
from .page_commands import GameChoice, GamePage, leads_to

HELP_TITLE = "Help"
_MAZE_RULES = (
    "Tilt the ball to the finish, one cell at a time. "
    f"Each finish gives {CURRENT[MAZE_RULES].row(ObservationKind.FINISH).value} points, and there is no timer.",
    "For the puzzles, the traps and the daily, open the menu and choose Home.",
    "A wall, the edge or a hole stops the ball, and is a failure. The same failure again costs nothing.",
)
_DEADLOCK = "A second, different failure in one level deadlocks the run until you restart."
_TRAP_RULES = "Only traps kill, and each first marks the very cells that it will hit: get off them."
_JUMP_RULES = "The ball can jump over one cell that is not a wall. A jump counts as one move."
_OTHER_SOUNDS = ("step", "bump", "roll", "fizz", "slide", "rattle", "clack", "drop", "plate", "gate", "clear", "death")
_FOR_ROOMS_ONLY = ("jump", "wait", "traps", "replay", "pace", "last room")


def help_page(game: Game) -> GamePage:
    """The few keys of this game, and its rules. The rest is a choice away."""
    view, capabilities = game.session.view(), game.context.capabilities
    blocks: list[Block] = [*_rules(game), *rules_of_pieces(view)]
    choices: list[GameChoice] = []
    if capabilities.keys:
        blocks.insert(0, _first_keys(game))
        choices.append(Choice("Every key", OpenPage(lambda: Page("Every key", [_keys(game, view.game == ROOM_RULES)]))))
    else:
        blocks += [Heading("Commands"), _keys(game, view.game == ROOM_RULES)]
    if capabilities.draws:
        blocks.append("Click a cell to go there. Point at anything to ask about it. Tab reaches the buttons.")
        choices.append(Choice("Every command", ShowPage.COMMANDS))
    if view.game == ROOM_RULES:
        choices.append(Choice("This room's legend", ShowPage.LEGEND))
        everything = "All marks, traps and sounds" if game.session.run.state.level.traps else "All things and sounds"
        choices.append(Choice(everything, OpenPage(partial(_kinds_page, game))))
    return Page(HELP_TITLE, blocks, choices)


def _first_keys(game: Game) -> Table:
    """Eight at most."""
    context, session = game.context, game.session
    level, in_a_room = session.run.state.level, game.room is not None
    undoing = ["undo"] if session.undoes else []
    if context.by_ear:
        asking = ["board", "things", "traps"] if in_a_room else ["board", "status", "finish", "repeat"]
        names = [*asking, *(undoing or ["restart"]), "hint", "menu", *["places"] * in_a_room]
    else:
        in_the_room = [*_jump_and_wait(level), "pause" if session.live else "traps"] if in_a_room else []
        names = [*in_the_room, *undoing, "restart", "hint", "menu"]
    rows = [[capital(COMMANDS[name].purpose), context.key_for(name)] for name in names]
    return Table(("", ""), [["Tilt", "arrows"], *rows])


def _jump_and_wait(level: Level) -> list[str]:
    return [name for name, applies in (("jump", level.jumps != 0), ("wait", level.traps)) if applies]


def _rules(game: Game) -> Iterator[str]:
    """Only those that apply to this level."""
    view, level = game.session.view(), game.session.run.state.level
    if view.game != ROOM_RULES:
        yield from (*_MAZE_RULES, _DEADLOCK) if view.strict else _MAZE_RULES
        return
    yield with_spaces(
        "Reach the finish. Par is the fewest moves, and earns three stars.",
        COST_OF_A_HINT,
        "Undo is free." if game.session.undoes else "",
    )
    if level.traps:
        yield with_spaces(
            _TRAP_RULES, "Counts are of beats of 200 ms." if game.session.live else "Each key is one turn."
        )
    if level.jumps != 0:
        yield _JUMP_RULES
    if game.context.by_ear and (names := _jump_and_wait(level)):
        yield with_spaces(*(f"{game.context.how_to(name)} to {name}." for name in names))
    switches = dict.fromkeys(thing.kind for thing in view.things if thing.links)
    if switches:
        yield f"A {' or '.join(switches)} has the same letter as what it works."


def commands_page(game: Game) -> GamePage:
    """So that whatever a key can do, a mouse can."""
    # The pad gives a mouse the tilts already, so they come last.
    tilts, *others = TOPICS
    return Page("Commands", choices=[leads_to(topic, _topic_page, game, topic) for topic in (*others, tilts)])


def _topic_page(game: Game, topic: str) -> GamePage:
    keys = game.context.settings.keymap.keys
    choices: list[GameChoice] = [
        Choice(capital(entry.purpose), entry.command, [" ".join(keys[entry.name][:1])])
        for entry in TOPICS[topic]
        if entry.command is not ShowPage.COMMANDS and _is_offered(game, entry.name)
    ]
    return Page(topic, choices=choices, columns=("", ""))


def _is_offered(game: Game, name: str) -> bool:
    return name != "table" or game.context.host is not None


def room_page(game: Game, view: View) -> GamePage:
    draws = game.context.capabilities.draws and view.game == ROOM_RULES
    rules = (
        guide(view, game.context.speech(game.session.live))
        if game.context.by_ear or not draws
        else rules_of_pieces(view)
    )
    return Page("In this room", [*[LegendBlock(view)] * draws, *rules])


def _keys(game: Game, in_room: bool) -> Table:
    keys, by_word = game.context.settings.keymap.keys, not game.context.capabilities.keys
    rows = []
    for name, command in COMMANDS.items():
        if name == "row 1":
            digits = " ".join(key for row in range(1, 10) for key in keys[f"row {row}"])
            rows.append(["Read a row", "row N" if by_word else digits])
            rows.append(["Read a column", "column N" if by_word else "a row's key twice"])
        elif (
            _is_offered(game, name)
            and not name.startswith(("row", "column"))
            and (in_room or not name.startswith(_FOR_ROOMS_ONLY))
            and (by_word or keys[name])
        ):
            rows.append([capital(command.purpose), name if by_word else _as_a_list(keys[name], game)])
    return Table(("", ""), rows)


def _as_a_list(keys: Sequence[str], game: Game) -> str:
    return " or ".join(map(game.context.name_of_key, keys)) if game.context.by_ear else " ".join(keys)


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
