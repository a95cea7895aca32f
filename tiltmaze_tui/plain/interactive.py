"""Plain mode on a terminal: a key acts at once, and its sentence is appended."""

import os
import sys
import textwrap
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from ..control.activities import Activities, Activity
from ..control.controller import Controller
from ..control.open_pages.unspoken_text import UnspokenText
from ..english import counted
from ..game.settings import Settings
from ..game.tasks import POLL_MS
from ..sound.audio_output import AudioOutput
from ..storage.text import LONGEST_LINE
from ..terminal.pastes import Paste
from .conversation import Conversation
from .paste_detection import as_text, looks_pasted

if TYPE_CHECKING:
    from ..control.editing.editor_controller import EditorController

if sys.platform == "win32":
    from .windows_keyboard import WindowsKeyboard as Keyboard
else:
    from .posix_keyboard import PosixKeyboard as Keyboard

_SPARE_ROWS = 7  # for the opening too: Orca misses the first lines of a long reply that makes a new window scroll
_REST_OF_A_PASTE_S = 0.1


def doubles(spacing: str, platform: str, variables: Container[str]) -> bool:
    """Orca repeats that line when a VTE window scrolls, and NVDA on Up and Down: on Windows, and so under WSL."""
    needed = platform == "win32" or any(name in variables for name in ("VTE_VERSION", "WSL_DISTRO_NAME"))
    return spacing == "double" or (spacing == "auto" and needed)


class ReplyPrinter:
    def __init__(self, controller: Activity, settings: Settings, also: Callable[[str], None] | None = None) -> None:
        """`also` is given each reply, to speak it."""
        self._controller, self._settings, self._also = controller, settings, also
        self.held_back: list[str] = []

    def tell(self, text: str, echo: bool = False) -> None:
        if attempt := self._controller.page_input.take_copy_attempt():
            sys.stdout.write(attempt.sequence)
        if text:
            # The newline comes first: screen readers speak the line that the cursor is left on.
            text = text if echo else self._screenful(text.split("\n"))
            sys.stdout.write(text if echo else f"\n{text}{self._ending() if len(text) > 1 else ''}")
            sys.stdout.flush()
        if self._also:
            self._also("" if echo else text)

    def _ending(self) -> str:
        """Where a screen reader would read the cursor's old line again, the cursor is left on a space."""
        return "\n " if doubles(self._settings["spacing"], sys.platform, os.environ) else ""

    def _screenful(self, lines: list[str]) -> str:
        """A screen reader misses what scrolls off the top, so the rest of a long reply waits."""
        columns, rows = os.get_terminal_size(sys.stdout.fileno()) if sys.stdout.isatty() else (0, 0)
        if not columns or not rows:
            return "\n".join(lines)
        # The terminal would break a line in the middle of a word. A share code has none, and stays whole.
        wrapper = textwrap.TextWrapper(max(2, columns - 1), break_long_words=False, break_on_hyphens=False)
        lines = [part for line in lines for part in wrapper.wrap(line) or [""]]
        shown, room = 0, max(rows - _SPARE_ROWS, 5)
        while shown < len(lines) and (
            self._controller.hidden or (room := room - 1 - len(lines[shown]) // columns) >= 0
        ):
            shown += 1
        shown = max(shown, 1)
        self.held_back = lines[shown:]
        more = [f"Press space for {counted(len(self.held_back), 'more line')}."] if self.held_back else []
        return "\n".join(lines[:shown] + more)


def _input(keyboard: Keyboard, controller: Controller) -> Sequence[str | Paste]:
    """Asking for pastes to be bracketed would take an escape sequence, so most are known only by how they look."""
    due_ms = controller.ms_until_due()
    burst = keyboard.keys(None if due_ms is None else due_ms / 1000)
    keys = [key for key in burst if isinstance(key, str)]
    if (
        controller.page_input.types("a")
        or keys != burst
        or not looks_pasted(keys, controller.game.context.settings.keymap)
    ):
        return burst
    text = as_text(keys)
    while more := keyboard.keys(_REST_OF_A_PASTE_S):
        text = (text + as_text([key for key in more if isinstance(key, str)]))[:LONGEST_LINE]
    return [Paste(text)]


def run_in_plain_mode(activities: Activities, audio: AudioOutput) -> None:
    def on_suspend(is_away: bool) -> None:
        if isinstance(activities.top, Controller):
            activities.top.set_absent("suspended", is_away)

    with Keyboard(on_suspend) as keyboard, suppress(EOFError, KeyboardInterrupt):
        try:
            while not activities.is_over:
                if isinstance(top := activities.top, Controller):
                    _play(top, keyboard, audio)
                else:
                    _edit(top, keyboard, activities.settings)
                activities.follow()
        finally:
            with suppress(OSError):
                print(flush=True)


def _play(controller: Controller, keyboard: Keyboard, audio: AudioOutput) -> None:
    """Until it is over, or asks for the editor."""
    settings, conversation = controller.game.context.settings, Conversation(controller)
    printer = ReplyPrinter(controller, settings, partial(audio.follow, controller))
    printer.tell(conversation.opening())
    while not (controller.is_over or controller.to_edit):
        for key in _input(keyboard, controller):
            if key == "ctrl+d" and key not in settings.keymap.names:
                raise EOFError
            if isinstance(key, Paste):
                printer.tell(conversation.paste(key.text))
            elif key == "space" and printer.held_back:
                printer.tell("\n".join(printer.held_back))
            elif not (controller.is_over or controller.to_edit):
                printer.held_back = []
                printer.tell(*conversation.key(key))
        if controller.ms_until_due() is not None:
            printer.tell(conversation.advance_clock())


def _edit(editor: "EditorController", keyboard: Keyboard, settings: Settings) -> None:
    """Until it is over, or asks for test play."""
    printer, unspoken = ReplyPrinter(editor, settings), UnspokenText(editor.pages, editor.welcome_back)
    while not (editor.is_over or editor.to_try):
        verdict = editor.news()
        printer.tell(unspoken.take(editor.sayings, editor.announcement()))
        printer.tell(verdict)
        keys = keyboard.keys(POLL_MS / 1000 if editor.is_working else editor.PAUSE_S)
        if not keys:
            editor.after_a_pause()
        for key in keys:
            if isinstance(key, Paste):
                editor.paste(key.text)
            elif key == "space" and printer.held_back:
                printer.tell("\n".join(printer.held_back))
            elif not (editor.is_over or editor.to_try):
                printer.held_back = []
                editor.press(key)
