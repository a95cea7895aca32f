"""The keys that read a room in play, in the editor."""

from collections.abc import Callable

from ...view.snapshot import View
from ...view.speech import cells, changes, lines, things
from ...view.speech.words import SpeechOptions

Reader = Callable[[View, SpeechOptions], str]
_READERS: dict[str, Reader] = {";": things.list_of_things, "@": changes.places, "f": cells.finish_lies}


def reader_for(key: str, key_before: str, speech: SpeechOptions) -> Reader | None:
    """A row's key reads the column where it comes twice."""
    if len(key) == 1 and key in "123456789":
        read_line = lines.read_column if key == key_before else lines.read_row
        return lambda view, speech: read_line(view, int(key), speech)
    if key == "v" and not speech.sees_the_board:
        return things.whole_room
    return _READERS.get(key)
