"""Which release this is."""

VERSION = "2.0.0"


def needs_an_update(newest_format: object) -> str:
    return f"tiltmaze {VERSION} reads formats 1 to {newest_format}; update it to a later release"
