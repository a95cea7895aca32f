"""The pack under edit, with its cursor, brush and undo. It knows no key, page or file."""

from collections.abc import Callable
from dataclasses import replace

from ..engine.grid import FINISH, FLOOR, HOLE, START, WALL, Place, beside
from ..engine.inputs import BY_WORD
from ..engine.level import Level
from ..engine.pieces import PIECES
from ..engine.pieces.loose import LoosePiece
from ..engine.placements import Placement, Trap
from ..engine.traps import TRAPS
from ..engine.turning import turned_place
from ..english import capital, with_spaces
from ..storage.levels.level_tables import within_limits
from ..storage.text import InputError, printable
from ..view.speech.lines import size
from . import area_edits, edits
from .area_edits import Area
from .brushes import FOLDED_TRAPS, GROUNDS, Brush, brushes
from .edit_state import EditState


class Canvas:
    """An edit gives a sentence if it has something to tell, and raises InputError if it cannot be made."""

    def __init__(self, state: EditState, on_level_change: Callable[[], None], brush: Brush) -> None:
        self.state, self.brush, self._shows_traps = state, brush, False
        self._keep_the_brush_in_the_list()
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
        self._keep_the_brush_in_the_list()

    def _keep_the_brush_in_the_list(self) -> None:
        """A plate's gate may have gone, or the first gate have come."""
        if self.brush not in self.brushes:
            self.brush = next(brush for brush in self.brushes if brush.kind == self.brush.kind)

    def _nearest_cell(self, place: Place) -> Place:
        grid = self.level.grid
        return max(1, min(grid.height, place[0])), max(1, min(grid.width, place[1]))

    def commit(self, state: EditState) -> None:
        if state.pack != self.state.pack:
            self._past.append(self.state)
            self._future.clear()
            self._show(state)

    def change(self, level: Level) -> str:
        lost = area_edits.what_is_lost(self.level, level)
        self.commit(self.state.with_level(level))
        return f"That takes away {lost}. Press u to undo." if lost else ""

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

    @property
    def brushes(self) -> list[Brush]:
        return brushes(self.level, self._shows_traps or self.brush.kind in TRAPS)

    def take_brush(self, brush: Brush) -> None:
        """That of the folded traps unfolds them, and gives the first."""
        self._shows_traps |= brush.kind == FOLDED_TRAPS
        self.brush = Brush(next(iter(TRAPS))) if brush.kind == FOLDED_TRAPS else brush

    def next_brush(self, by: int) -> None:
        every = self.brushes
        self.brush = every[(every.index(self.brush) + by) % len(every)]

    def paint(self, kind: str | None = None) -> str:
        if kind and kind != self.brush.kind:  # a plate's key gives the plate of the newest gate
            of_the_kind = [brush for brush in self.brushes if brush.kind == kind and not brush.variant]
            self.brush = of_the_kind[-1]
        kind, level, place = self.brush.kind, self.level, self.cursor
        if self.brush.is_a_switch:
            return self._paint_a_switch()
        if kind == "floor" and level.grid.at(place) not in (START, FINISH):
            return self.fill(Area.between(place, place), kind)
        if kind in GROUNDS:
            return self.change(edits.paint(level, place, GROUNDS[kind]))
        if kind in PIECES and not PIECES[kind].keys:
            return self.change(edits.put_listed_piece(level, kind, place))
        level, index = edits.add_part(level, kind, place, **self.brush.options)
        remark = self.change(level)
        self.selected, part = index, edits.parts(level)[index]
        if isinstance(part, Placement) and (switch := PIECES[kind].switch_kind):
            self.brush = Brush(switch, works=(kind, level.pieces_of(kind).index(part)))
            return f"{capital(kind)} placed. The brush is now its {switch}: paint where that belongs."
        if isinstance(part, Placement) and part.option("direction"):
            return with_spaces(f"{capital(kind)} placed, pointing right. Press d to turn it.", remark)
        return remark

    def _paint_a_switch(self) -> str:
        if self.brush.works is None:
            worked = next(kind for kind, piece in PIECES.items() if piece.switch_kind == self.brush.kind)
            raise InputError(f"a {self.brush.kind} needs a {worked}, so paint that first")
        level, (kind, number) = self.level, self.brush.works
        if self.cursor in level.pieces_of(kind)[number].at:
            raise InputError(f"a {kind} cannot stand on its own {self.brush.kind}")
        if level.grid.at(self.cursor) in (WALL, HOLE):
            level = edits.paint(level, self.cursor, FLOOR)
        return self.change(
            edits.toggle_switch(level, edits.parts(level).index(level.pieces_of(kind)[number]), self.cursor)
        )

    @staticmethod
    def fills_with(kind: str) -> bool:
        """It is a brush for many cells."""
        piece = PIECES.get(kind)
        is_a_fixed_piece = piece is not None and piece.file_key and not piece.keys and not isinstance(piece, LoosePiece)
        return kind in ("floor", "wall", "hole") or bool(is_a_fixed_piece)

    def fill(self, area: Area, kind: str) -> str:
        level = area_edits.filled(self.level, area, GROUNDS.get(kind, FLOOR))
        for place in (place for place in area.cells() if kind in PIECES and level.grid.at(place) == FLOOR):
            level = edits.put_listed_piece(level, kind, place)
        return self.change(level)

    @property
    def paints_by_dragging(self) -> bool:
        return self.brush.kind in GROUNDS or self.fills_with(self.brush.kind)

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

    def change_a_side(self, side: str, by: int) -> str:
        cursor = self.cursor[0] + by * (side == "top"), self.cursor[1] + by * (side == "left")
        remark = self.change(area_edits.with_side_changed(self.level, side, by))
        self.cursor = self._nearest_cell(cursor)
        return with_spaces(size(self.level.grid), remark)

    def remove_the_cursors(self, line: str) -> str:
        """`line` is "row" or "column"."""
        remark = self.change(area_edits.with_line_changed(self.level, line, self.cursor[line == "column"], -1))
        return with_spaces(size(self.level.grid), remark)

    def turn_the_room(self, way: int) -> str:
        cursor = turned_place(self.cursor, self.level.grid, way)
        self.change(area_edits.turned_whole(self.level, way))
        self.cursor, self.selected = cursor, None
        return with_spaces("Mirrored." if way > 3 else "Turned.", size(self.level.grid))

    def open_level(self, index: int) -> str:
        self._show(self.state._replace(level_index=index % len(self.state.origins)))
        return self._which_level()

    def _which_level(self) -> str:
        return f"Level {self.state.level_index + 1} of {len(self.state.origins)}, {self.level.name}."

    def add_level(self) -> str:
        self.commit(self.state.with_a_new_level())
        return f"New level, {self.state.level_index + 1} of {len(self.state.origins)}."

    def duplicate_level(self, at: int) -> str:
        level = self.state.pack.levels[at]
        self.commit(self.state.with_one_more(at, replace(level, name=f"{level.name} again")))
        return f"Duplicated. {self._which_level()}"

    def move_level(self, at: int, by: int) -> str:
        self.commit(self.state.with_two_swapped(at, at + by))
        return f"Moved. {self._which_level()}"

    def remove_level(self, at: int) -> str:
        self.commit(self.state.without_level(at))
        self.selected = None
        return "Level deleted. In the editor, u brings it back."

    def describe_the_pack(self, key: str, text: str) -> str:
        """`key` is "title" or "author"."""
        pack, text = self.state.pack, printable(text)
        if key == "title":
            pack = replace(pack, title=text)
        else:
            pack = replace(pack, author="" if text.lower() == "none" else text)
        self.commit(self.state._replace(pack=within_limits(pack)))
        return f"{capital(key)}: {getattr(pack, key) or 'not set'}."
