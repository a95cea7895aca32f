"""The editor, without its screen: what each key does to the canvas, and the questions asked before work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, assert_never

from ...editor import descriptions, dialogs, edits, properties
from ...editor.canvas import GROUNDS, Canvas
from ...editor.check_summary import LevelCheck
from ...editor.dialogs import Answer, AnswerTheOffer, DiscardChanges, PressKey, Save, SaveAs, SetKey
from ...editor.edit_state import EditState
from ...editor.kept_copy import PAUSE_S, KeptCopy
from ...editor.opening_and_saving import first_state, question_before_saving, state_in_copy
from ...engine.grid import Place
from ...engine.inputs import STEPS
from ...engine.level import Level
from ...engine.pieces import PIECES
from ...engine.timeline import begin
from ...english import capital, with_spaces
from ...game.context import SCREEN, Capabilities
from ...game.tasks import PATIENCE_S, TaskRunner
from ...storage.levels.editable_pack import EditablePack
from ...storage.levels.kept_copies import Claim, abandoned_copies, claim
from ...storage.levels.share_codes import encode
from ...storage.text import InputError, cause_of, printable
from ...terminal.keyboard_layouts import readings
from ...view.snapshot import View, view_of
from ..keys import KeyPress
from ..open_pages.page_input import PageInput
from ..open_pages.stack import PageStack

_GROUND_KEYS = dict(zip(".#ose", GROUNDS, strict=True))
_WARNING_STEP_MS = 40
_FIRST_WORDS = "A new file. Arrows move, Tab picks a brush, Enter paints, m is the menu."

Action = Callable[[], str | None]  # may give what to say


class TestPlay(NamedTuple):
    route: str = ""  # to watch, in place of playing


class EditorController:
    PAUSE_S = PAUSE_S  # after which a front end calls `after_a_pause`

    def __init__(
        self, path: Path, as_a_puzzle: bool = False, claimed: Claim | None = None, capabilities: Capabilities = SCREEN
    ) -> None:
        """`as_a_puzzle` says what a new file begins as, and `claimed` keeps its name for it."""
        self.pages = PageStack[Answer]()
        self.page_input = PageInput(self.pages, capabilities, self._obey_a_choice)
        self.page_input.has_a_bar, self.page_input.takes_numbers = True, not capabilities.draws
        self.hidden = False  # by the Boss Key
        self._as_a_puzzle, self._copy = as_a_puzzle, KeptCopy(claimed)
        self._copy_fault = ""  # why the copy lacks the latest changes
        self.is_over = False
        self.to_try: TestPlay | None = None  # until the test play has been opened
        self.check = LevelCheck(TaskRunner(PATIENCE_S))
        self.sayings = 0  # goes up with each key or click that has a reply, be it the same again
        self._read(path, brush="wall")
        self.said = "" if self.file.pack else _FIRST_WORDS
        self.said = self.state.pack.how_read or self.said
        if copies := abandoned_copies(path):
            self.pages.open(partial(dialogs.offer_of, copies[0], self.file))

    def _read(self, path: Path, brush: str) -> None:
        self.file = EditablePack(path)
        self.canvas = Canvas(first_state(self.file, self._as_a_puzzle), self.check.forget, brush)
        self._saved, self._told_of_change = self.state.pack, False
        self.check.forget()

    def after_a_pause(self) -> bool:
        """True if there is news."""
        said = self.said
        self.keep_a_copy()
        has_news = self.look_at_the_disk() or said != self.said
        self.sayings += has_news
        return has_news

    def keep_a_copy(self) -> None:
        """Write unsaved work to its copy. A failure is told once, and is tried again at every pause."""
        fault = ""
        try:
            if self.unsaved and not self.is_over:
                self._copy.write(self.file, self.state.pack, self.state.origins)
            else:
                self._copy.remove()
        except InputError as error:
            fault = f"A copy of your work was {error}."
        if fault and fault != self._copy_fault:
            self.said = fault
        self._copy_fault = fault

    def close(self) -> str:
        """Keep what is unsaved for a later editor, and say what became of it."""
        self.check.stop()
        self.keep_a_copy()
        which = "Earlier changes" if self._copy_fault else "Unsaved changes"
        kept = f"{which} are kept in {printable(str(self._copy.path))}." if self._copy.path else ""
        self._copy.let_go()
        return with_spaces(self._copy_fault, kept)

    def _answer_the_offer(self, copy: Path, takes_it: bool) -> None:
        try:
            claimed = claim(copy)
        except OSError as error:
            raise InputError(f"the copy cannot be used: {cause_of(error)}") from None
        if claimed is None:
            raise InputError("another game has just taken it up")
        self._copy.let_go()
        self._copy = KeptCopy(claimed)
        if not takes_it:
            copy.unlink(missing_ok=True)
            return
        try:
            self.canvas.commit(state_in_copy(self.file, copy))
        except InputError:
            self._copy.let_go()  # or the next edit would be written over it
            raise
        self._copy, self.said = KeptCopy(claimed, self.state.pack), "Your unsaved work is back. Press w to save it."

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
        index, cursor = self.state.level_index, self.canvas.cursor
        self._read(self.file.path, self.canvas.brush)
        self.canvas.open_level(min(index, len(self.state.origins) - 1))
        self.canvas.point_at(cursor)
        self.pages.close()
        self.said = "The file changed on disk, and has been read again."

    @property
    def state(self) -> EditState:
        return self.canvas.state

    @property
    def level(self) -> Level:
        return self.canvas.level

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
        return descriptions.cell(self.view(), self.canvas.cursor, self.canvas.selected_part)

    def new_verdict(self) -> str:
        """Let the check go on. Gives its verdict once, as that becomes known and while no page is open."""
        if self.check.summary is not None or self.pages.top:
            return ""
        self.check.update(self.state.pack.game, self.level)
        return "" if self.check.summary is None else self.check.summary.text

    def click(self, place: Place, paints: bool) -> None:
        if paints:
            self.canvas.begin_drag(place)
            self._attempt(self.canvas.paint)
        else:
            self._attempt(partial(self.canvas.point_at, place))

    def come_back(self, remark: str) -> None:
        """From test play."""
        self.said, self.sayings = remark or with_spaces("Back in the editor.", self._here()), self.sayings + 1

    def paste(self, text: str) -> None:
        if not self.hidden:
            self.page_input.paste(text)

    def look_up(self, key: str) -> KeyPress:
        """The editor's keys are its own, and give none of the game's commands."""
        return KeyPress(key, None, repeat=False)

    def take(self, pressed: KeyPress) -> None:
        self.press(pressed.key)

    def press(self, key: str) -> None:
        letter = "" if self.page_input.types(key) and not self.hidden else readings(key)[-1]
        if key == "ctrl+c" or letter == "q":
            self.quit()
        elif letter == "b":
            self.hidden = not self.hidden
        elif self.hidden or self.page_input.press(key):
            return
        elif self.pages.top:
            self.pages.close()
        elif act := next(filter(None, map(self._actions().get, readings(key))), None):
            self._attempt(act)
        elif len(key) == 1:
            self.said, self.sayings = f"No command on {key}. Press ? for the keys.", self.sayings + 1

    def _obey_a_choice(self, command: Answer) -> str:
        match command:
            case Save(then_quit, overwrite):
                self._save(then_quit, overwrite)
            case SaveAs(path, then_quit):
                self.file.save(self.state.pack, self.state.origins, path)
                self._read(path, self.canvas.brush)
                self._save(then_quit)
            case SetKey(part, key, text):
                self.canvas.change(properties.with_key(self.level, self.state.level_index + 1, part, key, text))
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
                self._answer_the_offer(copy, takes_it)
                self.pages.close()
            case DiscardChanges.AND_QUIT:
                self.is_over = True
            case DiscardChanges.AND_RELOAD:
                self._reload()
            case _:
                assert_never(command)
        return ""

    def drag_to(self, place: Place) -> None:
        if self.canvas.paints_by_dragging:
            for cell in self.canvas.cells_on_the_way_to(place):
                self.canvas.cursor = cell
                self._attempt(self.canvas.paint)
            self.canvas.make_the_drag_one_undo()

    def _attempt(self, act: Action) -> None:
        self.said = ""
        try:
            self.said = act() or self.said
        except InputError as error:
            self.said = f"{capital(str(error))}."
        if self.pages.top is None:  # a page speaks for itself
            self.sayings += 1

    def _actions(self) -> dict[str, Action]:
        canvas = self.canvas
        actions: dict[str, Action] = {
            "space": canvas.paint,
            "enter": canvas.paint,
            "tab": partial(canvas.next_brush, 1),
            "shift+tab": partial(canvas.next_brush, -1),
            "a": partial(canvas.edit_part, edits.toggle_cell, canvas.cursor),
            "t": partial(canvas.edit_part, edits.toggle_switch, canvas.cursor),
            "d": partial(canvas.edit_part, edits.turn),
            "x": partial(canvas.edit_part, edits.remove_part),
            "+": partial(canvas.edit_part, edits.change_warning, _WARNING_STEP_MS),
            "-": partial(canvas.edit_part, edits.change_warning, -_WARNING_STEP_MS),
            "[": partial(canvas.next_level, -1),
            "]": partial(canvas.next_level, 1),
            "n": canvas.add_level,
            "N": partial(self.pages.open, lambda: dialogs.typing_page(self.level, None, "name")),
            "k": partial(self.pages.open, partial(dialogs.settings_page, lambda: self.level, canvas.selected)),
            "m": partial(self.pages.open, dialogs.menu_page),
            "h": self._share,
            "v": partial(self._watch, "solution"),
            "c": partial(self._watch, "counter_example"),
            "i": self._verdict,
            "0": lambda: descriptions.layout(self.view()),
            "escape": self.check.cancel_or_resume,
            "X": canvas.remove_level,
            "u": self._undo,
            "y": self._redo,
            "p": partial(setattr, self, "to_try", TestPlay()),
            "w": self._save,
            "ctrl+s": self._save,
            "?": partial(self.pages.open, dialogs.help_page),
        }
        for way in (key.word for key in STEPS):
            actions |= {way: partial(self._move, way), f"shift+{way}": partial(canvas.resize, way)}
        piece_keys = {piece.brush_key: kind for kind, piece in PIECES.items() if piece.brush_key}
        return {key: partial(canvas.paint, brush) for key, brush in (piece_keys | _GROUND_KEYS).items()} | actions

    def _undo(self) -> str:
        self.canvas.undo()
        return with_spaces("Undone.", self._here())

    def _redo(self) -> str:
        self.canvas.redo()
        return with_spaces("Redone.", self._here())

    def _move(self, way: str) -> str:
        return "" if self.canvas.move(way) else with_spaces("Edge.", self._here())

    def _watch(self, route: Literal["solution", "counter_example"]) -> None:
        if self.check.summary is None:
            self.check.cancelled = False
            raise InputError("the check is still running")
        if not (found := getattr(self.check.summary, route)):
            raise InputError(f"there is no {route.replace('_', '-')} to watch")
        self.to_try = TestPlay(found)

    def _share(self) -> None:
        code, summary = encode(self.state.pack, self.level), self.check.summary
        warning = "It does not pass the check yet." if summary and not summary.ok else ""
        self.pages.open(partial(dialogs.share_page, code, warning))
        self.pages.remark = self.page_input.copy(code)

    def _verdict(self) -> str:
        return with_spaces(self._here(), self.check.summary.text if self.check.summary else "Not checked yet.")

    def _save(self, then_quit: bool = False, overwrite: bool = False) -> None:
        if not overwrite and (question := question_before_saving(self.file, then_quit)):
            self.pages.open(question)
            return
        self.file.save(self.state.pack, self.state.origins)
        self._saved, self._told_of_change = self.state.pack, False
        self.said = f"Saved as {printable(self.file.path.name)}."
        self.is_over = then_quit
        self._copy.remove()
        self.pages.close()

    def quit(self) -> None:
        self.hidden = self.hidden and not self.unsaved
        self.pages.close()
        if not self.unsaved:
            self.is_over = True
            return
        self.pages.open(dialogs.before_quitting)
