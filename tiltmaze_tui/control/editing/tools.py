"""What the editor's keys mean while a rectangle is chosen or carried, or suggestions are looked through."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Protocol

from ...editor import area_edits, descriptions
from ...editor.answers import Answer, Do
from ...editor.area_edits import Area
from ...editor.canvas import Canvas
from ...engine.grid import Place
from ...engine.inputs import STEPS
from ...engine.level import Level
from ...english import capital, counted, with_spaces
from ...game.tasks import Task, TaskRunner
from ...generators.puzzles.suggestions import Suggester, Suggestion
from ...pages.page import Choice, Page
from ...storage.text import InputError
from ...view.speech.words import SpeechOptions
from ..open_pages.stack import PageStack

ARROWS = [key.word for key in STEPS]


class EditorTool(Protocol):
    """Escape ends any."""

    is_over: bool

    @property
    def keys(self) -> dict[str, str]:
        """Those that it takes besides the arrows, each with a word for the row of keys."""

    @property
    def cells(self) -> Collection[Place]:
        """Those that it is about."""

    @property
    def level(self) -> Level:
        """As Enter would make it."""

    def press(self, key: str) -> str:
        """Raises InputError."""

    def click(self, place: Place) -> str: ...


class Selecting:
    """From a corner to the cursor. What is then moved or copied is carried by its top left corner."""

    def __init__(self, canvas: Canvas, pages: PageStack[Answer], speech: SpeechOptions) -> None:
        self._canvas, self._pages, self._speech = canvas, pages, speech
        self._corner, self.is_over = canvas.cursor, False
        self._carried: tuple[Area, str] | None = None  # with "move" or "copy"

    @property
    def keys(self) -> dict[str, str]:
        return {"enter": "put it here" if self._carried else "select"}

    @property
    def _area(self) -> Area:
        cursor = self._canvas.cursor
        return self._carried[0].at(cursor) if self._carried else Area.between(self._corner, cursor)

    @property
    def cells(self) -> Collection[Place]:
        return frozenset(self._area.cells())

    @property
    def level(self) -> Level:
        with suppress(InputError):
            return self._put_down()
        return self._canvas.level

    def _put_down(self) -> Level:
        """Raises InputError."""
        if self._carried is None:
            return self._canvas.level
        area, verb = self._carried
        return (area_edits.moved if verb == "move" else area_edits.copied)(
            self._canvas.level, area, self._canvas.cursor
        )

    def opening(self) -> str:
        return f"Selecting from {self._speech.place(self._corner)}. Go to the opposite corner, and press Enter."

    def press(self, key: str) -> str:
        canvas = self._canvas
        if key in ARROWS:
            edge = "" if canvas.move(key) else "Edge."
            area = self._area
            size = f"{counted(len(area.rows), 'row')} by {counted(len(area.columns), 'column')}."
            return with_spaces(edge, f"{capital(self._speech.place(canvas.cursor))}.", "" if self._carried else size)
        if self._carried is None:
            self._pages.open(partial(self._page, self._area))
            return ""
        said, self.is_over = canvas.change(self._put_down()), True
        done = "Moved" if self._carried[1] == "move" else "Copied"
        return with_spaces(f"{done} to {self._speech.place(canvas.cursor)}.", said)

    def click(self, place: Place) -> str:
        self._canvas.point_at(place)
        return self.press("enter")

    def _page(self, area: Area) -> Page[Answer]:
        brush = self._canvas.brush.kind
        choices: list[Choice[Answer]] = [
            *(Choice[Answer](f"{capital(verb)} it", Do(partial(self._carry, area, verb))) for verb in ("move", "copy")),
            *(
                Choice[Answer](f"Fill it with {kind}", Do(partial(self._fill, area, kind)))
                for kind in dict.fromkeys(("wall", "hole", *[brush] * self._canvas.fills_with(brush)))
                if kind != "floor"
            ),
            Choice("Clear it", Do(partial(self._fill, area, "floor"))),
        ]
        held = area_edits.what_it_holds(self._canvas.level, area)
        return Page("The rectangle", [f"It holds {held}."] if held else [], choices)

    def _fill(self, area: Area, kind: str) -> str:
        self.is_over = True
        return with_spaces("Cleared." if kind == "floor" else "Filled.", self._canvas.fill(area, kind))

    def _carry(self, area: Area, verb: str) -> str:
        self._carried = area, verb
        self._canvas.point_at(area.corner)
        return f"Go from {self._speech.place(area.corner)} to where its top left corner belongs, and press Enter."


class Suggesting:
    """Each suggestion is shown on the board in turn. The changes that have yet to be tried wait for Space."""

    def __init__(self, canvas: Canvas, tasks: TaskRunner, speech: SpeechOptions) -> None:
        """Raises InputError."""
        self._canvas, self._tasks, self._speech = canvas, tasks, speech
        self._suggester, self.is_over = Suggester(canvas.level), False
        self._found: list[Suggestion] = []
        self._index, self.first_cursor = 0, canvas.cursor
        self.task: Task[list[Suggestion]] | None = None
        self._search()

    def _search(self) -> None:
        self.task = self._tasks.start("Suggesting", self._suggester.try_some_more)

    @property
    def progress(self) -> str:
        return f"Suggest has tried {self._suggester.tried} of {self._suggester.total} changes."

    @property
    def keys(self) -> dict[str, str]:
        return (
            {}
            if self.task
            else {"enter": "take it", "tab": "next", **({"space": "try more"} if self._has_more else {})}
        )

    @property
    def shown(self) -> Suggestion | None:
        return self._found[self._index] if self._found and not self.task else None

    @property
    def level(self) -> Level:
        return self.shown.level if self.shown else self._canvas.level

    @property
    def cells(self) -> Collection[Place]:
        return tuple(filter(None, self.shown.change[2:])) if self.shown else ()

    def take_the_result(self) -> str:
        """Empty until there is one. Raises InputError."""
        if self.task is None or not self.task.is_done():
            return ""
        task, self.task, self.is_over = self.task, None, True
        self._found, self._index = task.result(), 0
        self.is_over = not (self._found or self._has_more)
        if self.is_over and not self._suggester.par:
            return "No change of one cell makes a puzzle of it that can be finished."
        if self.is_over:
            return "No change of one cell makes it harder, easier or tidier, and keeps its trick."
        if not self._found:
            self._search()
            return ""
        how = with_spaces(
            "Enter takes it, Tab gives the next, and Escape takes none.", "Space tries more." * self._has_more
        )
        return with_spaces(self._describe(), "" if self._speech.sees_the_board else how)

    @property
    def _has_more(self) -> bool:
        return self._suggester.tried < self._suggester.total

    def _describe(self) -> str:
        shown, was = self._found[self._index], self._suggester.par
        self._canvas.point_at(shown.change.place)
        par = (
            f"still par {was}" if shown.par == was else f"par from {was} to {shown.par}" if was else f"par {shown.par}"
        )
        return f"{self._index + 1} of {len(self._found)}, {shown.aim}, {par}: {descriptions.change(shown.change)}."

    def press(self, key: str) -> str:
        if self.task:
            return f"{self.progress} Escape cancels."
        if key == "space":
            self._search()
            return "Trying more. Escape cancels."
        if key != "enter":
            self._index = (self._index + (-1 if key in ("up", "left") else 1)) % len(self._found)
            return self._describe()
        self._canvas.change(self.level)
        self.is_over = True
        return "Taken. Press u to undo it."

    def click(self, place: Place) -> str:
        return self.press("enter" if place in self.cells else "tab")
