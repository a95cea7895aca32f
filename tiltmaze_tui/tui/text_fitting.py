"""Wrapping and cutting text by its width on screen."""

from rich.cells import cell_len, chop_cells, set_cell_size


def wrap(text: str, width: int) -> list[str]:
    """Lines no wider than `width` on screen, broken at spaces where there are any."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        if cell_len(paragraph) <= width:
            lines.append(paragraph)
            continue
        line = ""
        for word in (piece for whole in paragraph.split() for piece in chop_cells(whole, max(2, width))):
            if line and cell_len(line) + 1 + cell_len(word) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}" if line else word
        lines.append(line)
    return lines


def fitted(text: str, width: int) -> str:
    """Exactly `width` wide, with an ellipsis where something is left out."""
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"
