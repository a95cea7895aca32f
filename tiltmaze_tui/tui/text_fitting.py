"""Wrapping and cutting text by its width on screen."""

from functools import lru_cache

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

_CONSOLE = Console()


@lru_cache(maxsize=256)  # the same sentence is wrapped again for every frame
def wrap(text: str, width: int) -> tuple[str, ...]:
    """Lines no wider than `width` on screen, broken at spaces where there are any."""
    return tuple(line.plain.rstrip() for line in Text(text).wrap(_CONSOLE, max(2, width), overflow="fold"))


def fitted(text: str, width: int) -> str:
    """Exactly `width` wide, with an ellipsis where something is left out."""
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"
