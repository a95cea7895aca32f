"""Time, as the game uses it. All of it comes from one Clock, which tests replace."""

import time
from datetime import UTC, date, datetime

from ..engine.world.timing import TICK_MS


class Clock:
    def ms(self) -> float:
        return time.perf_counter() * 1000  # on Windows, `monotonic` steps by 15.6 ms

    def utc(self) -> datetime:
        return datetime.now(UTC)

    def today(self) -> date:
        """Where the player is."""
        return self.utc().astimezone().date()


class Stopwatch:
    """Active time. It may be started and stopped any number of times."""

    def __init__(self, clock: Clock, banked_ms: int = 0) -> None:
        self._clock = clock
        self._banked = float(banked_ms)
        self._since: float | None = None

    def run(self, running: bool) -> None:
        if running and self._since is None:
            self._since = self._clock.ms()
        elif not running and self._since is not None:
            self._banked += self._clock.ms() - self._since
            self._since = None

    @property
    def ms(self) -> int:
        return int(self._banked + (0 if self._since is None else self._clock.ms() - self._since))


class TickCounter:
    """Counts ticks from the clock and not from a timer's calls, so that a late call loses none."""

    def __init__(self, clock: Clock, speed: int, tick_ms: int = TICK_MS) -> None:
        self._clock = clock
        self.interval_ms = tick_ms * 100 / speed
        self._origin = clock.ms()
        self._taken = 0

    def owed(self) -> int:
        return int((self._clock.ms() - self._origin) / self.interval_ms + 1e-6) - self._taken

    def take(self, ticks: int = 1) -> int:
        self._taken += ticks
        return ticks

    def forgive(self) -> None:
        """Drop the ticks that are owed."""
        self._origin, self._taken = self._clock.ms(), 0

    def ms_to_next(self, ticks: int = 1) -> float:
        return max(0.0, self._origin + (self._taken + ticks) * self.interval_ms - self._clock.ms())


class HeldKeys:
    """Terminals report no release, so a held key is known only by the rhythm of its repeats."""

    FIRST_REPEAT_MS = 700  # X11 waits 660 ms by default, and other systems less
    _NEXT_REPEAT_MS = 150

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._key = ""
        self._at = 0.0
        self._repeating = False

    def is_repeat(self, key: str) -> bool:
        now = self._clock.ms()
        longest_gap = self._NEXT_REPEAT_MS if self._repeating else self.FIRST_REPEAT_MS
        self._repeating = key == self._key and now - self._at < longest_gap
        self._key, self._at = key, now
        return self._repeating
