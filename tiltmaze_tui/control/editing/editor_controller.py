"""The editor, without its screen: what each key and each choice does, and what is said of it."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from ...editor import descriptions, dialogs, menus, properties
from ...editor.answers import Action, Answer, Do, PressKey, SetKey, Tool
from ...editor.brushes import FOLDED_TRAPS, letter_of, name_of, rule_of
from ...editor.canvas import Canvas
from ...editor.check_summary import LevelCheck
from ...editor.edit_state import EditState
from ...editor.edited_file import EditedFile
from ...editor.kept_copy import PAUSE_S
from ...engine.grid import Place
from ...engine.level import ROOM_RULES, Level
from ...engine.timeline import begin
from ...english import capital, with_spaces
from ...game.context import SCREEN, Capabilities
from ...game.tasks import PATIENCE_S, TaskRunner
from ...storage.levels.editable_pack import EditablePack
from ...storage.levels.kept_copies import Claim
from ...storage.levels.share_codes import encode, encode_whole
from ...storage.text import InputError
from ...terminal.keyboard_layouts import readings
from ...view.snapshot import View, view_of
from ...view.speech.words import SpeechOptions
from ...view.ways import BALL, WayPart, ways_by_cell
from ..keys import KeyPress
from ..open_pages.page_input import PageInput
from ..open_pages.stack import PageStack
from .canvas_keys import canvas_actions
from .open_file import OpenFile
from .reading import reader_for
from .tools import ARROWS, EditorTool, Selecting, Suggesting

HOW_TO_EDIT = "Arrows move, Tab picks a brush, Enter paints, m is the menu."
_SAVE_KEYS = frozenset(("w", "ctrl+s"))  # which work on a page too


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
        self.to_try: TestPlay | None = None  # until the test play has been opened
        self._capabilities, self._tasks = capabilities, TaskRunner(PATIENCE_S)
        self.check = LevelCheck(self._tasks)
        self.tool: EditorTool | None = None
        self._last_key = self._last_verdict = ""
        self.sayings = 0  # goes up with each key or click that has a reply, be it the same again
        self._open_file = OpenFile(
            path, EditedFile(as_a_puzzle, claimed), self.pages, self.check.forget, self._begin_anew
        )
        by_ear = (
            "The brush is wall. R2C3 is row 2, column 3. Press v to hear the room." if self.speech.short_places else ""
        )
        by_eye = "The marked way is the solution, and v plays it." if capabilities.draws else ""
        self.said = "" if self.file.pack else with_spaces("A new file.", HOW_TO_EDIT, by_ear, by_eye)
        self.said = self.state.pack.how_read or self.said

    def _begin_anew(self) -> None:
        self._end_the_tool()
        self.check.forget()

    def after_a_pause(self) -> bool:
        """True if there is news."""
        news = with_spaces(self._open_file.keep_a_copy(), self._open_file.look_at_the_disk())
        self.said = news or self.said
        self.sayings += bool(news)
        return bool(news)

    def keep_a_copy(self) -> None:
        self.said = self._open_file.keep_a_copy() or self.said

    def close(self) -> str:
        """Keep what is unsaved for a later editor, and say what became of it."""
        self._tasks.cancel_all()
        self.keep_a_copy()
        return self._open_file.edited.let_go()

    @property
    def is_over(self) -> bool:
        return self._open_file.is_closed

    @property
    def canvas(self) -> Canvas:
        return self._open_file.canvas

    @property
    def file(self) -> EditablePack:
        return self._open_file.edited.file

    @property
    def state(self) -> EditState:
        return self.canvas.state

    @property
    def level(self) -> Level:
        return self.canvas.level

    @property
    def unsaved(self) -> bool:
        return self._open_file.unsaved

    def view(self) -> View:
        """The level as it opens. A tool's change is shown as if it were made, and the way through a maze as a trail."""
        pack, _, index = self.state.with_level(self.tool.level) if self.tool else self.state
        ways = self._ways()
        return view_of(begin(pack.game, pack, index).state)._replace(
            trail=frozenset(ways.get(BALL, ()) if pack.game != ROOM_RULES else ())
        )

    def _ways(self) -> Mapping[str, list[Place]]:
        return self.check.summary.ways if self.check.summary and self.tool is None else {}

    def ways_in_a_room(self) -> dict[Place, list[WayPart]]:
        return ways_by_cell(self._ways()) if self.state.pack.game == ROOM_RULES else {}

    @property
    def speech(self) -> SpeechOptions:
        is_by_ear = not self._capabilities.draws
        return SpeechOptions(
            sees_the_board=not is_by_ear, short_places=is_by_ear and self.state.pack.game == ROOM_RULES
        )

    def announcement(self) -> str:
        return self.said or self._here()

    def _here(self) -> str:
        return descriptions.cell(self.view(), self.canvas.cursor, self.canvas.selected_part, self.speech)

    @property
    def is_working(self) -> bool:
        """Until it no longer is, a front end calls `news` every so often."""
        return self.check.running or (isinstance(self.tool, Suggesting) and self.tool.task is not None)

    def news(self) -> str:
        """Let the check and Suggest go on. Gives a verdict that differs from the last, while nothing is open."""
        if isinstance(tool := self.tool, Suggesting) and tool.task and tool.task.is_done():
            self._attempt(tool.take_the_result)
        if self.check.summary is not None or isinstance(self.tool, Suggesting):
            return ""
        self.check.update(self.state.pack.game, self.level)
        if self.check.summary and self.pages.top and self.pages.top.title == menus.SOLVER_TITLE:
            self.pages.rebuild()
            self.pages.remark = "" if self.speech.sees_the_board else self.check.verdict
            self.sayings += 1
        if self.check.summary is None or self.pages.top or self.check.summary.text == self._last_verdict:
            return ""
        self._last_verdict = self.check.summary.text
        return self._last_verdict

    def click(self, place: Place, paints: bool) -> None:
        if self.tool and paints:
            self._attempt(partial(self.tool.click, place))
        elif paints:
            self.canvas.begin_drag(place)
            self._attempt(self._paint)
        else:
            self._attempt(partial(self.canvas.point_at, place))

    def choose_brush(self, index: int) -> None:
        self._end_the_tool()
        self.canvas.take_brush(self.canvas.brushes[index])
        self._attempt(self._tell_the_brush)

    def _tell_the_brush(self) -> str:
        brush = self.canvas.brush
        return with_spaces(f"Brush: {name_of(brush, letter_of(brush, self.view()).upper())}.", rule_of(brush))

    def _next_brush(self, by: int) -> str:
        self.canvas.next_brush(by)
        return self._tell_the_brush()

    def _paint(self) -> str:
        if self.canvas.brush.kind != FOLDED_TRAPS:
            return self.canvas.paint()
        self.canvas.take_brush(self.canvas.brush)
        return self._tell_the_brush()

    def come_back(self, remark: str) -> None:
        """From test play."""
        self.said, self.sayings = remark or self.welcome_back(), self.sayings + 1

    def welcome_back(self) -> str:
        return with_spaces("Back in the editor.", self._here())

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
        key_before, self._last_key = self._last_key, "" if key == self._last_key else key
        if key == "ctrl+c" or letter == "q":
            self.quit()
        elif letter == "b":
            self.hidden = not self.hidden
        elif self.hidden or self.page_input.press(key):
            return
        elif self.pages.top:
            self.pages.close()
            if _SAVE_KEYS.intersection(readings(key)):
                self.press(key)
        elif read := reader_for(letter, key_before, self.speech):
            self._attempt(partial(read, self.view()._replace(trail=()), self.speech))
        elif self.tool and (key in self.tool.keys or key in ARROWS):
            self._attempt(partial(self.tool.press, key))
        elif self.tool and key == "escape":
            self._attempt(self._give_up_the_tool)
        elif act := next(filter(None, map(self._actions().get, readings(key))), None):
            self._end_the_tool()
            self._attempt(partial(self._naming_a_new_brush, act) if len(key) == 1 else act)
        elif len(key) == 1 or not self.speech.sees_the_board:
            self._attempt(lambda: f"No command on {key}. Press ? for the keys.")

    def _naming_a_new_brush(self, act: Action) -> str:
        """A key that paints also takes up its brush, which only the palette would show."""
        brush, said = self.canvas.brush, act() or ""
        if said or self.canvas.brush == brush or self.speech.sees_the_board:
            return said
        return with_spaces(self._here(), "That is now the brush.")

    def _give_up_the_tool(self) -> str:
        if isinstance(self.tool, Suggesting):
            self.canvas.point_at(self.tool.first_cursor)
        self._end_the_tool()
        return with_spaces("Nothing is changed.", self._here())

    def _end_the_tool(self) -> None:
        if isinstance(self.tool, Suggesting) and self.tool.task:
            self.tool.task.cancel()
        self.tool = None

    def _take_up(self, tool: Tool) -> str | None:
        match tool:
            case Tool.SELECT:
                self.tool = selecting = Selecting(self.canvas, self.pages, self.speech)
                return selecting.opening()
            case Tool.SUGGEST:
                self.tool = Suggesting(self.canvas, self._tasks, self.speech)
                self.check.stop()  # it would take half of the time
                return "Trying changes. Escape cancels."
            case Tool.WATCH_THE_SOLUTION:
                self._watch("solution")
            case Tool.SHARE_THE_PACK:
                self._share(whole=True)
        return None

    def _obey_a_choice(self, command: Answer) -> str:
        """Gives a remark for the page. What it leaves in `said` is a reply too."""
        self.said = ""
        remark = self._carry_out(command)
        self.sayings += bool(self.said)
        return remark

    def _carry_out(self, command: Answer) -> str:
        match command:
            case Do(action, None):
                self.pages.close()
                self._attempt(action)
            case Do(action, closes):
                remark = action() or ""
                for _ in range(closes or 0):
                    self.pages.back()
                if closes and self.pages.top and self.pages.top.first_choice:
                    self.pages.cursor = self.pages.top.first_choice  # the level that has moved, say
                return remark
            case Tool():
                self.pages.close()
                self._attempt(partial(self._take_up, command))
                return self.pages.remark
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
            case _:
                self.said = self._open_file.obey(command)
        return ""

    def drag_to(self, place: Place) -> None:
        if self.canvas.paints_by_dragging and self.tool is None:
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
        if self.tool and self.tool.is_over:
            self.tool = None
        if self.pages.top is None:  # a page speaks for itself
            self.sayings += 1

    def _actions(self) -> dict[str, Action]:
        canvas, open_page = self.canvas, self.pages.open
        return canvas_actions(canvas) | {
            **{way: partial(self._move, way) for way in ARROWS},
            **dict.fromkeys(("space", "enter"), self._paint),
            **dict.fromkeys(_SAVE_KEYS, self._open_file.save),
            "tab": partial(self._next_brush, 1),
            "shift+tab": partial(self._next_brush, -1),
            "N": partial(open_page, partial(dialogs.typing_page, self.level, None, "name")),
            "k": partial(open_page, partial(dialogs.settings_page, canvas, canvas.selected)),
            "m": partial(open_page, partial(menus.menu_page, canvas, self.check, self.speech)),
            "?": partial(open_page, partial(dialogs.help_page, not self.speech.sees_the_board)),
            "h": self._share,
            "v": partial(self._watch, "solution"),
            "c": partial(self._watch, "counter_example"),
            "i": self._verdict,
            "0": lambda: descriptions.layout(self.view(), self.speech),
            "escape": self.check.cancel_or_resume,
            "u": partial(self._take_back, canvas.undo, "Undone."),
            "y": partial(self._take_back, canvas.redo, "Redone."),
            "p": partial(setattr, self, "to_try", TestPlay()),
        }

    def _take_back(self, step: Callable[[], None], word: str) -> str:
        before = self.view()
        step()
        return with_spaces(word, descriptions.difference(before, self.view(), self.speech))

    def _move(self, way: str) -> str:
        return "" if self.canvas.move(way) else with_spaces("Edge.", self._here())

    def _watch(self, route: Literal["solution", "counter_example"]) -> None:
        if self.check.summary is None:
            self.check.cancelled = False
            raise InputError("the check is still running")
        if not (found := getattr(self.check.summary, route)):
            raise InputError(f"there is no {route.replace('_', '-')} to watch")
        self.to_try = TestPlay(found)

    def _share(self, whole: bool = False) -> None:
        pack, summary = self.state.pack, self.check.summary
        code = encode_whole(pack) if whole else encode(pack, self.level)
        holds = f"It holds all {len(pack.levels)} levels." if whole else f"It holds only {self.level.name}."
        warning = "This level does not pass the check yet." if summary and not summary.ok else ""
        about = with_spaces(holds if pack.levels[1:] else "", warning)
        self.pages.open(partial(dialogs.share_page, code, about, not whole and len(pack.levels) > 1))
        self.pages.remark = self.page_input.copy(code)

    def _verdict(self) -> str:
        return with_spaces(self._here(), self.check.verdict)

    def quit(self) -> None:
        self.hidden, self.said = self.hidden and not self.unsaved, ""
        self._open_file.quit()
