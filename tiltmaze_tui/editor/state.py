"""The editor, without its screen: a pack, a cursor, a brush, undo, and the questions asked before work is lost."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, assert_never

from ..engine.grid import FINISH, FLOOR, HOLE, START, WALL, Place, beside
from ..engine.inputs import BY_WORD, HEADING, STEPS
from ..engine.level import Gate, Level, Pack
from ..engine.traps.kinds import KINDS
from ..pages.page import Choice, Leave, Page, Question, Table
from ..pages.router import Router
from ..play.commands import Above
from ..storage.levels.pack_file import PackFile
from ..storage.text import InputError, printable
from ..view.speech.words import capital, sentence, spans
from . import edits

_GROUNDS = {"floor": FLOOR, "wall": WALL, "hole": HOLE, "start": START, "finish": FINISH, "rubble": WALL}
BRUSHES = (*_GROUNDS, "gate", *KINDS)
_BRUSH_KEYS = dict(zip(".#ose&", _GROUNDS, strict=True))
_WARNING_STEP_MS = 40
_KEYS = (
    ("Move; resize", "arrows; shift+arrows"),
    ("Paint with the brush", "space, click, drag"),
    ("Paint ground", ". # o s e &"),
    ("Choose a brush", "tab, shift+tab"),
    ("Add or drop a trap's cell", "a"),
    ("Add or drop its trigger or plate", "t"),
    ("Turn it; delete it", "d; x"),
    ("Change its warning", "+ -"),
    ("Previous, next level", "[ ]"),
    ("New level; rename; delete", "n; N; X"),
    ("Undo; redo", "u; y"),
    ("Test-play", "p"),
    ("Save; Boss Key; quit", "w; b; q"),
)


class Sheet(NamedTuple):
    """One state of the work."""

    pack: Pack
    origins: tuple[int | None, ...]
    level_index: int = 0


class Save(NamedTuple):
    then_quit: bool
    overwrite: bool = False


class Rename(NamedTuple):
    name: str


class Drop(Enum):
    CHANGES = auto()


Answer = Save | Rename | Drop


class Editor(Router[Answer]):
    def __init__(self, path: Path) -> None:
        super().__init__(draws=True)
        self.file = PackFile(path)
        opened = self.file.pack
        pack = opened or Pack(self.file.default_title, (edits.blank_level("Level 1"),))
        self.sheet = Sheet(pack, tuple(range(len(pack.levels))) if opened else (None,))
        self.cursor = self.level.grid.start
        self.brush = "wall"
        self.selected: int | None = None
        self.said = "" if opened else "This is a new file. Press ? for the keys."
        self.leaving: Literal["", "play", "quit"] = ""
        self._saved = pack
        self._drag_began = 0
        self._past: list[Sheet] = []
        self._future: list[Sheet] = []

    @property
    def level(self) -> Level:
        return self.sheet.pack.levels[self.sheet.level_index]

    @property
    def unsaved(self) -> bool:
        return self.sheet.pack != self._saved

    def selection(self) -> str:
        if self.selected is None:
            return ""
        device = edits.devices(self.level)[self.selected]
        if isinstance(device, Gate):
            return f"Gate, with plates at {spans(device.plates)}."
        trigger = f"Trigger at {spans(device.trigger)}." if device.trigger else ""
        return sentence(f"{capital(sentence(device.kind, device.direction or ''))}, {device.warning_ms} ms.", trigger)

    def above(self, key: str) -> Above | None:
        return {"b": Above.BOSS, "q": Above.QUIT}.get(key)

    def use_key(self, key: str) -> None:
        if self.pages.top:
            self.pages.close()
        elif act := self._actions().get(key):
            self._attempt(act)

    def carry_out(self, command: Answer) -> str:
        match command:
            case Save(then_quit, overwrite):
                self._save(then_quit, overwrite)
            case Rename(name):
                self._change(self.level._replace(name=printable(name) or self.level.name))
                self.pages.back()
            case Drop.CHANGES:
                self.leaving = "quit"
            case _:
                assert_never(command)
        return ""

    def paint_at(self, place: Place, dragging: bool = False) -> None:
        """A whole drag is one step of undo."""
        if not dragging:
            self.cursor, self._drag_began = place, len(self._past)
            self._attempt(self._paint)
        elif self.brush in _GROUNDS:
            # A fast mouse reports only some of the cells that it crosses.
            (row, column), down, right = self.cursor, place[0] - self.cursor[0], place[1] - self.cursor[1]
            length = max(abs(down), abs(right))
            for step in range(1, length + 1):
                self.cursor = row + round(down * step / length), column + round(right * step / length)
                self._attempt(self._paint)
            del self._past[self._drag_began + 1 :]

    def _attempt(self, act: Callable[[], object]) -> None:
        self.said = ""
        try:
            act()
        except InputError as error:
            self.said = f"{capital(str(error))}."

    def _actions(self) -> dict[str, Callable[[], object]]:
        actions: dict[str, Callable[[], object]] = {
            "space": self._paint,
            "enter": self._paint,
            "tab": partial(self._next_brush, 1),
            "shift+tab": partial(self._next_brush, -1),
            "a": partial(self._edit_device, edits.toggle_cell, self.cursor),
            "t": partial(self._edit_device, edits.toggle_switch, self.cursor),
            "d": partial(self._edit_device, edits.turn),
            "x": partial(self._edit_device, edits.remove_device),
            "+": partial(self._edit_device, edits.change_warning, _WARNING_STEP_MS),
            "-": partial(self._edit_device, edits.change_warning, -_WARNING_STEP_MS),
            "[": partial(self._next_level, -1),
            "]": partial(self._next_level, 1),
            "n": self._add_level,
            "N": partial(
                self.pages.open, lambda: Page("Rename", ["Type the level's name."], question=Question(Rename))
            ),
            "X": self._remove_level,
            "u": partial(self._travel, self._past, self._future, "undo"),
            "y": partial(self._travel, self._future, self._past, "redo"),
            "p": partial(setattr, self, "leaving", "play"),
            "w": self._save,
            "ctrl+s": self._save,
            "?": partial(self.pages.open, lambda: Page("Editor keys", [Table(("", ""), _KEYS)])),
        }
        for way in (key.word for key in STEPS):
            actions |= {way: partial(self._move, way), f"shift+{way}": partial(self._resize, way)}
        return actions | {key: partial(self._paint, brush) for key, brush in _BRUSH_KEYS.items()}

    def _show(self, sheet: Sheet) -> None:
        before, self.sheet = self.sheet, sheet
        grid, old = self.level.grid, before.pack.levels[before.level_index]
        self.cursor = max(1, min(grid.height, self.cursor[0])), max(1, min(grid.width, self.cursor[1]))
        if sheet.level_index != before.level_index or len(edits.devices(old)) != len(edits.devices(self.level)):
            self.selected = None

    def _commit(self, sheet: Sheet) -> None:
        if sheet.pack != self.sheet.pack:
            self._past.append(self.sheet)
            self._future.clear()
            self._show(sheet)

    def _change(self, level: Level) -> None:
        if len(edits.devices(level)) < len(edits.devices(self.level)):
            self.said = "A trap or gate is deleted. Press u to undo."
        pack, _, index = self.sheet
        levels = (*pack.levels[:index], level, *pack.levels[index + 1 :])
        self._commit(self.sheet._replace(pack=pack._replace(levels=levels)))

    def _travel(self, source: list[Sheet], sink: list[Sheet], word: str) -> None:
        if not source:
            raise InputError(f"nothing to {word}")
        sink.append(self.sheet)
        self._show(source.pop())

    def _move(self, way: str) -> None:
        self.point_at(beside(self.cursor, BY_WORD[way]))

    def point_at(self, place: Place) -> None:
        self.cursor = place
        self._show(self.sheet)
        for index, device in enumerate(edits.devices(self.level)):
            if self.cursor in (device.at or edits.switches(device)):
                self.selected = index

    def _resize(self, way: str) -> None:
        (down, right), grid = HEADING[BY_WORD[way]], self.level.grid
        self._change(edits.resize(self.level, grid.width + right, grid.height + down))

    def _next_brush(self, by: int) -> None:
        self.brush = BRUSHES[(BRUSHES.index(self.brush) + by) % len(BRUSHES)]

    def _paint(self, brush: str | None = None) -> None:
        self.brush = brush or self.brush
        if self.brush in _GROUNDS:
            self._change(edits.paint(self.level, self.cursor, _GROUNDS[self.brush], self.brush == "rubble"))
        else:
            level, index = edits.add_device(self.level, self.brush, self.cursor)
            self._change(level)
            self.selected = index

    def _edit_device(self, edit: Callable[..., Level], *arguments: object) -> None:
        if self.selected is None:
            raise InputError("no trap is selected; place one, or move onto one")
        self._change(edit(self.level, self.selected, *arguments))

    def _next_level(self, by: int) -> None:
        self._show(self.sheet._replace(level_index=(self.sheet.level_index + by) % len(self.sheet.origins)))

    def _add_level(self) -> None:
        pack, origins, index = self.sheet
        new, at = edits.blank_level(f"Level {len(origins) + 1}")._replace(world=self.level.world), index + 1
        self._commit(
            Sheet(
                pack._replace(levels=(*pack.levels[:at], new, *pack.levels[at:])),
                (*origins[:at], None, *origins[at:]),
                at,
            )
        )

    def _remove_level(self) -> None:
        pack, origins, at = self.sheet
        if len(origins) == 1:
            raise InputError("a pack needs at least one level")
        self.selected = None
        self._commit(
            Sheet(
                pack._replace(levels=pack.levels[:at] + pack.levels[at + 1 :]),
                origins[:at] + origins[at + 1 :],
                max(0, at - 1),
            )
        )
        self.said = "Level deleted. Press u to undo."

    def _save(self, then_quit: bool = False, overwrite: bool = False) -> None:
        if not overwrite and self.file.changed_on_disk():
            choices: list[Choice[Answer]] = [
                Choice("Do not save", Leave.CLOSE),
                Choice("Overwrite it", Save(then_quit, overwrite=True)),
            ]
            self.pages.open(lambda: Page("Changed on disk", ["The file has changed since it was read."], choices))
            return
        self.file.save(self.sheet.pack, self.sheet.origins)
        self._saved, self.said, self.leaving = self.sheet.pack, "Saved.", "quit" if then_quit else ""
        self.pages.close()

    def quit(self) -> None:
        self.hidden = self.hidden and not self.unsaved
        self.pages.close()
        if not self.unsaved:
            self.leaving = "quit"
            return
        choices: list[Choice[Answer]] = [
            Choice("Go on editing", Leave.CLOSE),
            Choice("Save and quit", Save(then_quit=True)),
            Choice("Quit, and drop the changes", Drop.CHANGES),
        ]
        self.pages.open(lambda: Page("Unsaved changes", choices=choices))

    def rescue(self) -> Path | None:
        """Keep unsaved work beside the file, when the editor ends without the chance to ask."""
        if not self.unsaved or self.leaving == "quit":
            return None
        names = (self.file.path.with_name(f"{self.file.path.name}.unsaved{n or ''}") for n in range(10**6))
        path = next(path for path in names if not path.exists())
        self.file.save(self.sheet.pack, self.sheet.origins, path)
        return path
