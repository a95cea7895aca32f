"""The editor on screen."""

import asyncio
import os
import pickle
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from textual import events, work
from textual.screen import Screen

from ..editor import check_summary
from ..editor.editor import Editor
from ..engine.grid import Grid
from ..engine.level import GameName, Level
from ..game.settings import Settings
from ..storage.folders import shipped
from .paged_app import PagedApp
from .screens.editor import EditorScreen

_LOOK_AT_THE_DISK_S = 1.0
_SETTLE_S = 0.15  # a run of edits is judged once, at its end


class EditorApp(PagedApp):
    CSS_PATH: ClassVar[Any] = [*PagedApp.CSS_PATH, shipped("styles") / "editor.tcss"]

    def __init__(self, editor: Editor, settings: Settings) -> None:
        super().__init__(settings, editor, "tiltmaze editor")
        self.editor = editor
        self.editor_screen = EditorScreen(editor)
        self._dragging = False
        self._judged: object = None

    def get_default_screen(self) -> Screen[None]:
        return self.editor_screen

    async def on_mount(self) -> None:
        self.set_interval(_LOOK_AT_THE_DISK_S, self._look_at_the_disk)

    async def _look_at_the_disk(self) -> None:
        if self.editor.look_at_the_disk():
            await self.follow()

    def take_mouse(self, event: events.MouseEvent) -> bool:
        place = self.editor_screen.board.place_under(event)
        if isinstance(event, events.MouseDown):
            self.editor_screen.take_click(event, self.widget_under(event))
            self._dragging = place is not None and event.button == 1
        elif isinstance(event, events.MouseMove) and event.button == 1 and place and self._dragging:
            self.editor.paint_at(place, dragging=True)
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            self.editor.press("tab" if isinstance(event, events.MouseScrollDown) else "shift+tab")
        else:
            return False
        return True

    async def follow(self) -> None:
        editor = self.editor
        if editor.leaving:
            self.exit()
            return
        await self.follow_pages()
        subject = editor.sheet.pack.game, editor.level, editor.file, editor.check_cancelled
        if self._judged != subject:
            if editor.check_cancelled:
                self.workers.cancel_node(self)
            elif self._judged is not None or editor.verdict is None:
                editor.verdict = None
                self._judge(*subject[:2])
            self._judged = subject
        self.editor_screen.show()

    @work(exclusive=True)
    async def _judge(self, game: GameName, level: Level) -> None:
        """In a process, so that the search never takes the interpreter from a key."""
        await asyncio.sleep(_SETTLE_S)
        beside_the_package = {"PYTHONPATH": str(Path(__file__).parents[2])}
        pipe, nowhere = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-P",
            "-m",
            check_summary.__name__,
            stdin=pipe,
            stdout=pipe,
            stderr=nowhere,
            env=os.environ | beside_the_package,
        )
        try:
            output, _ = await process.communicate(pickle.dumps((game, replace(level, grid=Grid(level.rows)))))
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()
        failed = check_summary.CheckSummary(False, "The check could not be run.", [])
        self.editor.verdict = failed if process.returncode else check_summary.CheckSummary.from_json(output)
        self.editor_screen.show()
