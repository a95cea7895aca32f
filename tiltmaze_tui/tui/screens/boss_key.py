"""The Boss Key's screen."""

from textual.app import ComposeResult
from textual.geometry import Offset

from ...control.activities import Activity
from ...pages.boss_key import work_log
from ..widgets.painted_rows import PaintedRows
from .base import BaseScreen


class BossScreen(BaseScreen):
    def __init__(self, controller: Activity) -> None:
        super().__init__(controller, "boss")
        self._work = PaintedRows("log")

    def compose(self) -> ComposeResult:
        yield self._work

    def on_mount(self) -> None:
        self.show()

    def show(self) -> None:
        lines = work_log(max(3, self.app.size.height))
        self._work.set_rows([((line, "shell"),) for line in lines])
        self.app.cursor_position = Offset(len(lines[-1]), len(lines) - 1)
