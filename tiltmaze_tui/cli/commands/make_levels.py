"""The commands that make and pass on levels."""

import os
import re

import click

from ...generators import LevelKind
from ...generators.generate import generate_pack
from ...generators.mazes import STYLES
from ...storage.levels import share_codes
from ...storage.levels.foreign.signs import Signs
from ...storage.levels.pack_toml import pack_toml
from ...storage.levels.packs import number_of_level
from ...storage.release import VERSION
from ...storage.text import InputError
from ..options import level_option
from ..printing import read_pack


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch("\\s*([0-9]{1,9})\\s*[x\u00d7]\\s*([0-9]{1,9})\\s*", text, re.IGNORECASE)
    if not match:
        raise InputError("--size must be COLUMNSxROWS, such as 15x9")
    return int(match[1]), int(match[2])


@click.command()
@click.option("--size", metavar="COLUMNSxROWS", help="Default: 12x9, or 12x8 with --traps.")
@click.option("--seed", type=int, help="The same seed always gives the same level. Default: a random one.")
@click.option("--difficulty", type=click.Choice(list(STYLES)), default="normal", show_default=True)
@click.option("--traps", is_flag=True, help="Make a trap room that passes `tiltmaze check`.")
@click.option("--puzzle", is_flag=True, help="Search for a puzzle with a trick. Its size follows from its difficulty.")
def generate(size: str | None, seed: int | None, difficulty: str, traps: bool, puzzle: bool) -> None:
    """Print a pack of one new maze, trap room or puzzle."""
    if puzzle and traps:
        raise click.UsageError("--puzzle and --traps cannot be used together.")
    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    kind: LevelKind = "puzzle" if puzzle else "traps" if traps else "maze"
    pack = generate_pack(kind, seed, difficulty, _size(size) if size else None)
    grid = pack.levels[0].grid
    shape = "--puzzle" if puzzle else f"--size {grid.width}x{grid.height}"
    recipe = f"{shape} --seed {seed} --difficulty {difficulty}{' --traps' if traps else ''}"
    click.echo(f"# Made by release {VERSION}: tiltmaze generate {recipe}")
    click.echo(pack_toml(pack), nl=False)


@click.command(short_help="Print a maze or a code as a pack.")
@click.argument("source", metavar="PACK")
@click.option("--wall", metavar="SIGNS", default="", help="What stands for a wall in a grid.")
@click.option("--floor", metavar="SIGNS", default="", help="For open floor.")
@click.option("--hole", metavar="SIGNS", default="", help="For a hole.")
@click.option("--start", metavar="SIGN", default="", help="For the start.")
@click.option("--finish", metavar="SIGN", default="", help="For the finish.")
def convert(source: str, **signs: str) -> None:
    """Print PACK as a pack to edit or share. It may be another program's maze, a grid or a share code."""
    click.echo(pack_toml(read_pack(source, Signs(**signs))), nl=False)


@click.command()
@click.argument("source", metavar="PACK")
@level_option
@click.option("--all", "whole", is_flag=True, help="The whole pack, as one code.")
def share(source: str, level: str, whole: bool) -> None:
    """Print a level of PACK, or all of it, as one line of text that `play` accepts."""
    pack = read_pack(source)
    chosen = pack.levels[number_of_level(pack, level) - 1]
    click.echo(share_codes.encode_whole(pack) if whole else share_codes.encode(pack, chosen))
