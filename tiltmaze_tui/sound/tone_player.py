"""Playing sounds, in stereo. Without a sound device there is silence, and no complaint."""

import os
import threading
import time
from array import array
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any

from ..view.sound_cues import FURTHEST, SoundCue
from .tones import RATE, TONES, gains, samples_of

_BUFFER_MS = 10  # miniaudio's default of 200 ms would take a third of a warning
_BUFFERS = 2
_BETWEEN_TRIES_S = 3.0
QUEUED_MS = _BUFFERS * _BUFFER_MS


class TonePlayer:
    def __init__(self, backend: str | None = None) -> None:
        self._backend = backend
        self._waiting: deque[SoundCue] = deque(maxlen=len(TONES))
        self._device: Any = None
        self._opened = threading.Event()
        self._opener: threading.Thread | None = None
        self._next_try_at = 0.0

    def prepare(self) -> threading.Thread:
        """Open the device in the background, well before the first warning needs it, and again after it has stopped."""
        if self._opener is None or (self._has_stopped and time.monotonic() >= self._next_try_at):
            self._next_try_at = time.monotonic() + _BETWEEN_TRIES_S
            self._opened.clear()
            self._opener = threading.Thread(target=self._work, name="speaker", daemon=True)
            self._opener.start()
        return self._opener

    @property
    def ready(self) -> bool:
        return self._device is not None and bool(self._device.running)

    @property
    def _has_stopped(self) -> bool:
        """As when headphones are unplugged, or the sound server restarts."""
        return self._device is not None and self._opened.is_set() and not self.ready

    def play(self, cue: SoundCue) -> None:
        """One that comes while the device is being opened waits for it."""
        if (self.ready or not self._opened.is_set()) and cue not in self._waiting:
            self._waiting.append(cue)

    def close(self) -> None:
        if self._opener is not None:
            self._opened.wait(1)
        device, self._device = self._device, None
        if device is not None:
            device.close()

    def _work(self) -> None:
        self._open()
        self._opened.set()
        # Made ahead, so that the device seldom waits for one.
        for up in sorted(range(-FURTHEST, FURTHEST + 1), key=abs):
            for name in TONES:
                if self.ready:
                    samples_of(name, up)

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
                    nchannels=2,
                    sample_rate=RATE,
                    buffersize_msec=_BUFFER_MS,
                    callback_periods=_BUFFERS,
                    backends=backends,
                )
                stream = self.mix()
                next(stream)
                device.start(stream)
        except miniaudio.MiniaudioError:
            return
        stopped, self._device = self._device, device
        if stopped is not None:
            stopped.close()

    def mix(self) -> "Generator[array[int], int, None]":
        """Sent a number of frames, it gives that many, left and right in turn, of all the sounds now playing."""
        playing: list[tuple[array[int], tuple[float, float]]] = []
        wanted = yield array("h")
        while True:
            while self._waiting:
                cue = self._waiting.popleft()
                playing.append((samples_of(cue.sound, cue.up), gains(cue.right)))
            block = array("h", bytes(4 * wanted))
            for sound, both in playing:
                for channel, gain in enumerate(both):
                    for index, sample in enumerate(sound[:wanted]):
                        at = 2 * index + channel
                        block[at] = max(-32768, min(32767, block[at] + int(sample * gain)))
            playing = [(sound[wanted:], both) for sound, both in playing if len(sound) > wanted]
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
