"""Telling the click that brings the window to the front from one that is meant for the game."""

from textual import events

from ..game.clock import Clock

_SAME_CLICK_MS = 250  # a terminal reports the focus, and then the click that gave it


class WindowFocus:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._is_away = self._drops_the_release = False
        self._came_back_at: float | None = None

    def set(self, is_focused: bool) -> None:
        if is_focused and self._is_away:
            self._came_back_at = self._clock.ms()
        self._is_away = not is_focused

    def only_brings_it_back(self, event: events.Event) -> bool:
        if isinstance(event, events.MouseUp):
            return self._drops_the_release
        if isinstance(event, events.MouseDown | events.Key):
            came_back_at, self._came_back_at = self._came_back_at, None
            is_soon = came_back_at is not None and self._clock.ms() - came_back_at < _SAME_CLICK_MS
            self._drops_the_release = is_soon and isinstance(event, events.MouseDown)
            return self._drops_the_release
        return False
