"""A widget for each kind of block that a page can have above its choices."""

from rich.table import Table as RichTable
from rich.text import Text
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from ...pages.page import Block, CopyableText, Heading, LegendBlock, Plot, Table
from ...view.art.legend import legend
from ...view.window_size import Size
from ..appearance import Appearance
from ..text_fitting import wrap
from .choices import PageTable


def widget_for(block: Block, width: int, cell: Size, appearance: Appearance) -> Widget:
    """`cell` is the size of the board's cells, whose art a legend shows."""
    match block:
        case Table(headers, rows):
            table = PageTable()
            table.call_later(table.show, headers, rows, width)  # it can measure text only once it is in the app
            return table
        case Plot(label, values):
            return Static(
                Content.assemble((f"{label} (up to {max(values)})\n", "$ink-quiet"), (block.bars(), "$ink-accent"))
            )
        case LegendBlock(view):
            grid = RichTable.grid(padding=(0, 1))
            for entry in legend(view, cell):
                grid.add_row(Text.assemble((entry.sample, appearance.inks[entry.ink])), Text(entry.meaning))
            return Static(grid)
        case Heading(text):
            return Static(Content(text), classes="heading")
        case CopyableText(text):
            return Static(Content("\n".join(wrap(text, width))), classes="copyable")
    return Static(Content(block))
