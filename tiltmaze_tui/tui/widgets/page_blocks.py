"""A widget for each kind of block that a page can have above its choices."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.table import Table as RichTable
from rich.text import Text
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from ...pages.page import (
    Bar,
    Bars,
    Block,
    CopyableText,
    Heading,
    LegendBlock,
    Plot,
    StarsWon,
    Summit,
    Table,
    TitlePicture,
    Trophy,
)
from ...view.art.legend import legend
from ...view.art.pixels.cell import cell_sprite
from ...view.art.pixels.frame import star_rows
from ...view.art.pixels.title import TITLE_WIDTH, summit_rows, title_rows, trophy_rows
from ...view.art.scene import Row
from ...view.window_size import Size
from ..appearance import Appearance
from ..board.layout import BoardFit
from ..page_layout import PageLayout
from ..text_fitting import fitted, wrap
from .choices import PageTable

_TALL_PAGE = 21  # lines
_LONGEST_BAR = 30
_TROPHY = "\n".join((" .-=======-. ", "(|  * * *  |)", "  \\  BALL /  ", "   '-._.-'   ", "    _|_|_    "))
_SUMMIT = "\n".join(
    f"{line:<23}"
    for line in (
        " .      (BALL)|>    .",
        "       .-------.  %",
        "   *  /\\/\\/\\/\\/\\",
        "  .--'           \\ $",
        " /                '--.",
        "/_____________________\\",
    )
)


def widget_for(block: Block, layout: PageLayout, fit: BoardFit, appearance: Appearance) -> Widget:
    """`fit` is that of the board, whose art a legend shows."""
    (width, height), paper = layout.inside, "panel" if layout.manner == "dialog" else "page"
    match block:
        case Bars(bars):
            return Static(_bars(bars, width))
        case Trophy() if appearance.draws:
            return _picture(trophy_rows(paper), appearance)
        case Trophy():
            return Static(Content(_TROPHY), classes="heading picture")
        case Summit() if appearance.draws:
            return _picture(summit_rows(paper), appearance)
        case Summit():
            return Static(Content(_SUMMIT), classes="heading picture")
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
            grid = RichTable.grid(padding=(1, 1) if fit.drawn else (0, 1))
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
        case StarsWon(stars) if appearance.draws:
            return _picture(star_rows(stars, paper, is_small=layout.picture_rows < 5), appearance)
        case StarsWon(stars):
            return Static(Content("  ".join(["(*)"] * stars + ["( )"] * (3 - stars)) + "\n"), classes="heading picture")
        case Heading(text):
            return Static(Content(text), classes="heading")
        case CopyableText(text):
            return Static(Content("\n".join(wrap(text, width))), classes="copyable")
    return Static(Content(block))


def bar(share: float, length: int) -> str:
    """Any share above none shows."""
    full = max(round(share * length), share > 0)
    return "\N{FULL BLOCK}" * full + "\N{MIDDLE DOT}" * (length - full)


def _bars(bars: Sequence[Bar], width: int) -> Content:
    values = max(len(each.value) for each in bars)
    labels = min(max(cell_len(each.label) for each in bars), width // 2)
    length = max(1, min(_LONGEST_BAR, width - labels - values - 2))
    return Content("\n").join(
        Content.assemble(
            f"{fitted(label, labels)} ",
            (bar(share, length), "$ink-good" if share else "$ink-quiet"),
            f" {value:>{values}}",
        )
        for label, share, value in bars
    )


def _picture(rows: Sequence[Row], appearance: Appearance) -> Static:
    lines = (Text.assemble(*((text, appearance.style(ink)) for text, ink in row)) for row in rows)
    return Static(Text("\n").join(lines), classes="picture")
