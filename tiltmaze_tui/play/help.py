"""The rules, the keys and the legend of marks."""

from collections import defaultdict
from functools import partial
from typing import TYPE_CHECKING

from ..engine.events import Kind
from ..engine.rubric import CURRENT
from ..engine.traps.kinds import KINDS
from ..view.danger import MARK_SHAPES
from ..view.frame import GATE, PLATE, RUBBLE_HEAP, TRIGGER
from ..view.words import capital
from .commands import COMMANDS
from .pages import Block, Choice, Heading, Page, Table

if TYPE_CHECKING:
    from .game import Game

_MAZE_RULES = (
    "Tilt the ball to the finish, one cell at a time. "
    f"Each finish gives {CURRENT['classic'].row(Kind.FINISH).value} points, and there is no timer.",
    "A wall, the edge or a hole stops the ball, and is a failure. The same failure again costs nothing.",
)
_DEADLOCK = "A second, different failure in one level deadlocks the run until you restart."
_ROOM_RULES = (
    "Reach the finish. Only traps kill, and each first marks the very cells that it will hit: get off them.",
    "The ball can step, wait, or jump over one cell, be it a hole or a hazard but never a wall. "
    "After a move it rests for a beat of 200 ms. By turns, each input is one beat.",
)
_FOR_ROOMS_ONLY = ("jump", "wait", "traps", "replay", "pace")


def help_page(game: "Game") -> Page:
    view = game.session.view()
    rules = _ROOM_RULES if view.game == "traps" else (*_MAZE_RULES, *[_DEADLOCK] * view.strict)
    blocks: list[Block] = [*rules]
    if game.around.front == "screen":
        ball = "BALL or @ is you" if view.game == "traps" else "BALL is you, * your path"
        blocks.append(f"{ball}, END the finish, # a wall, O a hole. Tab reaches the buttons.")
    blocks += [
        Heading("Commands" if game.around.front == "pipe" else "Keys"),
        _keys(game, view.game == "traps"),
    ]
    legend = Choice("Legend of marks, traps and sounds", partial(game.pages.open, partial(legend_page, game)))
    return Page("Help", blocks, [legend] if view.game == "traps" else [])


def _keys(game: "Game", in_room: bool) -> Table:
    keys, by_word = game.around.settings.keymap.keys, game.around.front == "pipe"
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
            not name.startswith("row") and (in_room or not name.startswith(_FOR_ROOMS_ONLY)) and (by_word or keys[name])
        ):
            rows.append([capital(command.purpose), name if by_word else " ".join(keys[name])])
    return Table(("", ""), rows)


def legend_page(game: "Game") -> Page:
    drawn = game.around.front == "screen"
    traits = [kind.traits for kind in KINDS.values()]
    by_mark, by_sound = defaultdict(list), defaultdict(list)
    for trait in traits:
        by_mark[trait.mark].append(trait.kind)
        by_sound[trait.sound].append(trait.kind)
    marks = [
        [f"{MARK_SHAPES[mark] * 3} {mark}" if drawn else capital(mark), ", ".join(kinds)]
        for mark, kinds in by_mark.items()
    ]
    things = [(trait.symbol, trait.kind, trait.behaviour) for trait in traits]
    things += [
        (TRIGGER.symbol, TRIGGER.name, "sets a trap off when the ball or a hazard touches it"),
        (PLATE.symbol, PLATE.name, "is held down by the ball, a hazard or rubble"),
        (GATE.symbol, "gate", "opens when all its plates are down"),
        (RUBBLE_HEAP.symbol, RUBBLE_HEAP.name, "is a wall that a mine can clear"),
    ]
    blocks: list[Block] = [Heading("Marks"), Table(("", ""), marks), Heading("Traps")]
    lines = (f"{symbol} {name}: {does}." if drawn else f"{capital(name)}: {does}." for symbol, name, does in things)
    blocks.append("\n".join(lines))
    previews = [
        Choice(f"Hear {sound} ({', '.join(kinds)})", partial(game.preview, sound)) for sound, kinds in by_sound.items()
    ]
    return Page("Legend", blocks, previews)
