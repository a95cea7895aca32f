"""The rules, the keys and the legend of marks."""

from collections import defaultdict
from functools import partial

from ..engine.observations import Kind
from ..engine.rubric import CURRENT
from ..engine.traps.kinds import KINDS
from ..play.commands import ENTRIES, Hear
from ..play.game import Game
from ..view.speech.danger import MARK_SHAPES
from ..view.speech.words import capital
from ..view.sprites import SYMBOLS
from .choices import GameChoice, GamePage
from .page import Block, Choice, Goto, Heading, Page, Table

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


def help_page(game: Game) -> GamePage:
    view = game.session.view()
    rules = _ROOM_RULES if view.game == "traps" else (*_MAZE_RULES, *[_DEADLOCK] * view.strict)
    blocks: list[Block] = [*rules]
    if game.around.front.draws:
        ball = "BALL or @ is you" if view.game == "traps" else "BALL is you, * your path"
        blocks.append(f"{ball}, END the finish, # a wall, O a hole. Tab reaches the buttons.")
    blocks += [
        Heading("Commands" if not game.around.front.keys else "Keys"),
        _keys(game, view.game == "traps"),
    ]
    legend: GameChoice = Choice("Legend of marks, traps and sounds", Goto(partial(legend_page, game)))
    return Page("Help", blocks, [legend] if view.game == "traps" else [])


def _keys(game: Game, in_room: bool) -> Table:
    keys, by_word = game.around.settings.keymap.keys, not game.around.front.keys
    rows = []
    for name, command in ENTRIES.items():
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


def legend_page(game: Game) -> GamePage:
    drawn = game.around.front.draws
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
        (SYMBOLS["trigger"], "trigger", "sets a trap off when the ball or a hazard touches it"),
        (SYMBOLS["plate"], "plate", "is held down by the ball, a hazard or rubble"),
        (SYMBOLS["gate"], "gate", "opens when all its plates are down"),
        (SYMBOLS["rubble"], "rubble", "is a wall that a mine can clear"),
    ]
    blocks: list[Block] = [Heading("Marks"), Table(("", ""), marks), Heading("Traps")]
    lines = (f"{symbol} {name}: {does}." if drawn else f"{capital(name)}: {does}." for symbol, name, does in things)
    blocks.append("\n".join(lines))
    previews: list[GameChoice] = [
        Choice(f"Hear {sound} ({', '.join(kinds)})", Hear(sound)) for sound, kinds in by_sound.items()
    ]
    return Page("Legend", blocks, previews)
