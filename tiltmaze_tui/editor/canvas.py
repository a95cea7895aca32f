"""The pack under edit, with its cursor, brush and undo. It knows no key, page or file."""

from collections.abc import Callable

from ..engine.grid import FINISH, FLOOR, HOLE, START, WALL, Place, beside
from ..engine.inputs import BY_WORD, HEADING
from ..engine.level import Level
from ..engine.pieces import PIECES
from ..engine.pieces.loose import LoosePiece
from ..engine.placements import Placement, Trap
from ..engine.traps import TRAPS
from ..english import capital
from ..storage.text import InputError
from . import descriptions, edits
from .edit_state import EditState

GROUNDS = {"floor": FLOOR, "wall": WALL, "hole": HOLE, "start": START, "finish": FINISH}


def brushes() -> list[str]:
    return [*GROUNDS, *(kind for kind, piece in PIECES.items() if piece.file_key), *TRAPS]


class Canvas:
    """An edit gives a sentence if it has something to tell, and raises InputError if it cannot be made."""

    def __init__(self, state: EditState, on_level_change: Callable[[], None], brush: str) -> None:
        self.state, self.brush = state, brush
        self.cursor = self.level.grid.start
        self.selected: int | None = None  # an index into `edits.parts`
        self._on_level_change = on_level_change
        self._past: list[EditState] = []
        self._future: list[EditState] = []
        self._past_before_drag = 0

    @property
    def level(self) -> Level:
        return self.state.level

    @property
    def selected_part(self) -> Trap | Placement | None:
        return None if self.selected is None else edits.parts(self.level)[self.selected]

    def _show(self, state: EditState) -> None:
        before, self.state = self.state, state
        if before.level != self.level or before.pack.game != state.pack.game:
            self._on_level_change()
        self.cursor = self._nearest_cell(self.cursor)
        if state.level_index != before.level_index or len(edits.parts(before.level)) != len(edits.parts(self.level)):
            self.selected = None

    def _nearest_cell(self, place: Place) -> Place:
        grid = self.level.grid
        return max(1, min(grid.height, place[0])), max(1, min(grid.width, place[1]))

    def commit(self, state: EditState) -> None:
        if state.pack != self.state.pack:
            self._past.append(self.state)
            self._future.clear()
            self._show(state)

    def change(self, level: Level) -> str:
        loses_a_part = len(edits.parts(level)) < len(edits.parts(self.level))
        self.commit(self.state.with_level(level))
        return "A trap or gate is deleted. Press u to undo." if loses_a_part else ""

    def undo(self) -> None:
        if not self._past:
            raise InputError("nothing to undo")
        self._future.append(self.state)
        self._show(self._past.pop())

    def redo(self) -> None:
        if not self._future:
            raise InputError("nothing to redo")
        self._past.append(self.state)
        self._show(self._future.pop())

    def point_at(self, place: Place) -> None:
        self.cursor = self._nearest_cell(place)
        for index, part in enumerate(edits.parts(self.level)):
            if self.cursor in (part.at or edits.switches(part)):
                self.selected = index

    def move(self, way: str) -> bool:
        """False at the edge."""
        before = self.cursor
        self.point_at(beside(before, BY_WORD[way]))
        return self.cursor != before

    def next_brush(self, by: int) -> str:
        self.brush = brushes()[(brushes().index(self.brush) + by) % len(brushes())]
        rule = f" It {PIECES[self.brush].behaviour}." if self.brush in PIECES else ""
        return f"Brush: {self.brush}.{rule}"

    def paint(self, brush: str | None = None) -> str:
        self.brush = brush or self.brush
        if self.brush in GROUNDS:
            return self.change(edits.paint(self.level, self.cursor, GROUNDS[self.brush]))
        if self.brush in PIECES and not PIECES[self.brush].keys:
            return self.change(edits.put_listed_piece(self.level, self.brush, self.cursor))
        level, index = edits.add_part(self.level, self.brush, self.cursor)
        remark = self.change(level)
        self.selected = index
        if self.brush in PIECES and edits.switches(edits.parts(level)[index]):
            return f"{capital(self.brush)} placed. Its plate is at the start: press t where it belongs."
        return remark

    @property
    def paints_by_dragging(self) -> bool:
        piece = PIECES.get(self.brush)
        return self.brush in GROUNDS or (piece is not None and not piece.keys and not isinstance(piece, LoosePiece))

    def begin_drag(self, place: Place) -> None:
        self.cursor, self._past_before_drag = place, len(self._past)

    def cells_on_the_way_to(self, place: Place) -> list[Place]:
        """A fast mouse reports only some of the cells that it crosses."""
        row, column = self.cursor
        down, right = place[0] - row, place[1] - column
        length = max(abs(down), abs(right))
        return [(row + round(down * n / length), column + round(right * n / length)) for n in range(1, length + 1)]

    def make_the_drag_one_undo(self) -> None:
        del self._past[self._past_before_drag + 1 :]

    def edit_part(self, edit: Callable[..., Level], *arguments: object) -> str:
        if self.selected is None:
            raise InputError("no gate or trap is chosen; place one, or move onto one")
        return self.change(edit(self.level, self.selected, *arguments))

    def resize(self, way: str) -> str:
        (down, right), grid = HEADING[BY_WORD[way]], self.level.grid
        remark = self.change(edits.resize(self.level, grid.width + right, grid.height + down))
        return remark or descriptions.size(self.level.grid)

    def open_level(self, index: int) -> None:
        self._show(self.state._replace(level_index=index))

    def next_level(self, by: int) -> str:
        self.open_level((self.state.level_index + by) % len(self.state.origins))
        return f"Level {self.state.level_index + 1} of {len(self.state.origins)}, {self.level.name}."

    def add_level(self) -> str:
        self.commit(self.state.with_a_new_level())
        return f"New level, {self.state.level_index + 1} of {len(self.state.origins)}."

    def remove_level(self) -> str:
        self.commit(self.state.without_this_level())
        self.selected = None
        return "Level deleted. Press u to undo."
