"""A page as sentences. A table is read a row at a time, each value after its column's name."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..english import with_letters_spoken
from .page import Bars, Block, Page, Picture, Plot, Table


def named_values(headers: Sequence[str], cells: Sequence[str]) -> list[str]:
    """All but the first cell of a row. A dash stands for none."""
    named = zip(headers[1:], cells[1:], strict=False)
    return [f"{header.lower()} {cell}".strip() for header, cell in named if cell not in ("", "-")]


def row_in_words(headers: Sequence[str], cells: Sequence[str]) -> str:
    values = ", ".join(named_values(headers, cells))
    return f"{cells[0]}: {values}" if values else cells[0]


def block_lines(blocks: Iterable[Block]) -> list[str]:
    lines = []
    for block in blocks:
        if isinstance(block, Table):
            lines += [row_in_words(block.headers, cells) for cells in block.rows]
        elif isinstance(block, Bars):
            lines.append(" ".join(f"{bar.label}: {bar.value}." for bar in block.bars))
        elif isinstance(block, Plot):
            lines.append(f"{block.label}: {', '.join(map(str, block.values))}.")
        elif not isinstance(block, Picture):
            lines.append(with_letters_spoken(block) if isinstance(block, str) else block.text)
    return lines


def choice_line(page: Page[Any], index: int) -> str:
    choice = page.choices[index]
    if page.tiles:
        return page.tiles[index].about
    return f"{index + 1}. {row_in_words(page.columns, [choice.label, *choice.cells])}"


def text_lines(page: Page[Any]) -> list[str]:
    return block_lines([*page.blocks, page.footer] if page.footer else page.blocks)


def page_lines(page: Page[Any]) -> list[str]:
    choices = [choice_line(page, index) for index in range(len(page.choices))]
    return [f"{page.title}.", *text_lines(page), *choices]


def what_works_on(page: Page[Any]) -> str:
    """For a listener, on a page that has just opened or that has no use for a key."""
    if page.question:
        return f"The page {page.title} is open. Type, and press Enter. Escape goes back."
    return f"The page {page.title} is open. {'Up, Down and Enter choose. ' if page.choices else ''}Escape goes back."
