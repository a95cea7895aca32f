"""The status pane of the layout for screen readers."""

from rich.cells import cell_len
from textual import events
from textual.geometry import Offset
from textual.message import Message

from ...english import in_sentences
from ..alarm import Alarm
from ..text_fitting import wrap
from .painted_rows import PaintedRows

# A terminal reports a frame's changes as one span. Only after a gap is the new text a span of its own.
GAP_MS = 60
_HEARD_MS = 400  # by when a screen reader has taken in what was written
_MORE = "Press space for more."


class SpokenPane(PaintedRows):
    """It is cleared, and written a moment later with the cursor at its end, which makes Orca say just its text."""

    class Pressed(Message):
        pass

    def __init__(self) -> None:
        super().__init__("status")
        self.text = ""
        self.held_back = ""  # what did not fit
        self._alarm = Alarm(self, self._write)

    def say(self, text: str, after_ms: int = 0) -> None:
        """It takes the place of anything that has yet to be written."""
        self.text, self.held_back = text, ""
        self.set_rows([()] * self.size.height)
        self._alarm.set(GAP_MS + after_ms)

    @property
    def is_about_to_speak(self) -> bool:
        return bool(self.text) and not any(self.rows)

    def add(self, text: str) -> None:
        """Under what is there, which stays as it is, and so is not said again."""
        self.text = f"{self.text}\n{text}"
        self._alarm.set(_HEARD_MS if any(self.rows) else GAP_MS)

    def on_unmount(self) -> None:
        self._alarm.set(None)

    def _write(self) -> None:
        width, height = self.size
        if not width or not self.screen.is_active:
            self._alarm.set(GAP_MS)
            return
        lines = list(wrap(self.text, width - 1))
        if len(lines) > height:
            lines = list(wrap(running_text := self.text.replace(".\n", ". "), width - 1))
        if len(lines) > height > 1:
            now, self.held_back = _cut_after_a_sentence(running_text, width - 1, height - 1)
            lines = [*now, _MORE]
        self.app.cursor_position = self.region.offset + Offset(cell_len(lines[-1]), min(height, len(lines)) - 1)
        self.set_rows([((line, "text"),) for line in lines[:height]] + [()] * (height - len(lines)))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            event.stop()
            self.post_message(self.Pressed())


def _cut_after_a_sentence(text: str, width: int, height: int) -> tuple[list[str], str]:
    """The lines that fit, and the rest of the text. Only a sentence that is too long by itself is cut."""
    sentences = in_sentences(text[: width * height * 2])
    for count in range(len(sentences), 0, -1):
        first = "".join(sentences[:count])
        if len(lines := wrap(first.rstrip(), width)) <= height and text.startswith(first):
            return list(lines), text[len(first) :]
    lines = wrap(text, width)
    return list(lines[:height]), "\n".join(lines[height:])
