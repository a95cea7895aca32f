"""What Textual's apps and widgets offer no public way to do."""

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen
from textual.widget import Widget


class QuietlyCrashingApp(App[None], inherit_bindings=False):
    """It leaves a fault's report to the command line, which saves it and prints one sentence."""

    crash: BaseException | None = None

    def _fatal_error(self) -> None:
        self.crash = self._exception
        self._close_messages_no_wait()

    async def _on_resize(self, event: events.Resize) -> None:
        """Hand on the new size at once. Textual waits for a timer, which is skipped for good if it is 8 ms late."""
        event.prevent_default()
        event.stop()
        if self._size != event.size:
            # A new event, since the screen would not see one whose default is prevented.
            self._size, self._resize_event = event.size, events.Resize(event.size, event.size)
            self._check_resize()

    def _set_pointer_shape(self, shape: str) -> None:
        """An emulator that does not know OSC 22 can take it for a window title.

        Overriding `Screen.update_pointer_shape` is not enough: each new screen sends its first shape without it.
        """


class BareScreen(Screen[None], inherit_bindings=False):
    def _extend_compose(self, widgets: list[Widget]) -> None:
        """Without the tooltip and the rack for toasts, which we never show. Textual allows for their lack."""


def forget_rendered_lines(widget: Widget) -> None:
    """Without the repaint that `refresh` would ask for."""
    widget._styles_cache.clear()


def has_unsent_output(driver: Driver) -> bool:
    """Its writer's queue fills when the terminal does not take the bytes as fast as they come."""
    writer = getattr(driver, "_writer_thread", None)
    return writer is not None and not writer._queue.empty()


def report_the_mouse(driver: Driver, reports: bool) -> None:
    """Every driver of a real terminal has these two."""
    if switch := getattr(driver, "_enable_mouse_support" if reports else "_disable_mouse_support", None):
        switch()
