"""Reports on the command line: tables to look at, or sentences in plain mode."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path

import click
import rich.console
import rich.table
from rich.text import Text

from ..engine.level import Pack
from ..game.settings import Settings
from ..pages.page import Bars, Block, Heading, Picture, Plot, Table
from ..pages.page_text import block_lines
from ..storage.folders import settings_path
from ..storage.levels.foreign.signs import NO_SIGNS, Signs
from ..storage.levels.packs import load_pack
from ..storage.text import named, printable
from .launch import wants_sentences


def read_pack(source: str, signs: Signs = NO_SIGNS) -> Pack:
    """Says how, if it is in another program's form or has lines that are left out."""
    if how := (pack := load_pack(source, signs)).how_read:
        click.echo(f"{printable(named(Path(source)))}: {how[0].lower()}{how[1:]}", err=True)
    return pack


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def is_plain() -> bool:
    return wants_sentences(Settings(settings_path()))


def print_blocks(blocks: Iterable[Block]) -> None:
    if is_plain():
        click.echo("\n".join(block_lines(blocks)))
        return

    # In a pipe nothing is folded, so that an id can be cut out of its line.
    console = rich.console.Console(width=None if sys.stdout.isatty() else 10_000)
    for block in blocks:
        if isinstance(block, Table):
            table = rich.table.Table(box=None, pad_edge=False)
            for header in block.headers:
                table.add_column(Text(header), overflow="fold", no_wrap=header == "Run")
            for row in block.rows:
                table.add_row(*map(Text, row))
            console.print(table)
        elif isinstance(block, Plot):
            bars = block.bars() if console.encoding.startswith("utf") else block.bars("_.-^")
            console.print(Text(f"{block.label} (up to {max(block.values)}): {bars}"))
        elif not isinstance(block, Picture | Bars):
            console.print(
                Text(
                    block if isinstance(block, str) else block.text,
                    "bold" if isinstance(block, Heading) else "",
                )
            )
