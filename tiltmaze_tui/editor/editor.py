"""The editor, without its screen: a pack, a cursor, a brush, undo, and the questions asked before work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal, assert_never

from ..engine.grid import FINISH, FLOOR, HOLE, START, WALL, Place, beside
from ..engine.inputs import BY_WORD, HEADING, STEPS
from ..engine.level import Level
from ..engine.pieces import PIECES
from ..engine.pieces.loose import LoosePiece
from ..engine.placements import Placement, Trap
from ..engine.timeline import begin
from ..engine.traps import TRAPS
from ..english import capital, sentence
from ..game.input.commands import AppCommand
from ..game.tasks import PATIENCE_S, TaskRunner
from ..pages.router import Router
from ..storage.levels.editable_pack import EditablePack
from ..storage.levels.kept_copies import kept_copies
from ..storage.levels.share_codes import encode
from ..storage.text import InputError, printable
from ..terminal.keyboard_layouts import readings
from ..view.snapshot import View, view_of
from . import descriptions, dialogs, edits, properties
from .check_summary import LevelCheck
from .dialogs import Answer, AnswerTheOffer, DiscardChanges, PressKey, Save, SaveAs, SetKey
from .edit_state import EditState
from .kept_copy import KeptCopy
from .opening_and_saving import first_state, question_before_saving, state_in_copy

_GROUNDS = {"floor": FLOOR, "wall": WALL, "hole": HOLE, "start": START, "finish": FINISH}
_GROUND_KEYS = dict(zip(".#ose", _GROUNDS, strict=True))
_WARNING_STEP_MS = 40
_FIRST_WORDS = "This is a new file. Arrows move, Tab picks a brush, Enter paints. Press m for the menu."


def brushes() -> list[str]:
    return [*_GROUNDS, *(kind for kind, piece in PIECES.items() if piece.file_key), *TRAPS]


def _is_dragged(brush: str) -> bool:
    """Whether it paints every cell that the mouse crosses."""
    piece = PIECES.get(brush)
    return brush in _GROUNDS or (piece is not None and not piece.keys and not isinstance(piece, LoosePiece))


class Editor(Router[Answer]):
    def __init__(self, path: Path, as_a_puzzle: bool = False) -> None:
        """`as_a_puzzle` says what a new file begins as."""
        super().__init__(draws=True)
        self._as_a_puzzle, self._copy = as_a_puzzle, KeptCopy()
        self.brush = "wall"
        self.leaving: Literal["", "play", "watch", "quit"] = ""
        self.to_watch = ""
        self.check = LevelCheck(TaskRunner(PATIENCE_S))
        self.sayings = 0  # goes up with each key or click that has a reply, be it the same again
        self._drag_began = 0
        self._read(EditablePack(path))
        self.said = "" if self.file.pack else _FIRST_WORDS
        if copies := kept_copies(path):
            self.pages.open(partial(dialogs.offer_of, copies[0]))
        if how := self.state.pack.read_as:
            self.said = f"Read as {how}."

    def _read(self, file: EditablePack) -> None:
        self.file = file
        self.state = first_state(file, self._as_a_puzzle)
        self._saved = self.state.pack
        self.cursor = self.level.grid.start
        self.selected: int | None = None
        self._past: list[EditState] = []
        self._future: list[EditState] = []
        self._told_of_change = False
        self.check.forget()

    def after_a_pause(self) -> bool:
        """True if there is news."""
        said = self.said
        self.keep_a_copy()
        has_news = self.look_at_the_disk() or said != self.said
        self.sayings += has_news
        return has_news

    def keep_a_copy(self) -> Path | None:
        """Of work that is not saved. Gives where it is."""
        if not self.unsaved or self.leaving == "quit":
            self._copy.remove()
            return None
        try:
            self._copy.write(self.file, self.state.pack, self.state.origins)
        except InputError as error:
            self.said = f"A copy of your work was {error}."
        return self._copy.path

    def _take_up(self, copy: Path) -> None:
        self._commit(state_in_copy(self.file, copy))
        self._copy, self.said = KeptCopy(copy, self.state.pack), "Your unsaved work is back. Press w to save it."

    def look_at_the_disk(self) -> bool:
        """A file that another program has changed is read again, unless that would lose work. True if there is news."""
        if self.pages.top or not self.file.changed_on_disk():
            return False
        cause = "Saving will ask what to do"
        if not self.unsaved:
            try:
                self._reload()
                return True
            except InputError as error:
                cause = capital(str(error)).rstrip(".")
        if news := not self._told_of_change:
            self._told_of_change, self.said = True, f"The file has changed on disk. {cause}."
        return news

    def _reload(self) -> None:
        index, cursor = self.state.level_index, self.cursor
        self._read(EditablePack(self.file.path))
        self._show(self.state._replace(level_index=min(index, len(self.state.origins) - 1)))
        self.point_at(cursor)
        self.pages.close()
        self.said = "The file changed on disk, and has been read again."

    @property
    def level(self) -> Level:
        return self.state.level

    @property
    def unsaved(self) -> bool:
        return self.state.pack != self._saved

    def view(self) -> View:
        """The level as it opens, with the solution as its trail."""
        pack, _, index = self.state
        summary = self.check.summary
        return view_of(begin(pack.game, pack, index).state)._replace(trail=frozenset(summary.places if summary else ()))

    def announcement(self) -> str:
        return self.said or self._here()

    def _here(self) -> str:
        return descriptions.cell(self.view(), self.cursor, self.chosen_part)

    def new_verdict(self) -> str:
        """Let the check go on. Gives its verdict once, as that becomes known and while no page is open."""
        if self.check.summary is not None or self.pages.top:
            return ""
        self.check.update(self.state.pack.game, self.level)
        return "" if self.check.summary is None else self.check.summary.text

    def click(self, place: Place, paints: bool) -> None:
        if paints:
            self.paint_at(place)
        else:
            self._attempt(partial(self.point_at, place))

    @property
    def chosen_part(self) -> Trap | Placement | None:
        return None if self.selected is None else edits.parts(self.level)[self.selected]

    def above(self, key: str) -> AppCommand | None:
        return {"b": AppCommand.BOSS, "q": AppCommand.QUIT}.get(readings(key)[-1])

    def use_key(self, key: str) -> None:
        if self.pages.top:
            self.pages.close()
        elif act := next(filter(None, map(self._actions().get, readings(key))), None):
            self._attempt(act)
        elif len(key) == 1:
            self.said, self.sayings = f"No command on {key}. Press ? for the keys.", self.sayings + 1

    def carry_out(self, command: Answer) -> str:
        match command:
            case Save(then_quit, overwrite):
                self._save(then_quit, overwrite)
            case SaveAs(path, then_quit):
                self.file.save(self.state.pack, self.state.origins, path)
                self._read(EditablePack(path))
                self._save(then_quit)
            case SetKey(part, key, text):
                self._change(properties.with_key(self.level, self.state.level_index + 1, part, key, text))
                if key == "name":
                    self.said = f"Named {self.level.name}."
                self.pages.back()
                while self.pages.top and self.pages.top.title == properties.label_of(key):
                    self.pages.back()
            case PressKey(key):
                self.pages.close()
                self.press(key)
                return self.pages.remark
            case AnswerTheOffer(copy, takes_it):
                self._take_up(copy) if takes_it else KeptCopy(copy).remove()
                self.pages.close()
            case DiscardChanges.AND_QUIT:
                self.leaving = "quit"
            case DiscardChanges.AND_RELOAD:
                self._reload()
            case _:
                assert_never(command)
        return ""

    def paint_at(self, place: Place, dragging: bool = False) -> None:
        """A whole drag is one step of undo."""
        if not dragging:
            self.cursor, self._drag_began = place, len(self._past)
            self._attempt(self._paint)
        elif _is_dragged(self.brush):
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
        if self.pages.top is None:  # a page speaks for itself
            self.sayings += 1

    def _actions(self) -> dict[str, Callable[[], object]]:
        actions: dict[str, Callable[[], object]] = {
            "space": self._paint,
            "enter": self._paint,
            "tab": partial(self._next_brush, 1),
            "shift+tab": partial(self._next_brush, -1),
            "a": partial(self._edit_part, edits.toggle_cell, self.cursor),
            "t": partial(self._edit_part, edits.toggle_switch, self.cursor),
            "d": partial(self._edit_part, edits.turn),
            "x": partial(self._edit_part, edits.remove_part),
            "+": partial(self._edit_part, edits.change_warning, _WARNING_STEP_MS),
            "-": partial(self._edit_part, edits.change_warning, -_WARNING_STEP_MS),
            "[": partial(self._next_level, -1),
            "]": partial(self._next_level, 1),
            "n": self._add_level,
            "N": partial(self.pages.open, lambda: dialogs.typing_page(self.level, None, "name")),
            "k": partial(self.pages.open, partial(dialogs.settings_page, lambda: self.level, self.selected)),
            "m": partial(self.pages.open, dialogs.menu_page),
            "h": self._share,
            "v": partial(self._watch, "solution"),
            "c": partial(self._watch, "counter_example"),
            "i": self._say_the_verdict,
            "0": self._say_the_layout,
            "escape": self.check.cancel_or_resume,
            "X": self._remove_level,
            "u": partial(self._travel, self._past, self._future, "undo"),
            "y": partial(self._travel, self._future, self._past, "redo"),
            "p": partial(setattr, self, "leaving", "play"),
            "w": self._save,
            "ctrl+s": self._save,
            "?": partial(self.pages.open, dialogs.help_page),
        }
        for way in (key.word for key in STEPS):
            actions |= {way: partial(self._move, way), f"shift+{way}": partial(self._resize, way)}
        piece_keys = {piece.brush_key: kind for kind, piece in PIECES.items() if piece.brush_key}
        return {key: partial(self._paint, brush) for key, brush in (piece_keys | _GROUND_KEYS).items()} | actions

    def _show(self, state: EditState) -> None:
        before, self.state = self.state, state
        grid, old = self.level.grid, before.level
        if old != self.level or before.pack.game != state.pack.game:
            self.check.forget()
        self.cursor = max(1, min(grid.height, self.cursor[0])), max(1, min(grid.width, self.cursor[1]))
        if state.level_index != before.level_index or len(edits.parts(old)) != len(edits.parts(self.level)):
            self.selected = None

    def _commit(self, state: EditState) -> None:
        if state.pack != self.state.pack:
            self._past.append(self.state)
            self._future.clear()
            self._show(state)

    def _change(self, level: Level) -> None:
        if len(edits.parts(level)) < len(edits.parts(self.level)):
            self.said = "A trap or gate is deleted. Press u to undo."
        self._commit(self.state.with_level(level))

    def _travel(self, source: list[EditState], sink: list[EditState], word: str) -> None:
        if not source:
            raise InputError(f"nothing to {word}")
        sink.append(self.state)
        self._show(source.pop())
        self.said = sentence(f"{capital(word)}ne.", self._here())

    def _move(self, way: str) -> None:
        before = self.cursor
        self.point_at(beside(self.cursor, BY_WORD[way]))
        if self.cursor == before:
            self.said = sentence("Edge.", self._here())

    def point_at(self, place: Place) -> None:
        self.cursor = place
        self._show(self.state)
        for index, part in enumerate(edits.parts(self.level)):
            if self.cursor in (part.at or edits.switches(part)):
                self.selected = index

    def _resize(self, way: str) -> None:
        (down, right), grid = HEADING[BY_WORD[way]], self.level.grid
        self._change(edits.resize(self.level, grid.width + right, grid.height + down))
        self.said = self.said or descriptions.size(self.level.grid)

    def _next_brush(self, by: int) -> None:
        self.brush = brushes()[(brushes().index(self.brush) + by) % len(brushes())]
        rule = f" It {PIECES[self.brush].behaviour}." if self.brush in PIECES else ""
        self.said = f"Brush: {self.brush}.{rule}"

    def _paint(self, brush: str | None = None) -> None:
        self.brush = brush or self.brush
        if self.brush in _GROUNDS:
            self._change(edits.paint(self.level, self.cursor, _GROUNDS[self.brush]))
        elif self.brush in PIECES and not PIECES[self.brush].keys:
            self._change(edits.put_listed_piece(self.level, self.brush, self.cursor))
        else:
            level, index = edits.add_part(self.level, self.brush, self.cursor)
            self._change(level)
            self.selected = index
            if self.brush in PIECES and edits.switches(edits.parts(level)[index]):
                self.said = f"{capital(self.brush)} placed. Its plate is at the start: press t where it belongs."

    def _edit_part(self, edit: Callable[..., Level], *arguments: object) -> None:
        if self.selected is None:
            raise InputError("no gate or trap is chosen; place one, or move onto one")
        self._change(edit(self.level, self.selected, *arguments))

    def _next_level(self, by: int) -> None:
        self._show(self.state._replace(level_index=(self.state.level_index + by) % len(self.state.origins)))
        self.said = f"Level {self.state.level_index + 1} of {len(self.state.origins)}, {self.level.name}."

    def _add_level(self) -> None:
        self._commit(self.state.with_a_new_level())
        self.said = f"New level, {self.state.level_index + 1} of {len(self.state.origins)}."

    def _remove_level(self) -> None:
        self._commit(self.state.without_this_level())
        self.selected, self.said = None, "Level deleted. Press u to undo."

    def _watch(self, route: Literal["solution", "counter_example"]) -> None:
        if self.check.summary is None:
            self.check.cancelled = False
            raise InputError("the check is still running")
        if not (found := getattr(self.check.summary, route)):
            raise InputError(f"there is no {route.replace('_', '-')} to watch")
        self.to_watch, self.leaving = found, "watch"

    def _share(self) -> None:
        code, summary = encode(self.state.pack, self.level), self.check.summary
        warning = "It does not pass the check yet." if summary and not summary.ok else ""
        self.pages.open(partial(dialogs.share_page, code, warning))
        self.pages.remark = self.copy(code)

    def _say_the_verdict(self) -> None:
        self.said = sentence(self._here(), self.check.summary.text if self.check.summary else "Not checked yet.")

    def _say_the_layout(self) -> None:
        self.said = descriptions.layout(self.view())

    def _save(self, then_quit: bool = False, overwrite: bool = False) -> None:
        if not overwrite and (question := question_before_saving(self.file, then_quit)):
            self.pages.open(question)
            return
        self.file.save(self.state.pack, self.state.origins)
        self._saved, self._told_of_change = self.state.pack, False
        self.said = f"Saved as {printable(self.file.path.name)}."
        self.leaving = "quit" if then_quit else ""
        self._copy.remove()
        self.pages.close()

    def quit(self) -> None:
        self.hidden = self.hidden and not self.unsaved
        self.pages.close()
        if not self.unsaved:
            self.leaving = "quit"
            return
        self.pages.open(dialogs.before_quitting)
