"""Playing the warning sounds. Without a sound device there is silence, and no complaint."""

import os
import threading
from array import array
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any

from .tones import RATE, TONES, samples_of

_BUFFER_MS = 10  # miniaudio's default of 200 ms would take a third of a warning
_BUFFERS = 2
QUEUED_MS = _BUFFERS * _BUFFER_MS


class Speaker:
    def __init__(self, backend: str | None = None) -> None:
        self._backend = backend
        self._waiting: deque[str] = deque(maxlen=len(TONES))
        self._device: Any = None
        self._opener: threading.Thread | None = None

    def prepare(self) -> threading.Thread:
        """Open the device in the background, well before the first warning needs it."""
        if self._opener is None:
            self._opener = threading.Thread(target=self._open, name="speaker", daemon=True)
            self._opener.start()
        return self._opener

    @property
    def ready(self) -> bool:
        return self._device is not None

    def play(self, name: str) -> None:
        if self.ready and name not in self._waiting:
            self._waiting.append(name)

    def close(self) -> None:
        if self._opener is not None:
            self._opener.join(1)
        if self._device is not None:
            self._device.close()
            self._device = None

    def _open(self) -> None:
        try:
            import miniaudio
        except (ImportError, OSError):
            return
        backends = (
            [miniaudio.Backend[self._backend]]
            if self._backend
            else [b for b in miniaudio.Backend if b.name not in ("NULL", "CUSTOM")]
        )
        try:
            with _library_chatter_hidden():
                device = miniaudio.PlaybackDevice(
                    nchannels=1,
                    sample_rate=RATE,
                    buffersize_msec=_BUFFER_MS,
                    callback_periods=_BUFFERS,
                    backends=backends,
                )
                for name in TONES:
                    samples_of(name)
                stream = self.mix()
                next(stream)
                device.start(stream)
        except miniaudio.MiniaudioError:
            return
        self._device = device

    def mix(self) -> "Generator[array[int], int, None]":
        """Sent a number of samples, it gives that many, of all the sounds now playing."""
        playing: list[array[int]] = []
        wanted = yield array("h")
        while True:
            while self._waiting:
                playing.append(samples_of(self._waiting.popleft()))
            chunks = [sound[:wanted] for sound in playing]
            playing = [sound[wanted:] for sound in playing if len(sound) > wanted]
            block = chunks.pop() if chunks else array("h")
            block.frombytes(bytes(2 * (wanted - len(block))))
            for chunk in chunks:
                for index, sample in enumerate(chunk):
                    block[index] = max(-32768, min(32767, block[index] + sample))
            wanted = yield block


@contextmanager
def _library_chatter_hidden() -> Iterator[None]:
    """ALSA and JACK print their search for a device on standard error, which is the player's screen."""
    kept = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
