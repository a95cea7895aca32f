"""A page's choices and tables, as Textual's own list and table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.content import Content
from textual.message import Message
from textual.strip import Strip
from textual.widgets import DataTable, OptionList

from ...english import capital
from ...pages.page_text import named_values
from ..text_fitting import wrap

_LEAST_FIRST_COLUMN = 10
_PADDING = 2  # of each column


@dataclass
class Chosen(Message):
    index: int


def _index_on(line: Strip, key: str) -> int | None:
    """Textual notes in a line's style which option or row it shows."""
    return next((segment.style.meta[key] for segment in line if segment.style and key in segment.style.meta), None)


def _marked(render: Callable[[int], Strip], y: int, key: str, cursor: int | None) -> Strip:
    """With a > before the cursor's choice, which colour alone must not show.

    A line has one look, so it is made one segment: Textual sends the colours again for each.
    """
    line = render(y)
    begins_the_choice = _index_on(line, key) == cursor and (y == 0 or _index_on(render(y - 1), key) != cursor)
    text = f">{line.text[1:]}" if cursor is not None and begins_the_choice else line.text
    return Strip([Segment(text, next((segment.style for segment in line), None))], line.cell_length)


class ChoiceList(OptionList, inherit_bindings=False):
    def focus_on_click(self) -> bool:
        return False

    def show(self, labels: Sequence[str]) -> None:
        prompts = [Content(label) for label in labels]
        if len(prompts) != self.option_count:
            self.set_options(prompts)
        for index, prompt in enumerate(prompts):
            if self.options[index].prompt != prompt:
                self.replace_option_prompt_at_index(index, prompt)

    @property
    def cursor(self) -> int:
        return self.highlighted or 0

    def move_to(self, index: int) -> None:
        self.highlighted = index

    def render_line(self, y: int) -> Strip:
        return _marked(super().render_line, y, "option", self.highlighted)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.post_message(Chosen(event.option_index))


class PageTable(DataTable[Text], inherit_bindings=False):
    """It keeps its columns where there is room, and else gives each value after its column's name."""

    def __init__(self, choosable: bool = False) -> None:
        super().__init__(cursor_type="row", show_cursor=choosable, cursor_background_priority="css")

    def focus_on_click(self) -> bool:
        return False

    def show(self, headers: Sequence[str], rows: Sequence[Sequence[str]], width: int) -> None:
        rows = [[*row, *[""] * (len(headers) - len(row))] for row in rows]
        indent = " " if self.show_cursor else ""  # room for the cursor's mark
        widths = [max(cell_len(row[column]) for row in (headers, *rows)) for column in range(len(headers))]
        room = width - len(indent) - sum(widths[1:]) - _PADDING * len(widths)
        hanging = ""
        if room < min(_LEAST_FIRST_COLUMN, widths[0]):
            hanging = "  "  # so that each row's first line stands out
            rows = [["\n".join([row[0], *map(capital, named_values(headers, row))])] for row in rows]
            headers, widths = [""], [width - len(indent) - _PADDING]
        else:
            widths[0] = min(widths[0], room)
        self.clear(columns=True)
        self.show_header = any(headers)
        self.add_column(Text(indent + headers[0]), width=len(indent) + widths[0])
        for header, column_width in zip(headers[1:], widths[1:], strict=True):
            self.add_column(Text(header), width=column_width)
        for name, *values in rows:
            first, *others = wrap(name, max(2, widths[0] - len(hanging)))
            lines = [indent + first, *(indent + hanging + line for line in others)]
            self.add_row(Text("\n".join(lines)), *map(Text, values), height=len(lines))

    @property
    def cursor(self) -> int:
        return self.cursor_row

    def move_to(self, index: int) -> None:
        if index != self.cursor_row:
            self.move_cursor(row=index)

    def render_line(self, y: int) -> Strip:
        return _marked(super().render_line, y, "row", self.cursor_row if self.show_cursor else None)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # Textual's own table would need a second click
        if self.show_cursor and event.style.meta.get("row", -1) >= 0:
            self.post_message(Chosen(event.style.meta["row"]))
