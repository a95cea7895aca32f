"""The keys that read a room in play, in the editor."""

from ...view.snapshot import View
from ...view.speech import cells, changes, lines, things
from ...view.speech.words import SpeechOptions


def reading_for(key: str, key_before: str, view: View, speech: SpeechOptions) -> str:
    """Empty for a key that reads nothing. A row's key reads the column where it comes twice."""
    if len(key) == 1 and key in "123456789":
        return (lines.read_column if key == key_before else lines.read_row)(view, int(key), speech)
    if key == "v" and not speech.sees_the_board:
        return things.whole_room(view, speech)
    readers = {";": things.list_of_things, "@": changes.places, "f": cells.finish_lies}
    return readers[key](view, speech) if key in readers else ""
