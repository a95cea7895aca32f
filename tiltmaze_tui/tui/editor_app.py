"""The editor on screen."""

import asyncio
import json
import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

from textual import events, work
from textual.screen import Screen

from ..editor import verdict
from ..editor.state import Editor
from ..engine.grid import Grid
from ..engine.level import GameName, Level
from ..play.settings import Settings
from ..storage.folders import shipped
from .paged_app import PagedApp
from .screens.editor import EditorScreen

_SETTLE_S = 0.15  # a run of edits is judged once, at its end


class EditorApp(PagedApp):
    CSS_PATH: ClassVar[Any] = [*PagedApp.CSS_PATH, shipped("styles") / "editor.tcss"]

    def __init__(self, editor: Editor, settings: Settings) -> None:
        super().__init__(settings, editor, "tiltmaze editor")
        self.editor = editor
        self.editor_screen = EditorScreen(editor)
        self._dragging = False
        self._judged: tuple[GameName, Level] | None = None

    def get_default_screen(self) -> Screen[None]:
        return self.editor_screen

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
        if self._judged != (subject := (editor.sheet.pack.game, editor.level)):
            self._judged, self.editor_screen.verdict = subject, None
            self._judge(*subject)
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
            verdict.__name__,
            stdin=pipe,
            stdout=pipe,
            stderr=nowhere,
            env=os.environ | beside_the_package,
        )
        try:
            output, _ = await process.communicate(pickle.dumps((game, level._replace(grid=Grid(level.rows)))))
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()
        ok, text, route = (False, "The check could not be run.", []) if process.returncode else json.loads(output)
        self.editor_screen.verdict = verdict.Verdict(ok, text, [(row, column) for row, column in route])
        self.editor_screen.show()
