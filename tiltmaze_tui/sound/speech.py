"""Sending sentences to the player's own screen reader or speech engine."""

import threading
from contextlib import suppress
from queue import SimpleQueue

from ..storage.text import InputError


class Speech:
    def __init__(self) -> None:
        try:
            import prism
        except ImportError:
            raise InputError(
                '--speak needs the speech extra; in the project\'s folder, run: pip install ".[speech]"'
            ) from None
        try:
            self._context = prism.Context()
            self._backend = self._context.create_best()
        except (prism.PrismError, ValueError, RuntimeError):
            raise InputError("--speak found no screen reader or speech engine running") from None
        self._failure = prism.PrismError
        self._sentences: SimpleQueue[str | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="speech", daemon=True)
        self._thread.start()

    def say(self, text: str) -> None:
        self._sentences.put(text)

    def close(self) -> None:
        self._sentences.put(None)
        self._thread.join(1)

    def _work(self) -> None:
        while (text := self._sentences.get()) is not None:
            with suppress(self._failure):  # an engine that has gone away must not end the game
                self._backend.speak(text, interrupt=True)
