"""A page as rows of a given width. Tables keep their columns where there is room, and wrap where not."""

from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len

from ..pages.page import CopyableText, Heading, LegendBlock, Page, Plot, Table
from ..view.art.legend import legend, sample_column
from ..view.window_size import Size
from .map_layout import MapText, lay_out_map
from .widgets.painted_rows import fitted, wrap

Laid = list[MapText]
_GAP = "  "
_MARGIN = len("> ")


def _table(headers: Sequence[str], rows: Sequence[Sequence[str]], width: int) -> tuple[str, list[list[str]]]:
    """The header line, if any, and the lines of each row."""
    full = [row for row in (headers, *rows) if len(row) == len(headers)]
    widths = [max(cell_len(row[column]) for row in full) for column in range(len(headers))]
    rest = sum(widths[1:]) + len(_GAP) * (len(widths) - 1)
    widths[0] = min(widths[0], width - rest)
    if widths[0] >= min(10, max(cell_len(row[0]) for row in full)):

        def lines(row: Sequence[str]) -> list[str]:
            if len(row) == 1:
                return wrap(row[0], width)
            first, *more = wrap(row[0], widths[0])
            return [_GAP.join(map(fitted, (first, *row[1:]), widths)).rstrip(), *more]

        return lines(headers)[0], [lines(row) for row in rows]
    wrapped = []
    for name, *cells in rows:
        values = ", ".join(f"{header.lower()} {cell}".strip() for header, cell in zip(headers[1:], cells, strict=False))
        wrapped.append([*wrap(name, width), *(_GAP + line for line in wrap(values, width - len(_GAP)) if line)])
    return "", wrapped


def _legend(block: LegendBlock, width: int, cell: Size) -> list[Laid]:
    laid: list[Laid] = []
    column = sample_column(keys := legend(block.view, cell))
    for key in keys:
        first, *more = wrap(key.meaning, width - column)
        laid.append([(key.sample, key.ink, None), (" " * (column - len(key.sample)) + first, "text", None)])
        laid += [[(" " * column + line, "text", None)] for line in more]
    return laid


def _block(block: str | Heading | CopyableText | Table | Plot, width: int) -> list[tuple[str, str]]:
    if isinstance(block, Table):
        header, rows = _table(block.headers, block.rows, width)
        return [(header, "quiet")] * bool(header) + [(line, "text") for lines in rows for line in lines]
    if isinstance(block, Plot):
        scale = f"{block.label} (up to {max(block.values)})"
        return [
            *((line, "quiet") for line in wrap(scale, width)),
            *((line, "accent") for line in wrap(block.bars(), width)),
        ]
    ink = "accent" if isinstance(block, Heading) else "strong" if isinstance(block, CopyableText) else "text"
    return [(line, ink) for line in wrap(block if isinstance(block, str) else block.text, width)]


def lay_out(page: Page[Any], width: int, typed: str, cursor: int, cell: Size) -> list[Laid]:
    """`cell` is the size of the board's cells, whose art a legend shows."""
    if page.stops:
        return lay_out_map(page.stops, width, cursor)
    laid: list[Laid] = []
    for block in page.blocks:
        if isinstance(block, LegendBlock):
            laid += _legend(block, width, cell)
        else:
            laid += [[(text, ink, None)] for text, ink in _block(block, width)]
        laid += [] if isinstance(block, Heading) else [[]]
    if page.question:
        laid += [[(line, "strong", None)] for line in wrap(f"> {typed[-10 * width :]}_", width)]
    labels = [[choice.label, *choice.cells] for choice in page.choices]
    header, rows = _table(page.columns or [""], labels, width - _MARGIN)
    laid += [[(" " * _MARGIN + header, "quiet", None)]] * bool(header)
    for index, lines in enumerate(rows):
        for number, line in enumerate(lines):
            text = f"{'>' if index == cursor and not number else ' '} {line}"
            laid.append([(fitted(text, width), "ball" if index == cursor else "text", index)])
    while laid and not laid[-1]:
        laid.pop()
    return laid
