"""Sending sentences to the player's own screen reader or speech engine."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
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


class _Voice:
    """Prism's objects. On Windows they work only on the thread that made them."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        try:
            import prism
        except ImportError:
            raise InputError(f"--speak needs the speech extra; run: {_how_to_install()}") from None
        self._failures = (prism.PrismError, ValueError, RuntimeError)
        try:
            self._context = prism.Context()
            self._backend = self._context.create_best()
        except self._failures:
            raise InputError("--speak found no screen reader or speech engine running") from None
        self._tell, self._has_told = tell, False

    def say(self, text: str) -> None:
        with suppress(*self._failures):
            self._output(text)
            return
        try:
            self._backend = self._context.create_best()  # a back end does not reconnect to a restarted screen reader
            self._output(text)
        except self._failures:
            if not self._has_told:
                self._has_told = True
                self._tell("Speech has failed. The game goes on, and speaks again when it can.")

    def _output(self, text: str) -> None:
        """`output` reaches a braille display too, and `speak` does not."""
        backend = self._backend
        (backend.output if backend.features.supports_output else backend.speak)(text, interrupt=True)


class SpeechEngine:
    def __init__(self, tell: Callable[[str], None]) -> None:
        """`tell` is given the news that speech has failed, once, on any thread."""
        self._sentences: SimpleQueue[str | None] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self.say: Callable[[str], None] = self._sentences.put
        if sys.platform == "darwin":
            # There a call from another thread waits for a run loop on the main one, which a terminal program lacks.
            self.say = _Voice(tell).say
        else:
            started: Future[None] = Future()
            self._thread = threading.Thread(target=self._work, args=(tell, started), name="speech", daemon=True)
            self._thread.start()
            started.result()

    def close(self) -> None:
        if self._thread:
            self._sentences.put(None)
            self._thread.join(1)

    def _work(self, tell: Callable[[str], None], started: Future[None]) -> None:
        try:
            voice = _Voice(tell)
        except Exception as error:  # `started.result` raises it again
            started.set_exception(error)
            return
        started.set_result(None)
        while (text := self._sentences.get()) is not None:
            voice.say(text)
