"""The Boss Key's screen."""

from textual.app import ComposeResult
from textual.geometry import Offset
from textual.screen import Screen

from ...play.boss import work_log
from ..widgets.rows import Rows


class BossScreen(Screen[None], inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__(id="boss")
        self._log = Rows("log")

    def compose(self) -> ComposeResult:
        yield self._log

    def on_mount(self) -> None:
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self.show(), immediate=True)
        self.show()

    def show(self) -> None:
        lines = work_log(max(3, self.app.size.height))
        self._log.set_rows([((line, "shell"),) for line in lines])
        self.app.cursor_position = Offset(len(lines[-1]), len(lines) - 1)
