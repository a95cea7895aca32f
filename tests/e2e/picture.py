"""A terminal's screen as a picture, in a real monospace font."""

from functools import cache

from PIL import Image, ImageColor, ImageDraw, ImageFont

_SQUARES = dict(zip("🟩🟨🟦🟪", ("#78b159", "#fdcb58", "#55acee", "#aa8ed6"), strict=True))  # the font has no emoji


@cache
def font(size, bold=False):
    """Raises OSError where DejaVu Sans Mono is not installed."""
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", size)


def _colour(name, default):
    if name == "default":
        return default
    return ImageColor.getrgb(
        {"brown": "yellow"}.get(name, name) if not set(name) <= set("0123456789abcdef") else f"#{name}"
    )


def picture(terminal, size=20):
    width, height = round(font(size).getlength("M")), 2 * round(size * 0.58)
    screen = terminal.screen
    image = Image.new("RGB", (screen.columns * width, len(terminal.lines) * height))
    draw, squares = ImageDraw.Draw(image), []
    for y in reversed(range(screen.lines)):  # upwards, so that no row paints over an underscore above it
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, paper = _colour(cell.fg, (220, 220, 220)), _colour(cell.bg, (0, 0, 0))
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            draw.rectangle((x * width, y * height, (x + 1) * width - 1, (y + 1) * height - 1), paper)
            if cell.data in ("▄", "▀"):  # as terminals do, and not from the font
                top, bottom = (height // 2, height) if cell.data == "▄" else (0, height // 2)
                draw.rectangle((x * width, y * height + top, (x + 1) * width - 1, y * height + bottom - 1), ink)
                continue
            if cell.data in _SQUARES or cell.data == "█":
                right = (x + 1 + (cell.data != "█")) * width - 1
                squares.append(
                    (
                        (x * width, y * height + 1, right - (cell.data != "█"), (y + 1) * height - 2),
                        _SQUARES.get(cell.data, ink),
                    )
                )
                continue
            draw.text((x * width, y * height), cell.data, ink, font(size, cell.bold))
    for square in squares:  # last, since each covers the next cell too
        draw.rectangle(*square)
    return image
