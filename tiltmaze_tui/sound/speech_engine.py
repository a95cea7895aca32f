"""Sending sentences to the player's own screen reader or speech engine."""

import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from ..storage.text import InputError

_EXTRA = "prismatoid>=0.18,<0.19"


def _how_to_install() -> str:
    """pipx and uv each leave a file in the environment that they make, where a bare `pip` would not reach."""
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return f'pipx inject tiltmaze "{_EXTRA}"'
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return """uv tool install --force ".[speech]", in the project's folder"""
    return f'"{sys.executable}" -m pip install "{_EXTRA}"'


class SpeechEngine:
    def __init__(self) -> None:
        try:
            import prism
        except ImportError:
            raise InputError(f"--speak needs the speech extra; run: {_how_to_install()}") from None
        try:
            self._context = prism.Context()
            self._backend = self._context.create_best()
        except (prism.PrismError, ValueError, RuntimeError):
            raise InputError("--speak found no screen reader or speech engine running") from None
        self._failure = prism.PrismError
        self._sentences: SimpleQueue[str | None] = SimpleQueue()
        self._thread: threading.Thread | None = None
        # On macOS a call from another thread waits for a run loop on the main one, which a terminal program lacks.
        if sys.platform != "darwin":
            self._thread = threading.Thread(target=self._work, name="speech", daemon=True)
            self._thread.start()

    def say(self, text: str) -> None:
        self._sentences.put(text) if self._thread else self._send(text)

    def close(self) -> None:
        if self._thread:
            self._sentences.put(None)
            self._thread.join(1)

    def _work(self) -> None:
        while (text := self._sentences.get()) is not None:
            self._send(text)

    def _send(self, text: str) -> None:
        try:
            self._output(text)
        except self._failure:
            # A back end does not reconnect to a screen reader that was restarted.
            # One that stays away must not end the game.
            with suppress(self._failure, ValueError, RuntimeError):
                self._backend = self._context.create_best()
                self._output(text)

    def _output(self, text: str) -> None:
        """`output` reaches a braille display too, and `speak` does not."""
        backend = self._backend
        (backend.output if backend.features.supports_output else backend.speak)(text, interrupt=True)
