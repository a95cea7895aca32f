"""A widget for each kind of block that a page can have above its choices."""

from collections.abc import Sequence

from rich.table import Table as RichTable
from rich.text import Text
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from ...pages.page import Block, CopyableText, Heading, LegendBlock, Plot, StarsWon, Table, TitlePicture
from ...view.art.legend import legend
from ...view.art.letters.board import letters_card
from ...view.art.pixels.cell import cell_sprite
from ...view.art.pixels.frame import drawn_card
from ...view.art.pixels.title import TITLE_WIDTH, title_rows
from ...view.art.scene import Row
from ...view.window_size import Size
from ..appearance import Appearance
from ..board.layout import BoardFit
from ..text_fitting import wrap
from .choices import PageTable

_TALL_PAGE = 19  # lines


def widget_for(block: Block, width: int, height: int, fit: BoardFit, appearance: Appearance) -> Widget:
    """`fit` is that of the board, whose art a legend shows."""
    match block:
        case Table(headers, rows):
            table = PageTable()
            table.call_later(table.show, headers, rows, width)  # it can measure text only once it is in the app
            return table
        case Plot(label, [only]):
            return Static(Content(f"{label}: {only}."))
        case Plot(label, values):
            return Static(
                Content.assemble((f"{label} (up to {max(values)})\n", "$ink-quiet"), (block.bars(), "$ink-accent"))
            )
        case LegendBlock(view):
            grid = RichTable.grid(padding=(0, 1))
            for entry in legend(view, fit.cell):
                art = Size(6, 3) if fit.cell.height > 2 else fit.cell
                lines = cell_sprite(entry.picture, art) if fit.drawn else ((entry.sample,),)
                sample = (Text.assemble(*((text, appearance.style(ink)) for text, ink in line)) for line in lines)
                letters = f" ({', '.join(entry.letters)})" if entry.letters[1:] else ""
                grid.add_row(Text("\n").join(sample), Text(entry.meaning + letters))
            return Static(grid)
        case TitlePicture() if appearance.draws:
            return _picture(title_rows(2 if width > 2 * TITLE_WIDTH and height >= _TALL_PAGE else 1), appearance)
        case TitlePicture():
            return Static(Content("T I L T M A Z E"), classes="heading picture")
        case StarsWon(stars):
            return _picture((drawn_card if appearance.draws else letters_card)(stars, ()), appearance)
        case Heading(text):
            return Static(Content(text), classes="heading")
        case CopyableText(text):
            return Static(Content("\n".join(wrap(text, width))), classes="copyable")
    return Static(Content(block))


def _picture(rows: Sequence[Row], appearance: Appearance) -> Static:
    lines = (Text.assemble(*((text, appearance.style(ink)) for text, ink in row)) for row in rows)
    return Static(Text("\n").join(lines), classes="picture")
