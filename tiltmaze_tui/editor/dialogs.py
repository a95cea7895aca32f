"""The editor's help, its settings, and its questions before work could be lost."""

from functools import partial
from pathlib import Path

from ..engine.level import Level
from ..english import capital, with_spaces
from ..game.context import KEY_NAMES
from ..pages.page import Choice, CopyableText, CopyText, LeavePage, OpenPage, Page, Table, TextQuestion
from ..pages.sharing import HOW_TO_PLAY_A_CODE
from ..storage.levels.editable_pack import EditablePack
from ..storage.text import printable
from . import properties
from .answers import Answer, AnswerTheOffer, DiscardChanges, Save, SaveAs, SetKey, Tool
from .canvas import Canvas
from .edits import parts

_BESIDES_THE_KEYS = "Tab reaches every brush. The menu has Suggest, rectangles, turning and the pack."
_KEYS = (
    ("Move", "arrows"),
    ("Choose a brush", "tab, shift+tab"),
    ("Paint with it", "enter, space, click, drag"),
    ("Menu", "m"),
    ("Test-play", "p"),
    ("Save", "w"),
    ("Undo", "u"),
    ("Redo", "y"),
    ("Tell the size, and where things are", "0"),
    ("Tell this cell, and the verdict", "i"),
    ("Read a row; twice, that column", "1 to 9"),
    ("Tell every thing", ";"),
    ("Resize at the right and the bottom", "shift+arrows"),
    ("Put the start", "s"),
    ("Put the finish", "e"),
    ("Floor, which also erases", "."),
    ("Wall", "#"),
    ("Hole", "o"),
    ("Rubble", "&"),
    ("Marble", "*"),
    ("Bubble", "%"),
    ("Puck", "$"),
    ("Gate", "|"),
    ("Plate", "_"),
    ("Ramp", "shift+r"),
    ("Settings of the room, a trap or a gate", "k"),
    ("Turn the chosen thing", "d"),
    ("Delete it", "x"),
    ("Add or drop one of its cells", "a"),
    ("Previous level", "["),
    ("Next level", "]"),
    ("Add a level", "n"),
    ("Name this level", "shift+n"),
    ("Delete this level", "shift+x"),
    ("Watch the solution; by ear, read the whole room", "v"),
    ("Share", "h"),
    ("Leave", "q"),
    ("Put the chosen trap's trigger", "t"),
    ("Longer warning", "+"),
    ("Shorter warning", "-"),
    ("Watch what is unfair", "c"),
    ("Boss Key", "b"),
)


def help_page(by_ear: bool) -> Page[Answer]:
    rows = [(what, KEY_NAMES.get(key, key) if by_ear else key) for what, key in _KEYS]
    return Page("Editor keys", [_BESIDES_THE_KEYS, Table(("", ""), rows)])


def share_page(code: str, warning: str, offers_the_pack: bool) -> Page[Answer]:
    choices: list[Choice[Answer]] = [
        Choice("Go back to the editor", LeavePage.CLOSE),
        Choice("Copy it again", CopyText(code)),
        *[Choice[Answer]("Share the whole pack instead", Tool.SHARE_THE_PACK)] * offers_the_pack,
    ]
    return Page("Share code", [with_spaces(warning, HOW_TO_PLAY_A_CODE), CopyableText(code)], choices)


def typing_page(level: Level, part: int | None, key: str) -> Page[Answer]:
    how = properties.how_to_type(key)
    if key not in (*properties.NAMED_VALUES, "name"):
        how += " The word none clears it."
    blocks = [f"Now: {properties.shown(level, part, key)}", f"{how} Then press Enter."]
    return Page(properties.label_of(key), blocks, question=TextQuestion(partial(SetKey, part, key), takes_zero=True))


