"""How far the picture has caught up with the game. The game never waits for it."""

from ...engine.inputs import Input
from ...game.clock import Clock
from ...view.art.pixels.motion import has_motion
from ...view.art.scene import Motion
from ...view.snapshot import View

MOTION_MS = 120
FRAME_MS = 20


class Animation:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._last: tuple[View, object] | None = None
        self._motion: Motion | None = None
        self._began_ms = 0.0

    def follow(self, view: View, attempt: object, tilt: Input | None) -> None:
        """A new motion ends the last. There is none from one attempt, or level, to another."""
        last, self._last = self._last, (view, attempt)
        if last is None or last[1] != attempt:
            self.stop()
        elif tilt or (view is not last[0] and has_motion(last[0], view)):
            self._motion, self._began_ms = Motion(last[0], 0, tilt), self._clock.ms()

    def stop(self) -> None:
        self._motion = None

    @property
    def is_running(self) -> bool:
        """Until a frame has been taken that shows it at rest."""
        return self._motion is not None

    def frame(self) -> Motion | None:
        """By the clock, so a frame that is late skips ahead. The first has already moved."""
        part = (self._clock.ms() - self._began_ms + FRAME_MS) / MOTION_MS
        if part >= 1:
            self.stop()
        return self._motion and self._motion._replace(progress=1 - (1 - part) ** 1.5)
