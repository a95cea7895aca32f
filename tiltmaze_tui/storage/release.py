"""Which release this is, for a message about something that a later one wrote."""

from importlib.metadata import version


def this_release() -> str:
    return f"tiltmaze {version('tiltmaze')}"


def needs_an_update(newest_format: object) -> str:
    return f"{this_release()} reads formats 1 to {newest_format}; update tiltmaze to a later release"