def _value_page(level: Level, part: int | None, key: str) -> Page[Answer]:
    if key not in properties.NAMED_VALUES:
        return typing_page(level, part, key)
    named = properties.NAMED_VALUES[key].values()
    choices: list[Choice[Answer]] = [Choice(capital(words), SetKey(part, key, words)) for words in named]
    if key in ("jumps", "open_ms"):
        other = "For a time" if key.endswith("_ms") else "So many"
        choices.append(Choice(other, OpenPage(partial(typing_page, level, part, key))))
    return Page(properties.label_of(key), [f"Now: {properties.shown(level, part, key)}"], choices)


def settings_page(canvas: Canvas, part: int | None) -> Page[Answer]:
    """Of a trap or a piece, or with no part of the room."""
    level, choices = canvas.level, list[Choice[Answer]]()
    for key in properties.keys_of(level, part):
        label = f"{properties.label_of(key)}: {properties.shown(level, part, key)}"
        choices.append(Choice(label, OpenPage(partial(_value_page, level, part, key))))
    if part is not None:
        choices.append(Choice("The room's settings", OpenPage(partial(settings_page, canvas, None))))
    elif canvas.selected_part:
        chosen = partial(settings_page, canvas, canvas.selected)
        choices.append(Choice(f"The settings of the chosen {canvas.selected_part.kind}", OpenPage(chosen)))
    return Page(f"Settings of the {'room' if part is None else parts(level)[part].kind}", choices=choices)


def offer_of(copy: Path, file: EditablePack) -> Page[Answer]:
    """Enter never takes a copy that would undo what has been saved since."""
    take: Choice[Answer] = Choice("Go on from there", AnswerTheOffer(copy, True))
    leave: Choice[Answer] = Choice("Not now", LeavePage.CLOSE)
    delete: Choice[Answer] = Choice("Delete it", AnswerTheOffer(copy, False))
    kept = f"Changes that were not saved are kept in {printable(copy.name)}."
    if not file.is_newer_than(copy):
        which = "That copy is newer than the saved file." if file.pack else ""
        return Page("Unsaved work", [with_spaces(kept, which)], [take, leave, delete])
    which = "The saved file is newer than that copy, which lacks what has been saved since."
    choices = [leave._replace(label="Keep the newer file"), take._replace(label="Go back to the older copy"), delete]
    return Page("Older unsaved work", [with_spaces(kept, which)], choices)


def before_replacing_a_read_only_file(beside: Path, then_quit: bool) -> Page[Answer]:
    choices: list[Choice[Answer]] = [Choice(f"Save as {printable(beside.name)}", SaveAs(beside, then_quit))]
    choices += [Choice("Do not save", LeavePage.CLOSE), Choice("Overwrite it", Save(then_quit, True))]
    return Page("A read-only file", ["This file is marked as read-only."], choices)


def before_overwriting(then_quit: bool) -> Page[Answer]:
    choices: list[Choice[Answer]] = [
        Choice("Do not save", LeavePage.CLOSE),
        Choice("Overwrite it", Save(then_quit, True)),
    ]
    choices.append(Choice("Read it again, and drop my changes", DiscardChanges.AND_RELOAD))
    return Page("Changed on disk", ["The file has changed since it was read."], choices)


def before_converting(beside: Path, then_quit: bool) -> Page[Answer]:
    choices: list[Choice[Answer]] = [Choice(f"Save as {printable(beside.name)}", SaveAs(beside, then_quit))]
    choices += [Choice("Do not save", LeavePage.CLOSE), Choice("Overwrite it as a pack", Save(then_quit, True))]
    return Page("Another program's file", ["The editor saves packs, which that program could not read."], choices)


def before_quitting() -> Page[Answer]:
    choices: list[Choice[Answer]] = [Choice("Go on editing", LeavePage.CLOSE), Choice("Save and leave", Save(True))]
    choices.append(Choice("Leave, and drop the changes", DiscardChanges.AND_QUIT))
    return Page("Unsaved changes", choices=choices)
