"""The editor's menu, and the pages under it for the room, the solver and the pack."""

from functools import partial

from ..engine.inputs import Input
from ..english import capital, counted, listed, short_place
from ..pages.page import Block, Choice, OpenPage, Page, RoomTile, TextQuestion, Tile
from ..view.speech.words import SpeechOptions
from ..view.ways import BALL
from . import dialogs
from .answers import Answer, Do, PressKey, Tool
from .canvas import Canvas
from .check_summary import LevelCheck

SOLVER_TITLE = "The solver"
_TURNS = {
    "Turn it clockwise": 1,
    "Turn it anticlockwise": 3,
    "Mirror it, left to right": 4,
    "Mirror it, top to bottom": 6,
}
_SIDES = {"top": "the top row", "bottom": "the bottom row", "left": "the left column", "right": "the right column"}
_LONGEST_WAY = 60  # places that are listed


def menu_page(canvas: Canvas, check: LevelCheck, speech: SpeechOptions) -> Page[Answer]:
    choices: list[Choice[Answer]] = [
        Choice("Test-play", PressKey("p")),
        Choice("Suggestions and the verdict", OpenPage(partial(solver_page, canvas, check, speech))),
        Choice("Save", PressKey("w")),
        Choice("Name and settings", OpenPage(partial(dialogs.settings_page, canvas, None))),
        Choice("Select, turn or resize", OpenPage(partial(_room_page, canvas))),
        Choice("The pack: levels, title, author", OpenPage(partial(_pack_page, canvas, speech))),
        Choice("Share, and copy the code", PressKey("h")),
        Choice("Every key", PressKey("?")),
        Choice("Leave the editor", PressKey("q")),
    ]
    return Page("Editor menu", choices=choices)


def solver_page(canvas: Canvas, check: LevelCheck, speech: SpeechOptions) -> Page[Answer]:
    blocks: list[Block] = [check.verdict]
    choices: list[Choice[Answer]] = [Choice("Suggest a change", Tool.SUGGEST)]
    if check.summary and check.summary.ways:
        if canvas.level.is_puzzle:
            blocks.append("Hard to guess means that aimless tilts take long to finish it, however short it is.")
        verb = "Watch" if speech.sees_the_board else "Step through"
        choices.append(Choice(f"{verb} the solution", Tool.WATCH_THE_SOLUTION))
        choices.append(Choice("Each piece's way, in words", OpenPage(partial(_ways_page, canvas, check))))
    if check.summary and check.summary.counter_example:
        choices.append(Choice("Watch the problem", PressKey("c")))
    return Page(SOLVER_TITLE, blocks, choices)


def _first_of(items: list[str]) -> str:
    return listed([*items[:_LONGEST_WAY], "so on"] if len(items) > _LONGEST_WAY else items)


def _ways_page(canvas: Canvas, check: LevelCheck) -> Page[Answer]:
    moves = [Input(key).word for key in check.summary.solution] if check.summary else []
    blocks: list[Block] = [f"Moves: {_first_of(moves)}."]
    for who, way in check.summary.ways.items() if check.summary else ():
        kind = who.partition("-")[0]
        name = kind if who == BALL or len(canvas.level.pieces_of(kind)) == 1 else who.replace("-", " ")
        blocks.append(f"{capital(name)}: {_first_of(list(map(short_place, way)))}.")
    return Page("The solution", [*blocks, "R2C3 is row 2, column 3."])


def _room_page(canvas: Canvas) -> Page[Answer]:
    choices: list[Choice[Answer]] = [
        Choice("Select a rectangle, from the cursor", Tool.SELECT),
        Choice("Add a row or a column", OpenPage(partial(_sides_page, canvas, 1))),
        Choice("Remove a row or a column", OpenPage(partial(_sides_page, canvas, -1))),
        *(Choice[Answer](label, Do(partial(canvas.turn_the_room, way))) for label, way in _TURNS.items()),
    ]
    return Page("The room", choices=choices)


def _sides_page(canvas: Canvas, by: int) -> Page[Answer]:
    """It stays open, since one seldom changes just one."""
    verb = "Add at" if by > 0 else "Remove"
    choices: list[Choice[Answer]] = [
        Choice(f"{verb} {f'the {side}' if by > 0 else line}", Do(partial(canvas.change_a_side, side, by), closes=0))
        for side, line in _SIDES.items()
    ]
    if by < 0:
        choices += [
            Choice(f"Remove the cursor's {line}", Do(partial(canvas.remove_the_cursors, line), closes=0))
            for line in ("row", "column")
        ]
    return Page("Rows and columns", choices=[*choices, Choice("Done", Do(lambda: None))])


def _pack_page(canvas: Canvas, speech: SpeechOptions) -> Page[Answer]:
    pack = canvas.state.pack
    choices: list[Choice[Answer]] = [
        Choice(f"Levels: {len(pack.levels)}", OpenPage(partial(_levels_page, canvas, speech))),
        Choice("Add a level", PressKey("n")),
        Choice(f"Title: {pack.title}", OpenPage(partial(_typing_page, canvas, "title"))),
        Choice(f"Author: {pack.author or 'not set'}", OpenPage(partial(_typing_page, canvas, "author"))),
        Choice("Share it all as one code", Tool.SHARE_THE_PACK),
    ]
    return Page("The pack", choices=choices)


def _typing_page(canvas: Canvas, key: str) -> Page[Answer]:
    how = "Among your own packs, its file is named after it." if key == "title" else "The word none clears it."
    question = TextQuestion[Answer](lambda text: Do(partial(canvas.describe_the_pack, key, text), 1), takes_zero=True)
    return Page(capital(key), [f"Type the pack's {key}, and press Enter. {how}"], question=question)


def _levels_page(canvas: Canvas, speech: SpeechOptions) -> Page[Answer]:
    pack, _, index = canvas.state
    choices: list[Choice[Answer]] = [
        Choice(level.name, OpenPage(partial(_level_page, canvas, at))) for at, level in enumerate(pack.levels)
    ]
    tiles: list[Tile] = [
        RoomTile(
            number, None, f"{level.name}: open, duplicate, move or delete it.", level, is_begun=False, is_open=True
        )
        for number, level in enumerate(pack.levels, 1)
    ]
    title = f"{pack.title}: {counted(len(tiles), 'level')}"
    return Page(title, (), choices, first_choice=index, tiles=tiles if speech.sees_the_board else ())


def _level_page(canvas: Canvas, at: int) -> Page[Answer]:
    last = len(canvas.state.origins) - 1
    choices: list[Choice[Answer]] = [
        Choice("Open it", Do(partial(canvas.open_level, at))),
        Choice("Duplicate it", Do(partial(canvas.duplicate_level, at), closes=1)),
        *[Choice[Answer]("Move it earlier", Do(partial(canvas.move_level, at, -1), closes=1))] * (at > 0),
        *[Choice[Answer]("Move it later", Do(partial(canvas.move_level, at, 1), closes=1))] * (at < last),
        *[Choice[Answer]("Delete it", Do(partial(canvas.remove_level, at), closes=1))] * (last > 0),
    ]
    return Page(canvas.state.pack.levels[at].name, choices=choices)
