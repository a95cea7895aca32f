"""The game's own screen."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset
from textual.widget import Widget

from ...engine.grid import Place
from ...pages.game_router import GameRouter
from ...play.modes import Aiming, Paused, Reviewing, Watching
from ...play.playback import Playback
from ...play.reply import Said
from ...play.room_session import RoomSession
from ...view import geometry
from ...view.frame import View
from ...view.geometry import Size
from ...view.speech.danger import captions
from ...view.speech.sentences import label
from ...view.speech.words import sentence
from ..widgets.board import Board
from ..widgets.pad import CommandButton, Controls
from ..widgets.rows import Rows, wrap
from ..widgets.status import Announcer, Hint, StatusPane, TitleBar
from .base import BaseScreen

_PAD_ROWS_IN_A_MAZE = 3  # more than in a room, where the stacked pad is one row of buttons


class GameScreen(BaseScreen):
    AUTO_FOCUS = ""

    def __init__(self, router: GameRouter, obey: Callable[[str], None]) -> None:
        super().__init__(id="game")
        self.router, self.game = router, router.game
        self.title_bar, self.board, self.status = TitleBar("title"), Board(), StatusPane("status")
        self.controls, self.announcer, self.notice = Controls(obey), Announcer(), Rows("notice")
        self.aside = ""  # a control's name, or trouble with saving: shown until the game next speaks
        self.too_small = False
        self._pointed: Place | None = None
        self._sayings = self.router.sayings
        self._arranged: object = None

    @property
    def playback(self) -> Playback | None:
        return self.game.mode.playback if isinstance(self.game.mode, Watching) else None

    @property
    def _cursor(self) -> Place | None:
        return self.game.mode.cursor if isinstance(self.game.mode, Reviewing) else None

    def compose(self) -> ComposeResult:
        self._fit_window(self.game.view())  # before there are widgets to restyle
        yield self.title_bar
        yield Widget(Widget(self.board, id="stage"), Widget(self.status, self.controls, id="side"), id="middle")
        yield self.announcer
        yield self.notice

    def on_mount(self) -> None:
        self.status.border_title = "Status"
        self.set_focus(self.board)  # now, and not a message later: a key may be waiting already

    def _fit_window(self, view: View) -> None:
        """Choose the layout for this window and level."""
        window, room = Size(*self.app.size), view.game == "traps"
        if self._arranged == (arranged := (window, room, view.ground.width, view.ground.height)):
            return
        self._arranged = arranged
        wide = geometry.holds(window, geometry.window_needed(view.ground, True)) if room else geometry.is_wide(window)
        needed = geometry.window_needed(view.ground, wide) if room else geometry.SMALLEST_WINDOW
        self.too_small = not geometry.holds(window, needed)
        self.game.set_absent("small", self.too_small)
        text = f"The window is {window.width}x{window.height}. It needs to be at least {needed.width}x{needed.height}."
        self.notice.set_rows([((line, "strong"),) for line in wrap(text, window.width)])
        self.update_classes({"-wide": wide, "-stacked": not wide, "-room": room, "-small": self.too_small})
        space = geometry.board_space(window, wide)
        self.board.fit(view, space if wide or room else space._replace(height=space.height - _PAD_ROWS_IN_A_MAZE))

    def follow_status(self) -> None:
        """Freeze or free the pad. This cannot wait for a repaint, for the next key depends on it."""
        game = self.game
        frozen = self.playback is None and game.session.run.state.status in ("deadlocked", "completed")
        buttons = self.controls.in_tab_order()[:-1]
        if frozen != buttons[0].disabled:
            if frozen and self.focused in buttons:
                self.set_focus(self.controls.restart)
            for button in buttons:
                button.disabled = frozen
        self.controls.jump.set_class(isinstance(game.mode, Aiming), "-armed")
        if self._sayings != self.router.sayings:
            self._sayings, self.aside, self._pointed = self.router.sayings, "", None

    def move_focus(self, by: int) -> str:
        """Go round the board and the buttons, and name what is reached."""
        ring: list[Widget] = [
            self.board,
            *(b for b in self.controls.in_tab_order() if b.display and not b.disabled),
        ]
        target = ring[(ring.index(self.focused) + by) % len(ring)] if self.focused in ring else self.board
        self.set_focus(target)
        is_button = isinstance(target, CommandButton)
        self.aside = f"{target.id} button.".capitalize() if is_button else f"Board. {self.game.session.situation()}"
        return self.aside

    def show(self) -> None:
        game = self.game
        view, card = game.view(), game.card()
        self._fit_window(view)
        stacked = self.has_class("-stacked")
        banner = "" if self.playback else self.router.said.banner
        self.board.show(
            view,
            self._cursor,
            banner.upper() if banner and stacked else card.name,
            self.playback.ring if self.playback else (),
        )
        self.status.show(view, card, stacked)
        self.title_bar.show(
            f"TILTMAZE   {card.title}",
            self._mode(),
            banner,
        )
        said = self.router.said
        if self._pointed is not None:
            said = Said(label(view, self._pointed))
        elif self.aside:
            said = Said(self.aside)
        repeat_key = game.around.settings.keymap.first("repeat")
        self.announcer.show(said, self._hints(view), captions(view), f" {repeat_key} for more")
        self.app.cursor_position = self._cursor_position(view)

    def _cursor_position(self, view: View) -> Offset:
        if isinstance(self.focused, CommandButton):
            x, y = self.focused.region.center
            return Offset(int(x), int(y))
        return self.board.screen_offset_of(self._cursor or view.ball)

    def _mode(self) -> str:
        game, session = self.game, self.game.session
        if self.playback:
            return f"replay at {self.playback.speed}%" + ("" if self.playback.playing else ", stopped")
        conditions = session.run.conditions
        parts = [*conditions.assists, "paused" * isinstance(game.mode, Paused), "reviewing" * bool(self._cursor)]
        if isinstance(session, RoomSession):
            waiting = session.live and not session.running and session.state.status == "playing"
            parts += [
                "live" if session.live else "by turns",
                f"{conditions.speed}%" * (conditions.speed != 100),
            ]
            parts += ["waiting for you" * waiting, "muted" * (not game.around.settings["sound"])]
        return ", ".join(filter(None, parts))

    def _hints(self, view: View) -> list[Hint]:
        game = self.game
        commands = ["help", "menu", "restart", "hint", "results", "board", "boss", "quit"]
        words = {
            "board": "review",
            "campaign": "traps" if view.game == "classic" else "map",
            "traps": "about",
        }
        if self.playback and not self.playback.of_death:
            commands, words = ["pause", "menu", "quit"], {"pause": "play/pause", "menu": "leave"}
        elif view.status == "completed":
            commands = ["results", "campaign", "menu", "restart", "help", "quit"]
        elif view.game == "traps":
            commands = ["help", "menu", "jump", "wait", "pause", "pace", "campaign", "hint", "quit"]
        if game.session.run.conditions.practice and not self.playback:
            commands[2:2] = ["undo", "redo"]
        keymap = game.around.settings.keymap
        return [(keymap.first(command), words.get(command, command), command) for command in commands]

    def command_under(self, event: events.MouseEvent, widget: Widget | None) -> str | None:
        """What a click on the row of keys, or on a replay, asks for."""
        playback = self.playback
        if playback and (playback.of_death or widget is self.board):
            return "escape" if playback.of_death else "pause"
        if widget is self.announcer:
            return self.announcer.command_at(*(event.screen_offset - self.announcer.region.offset))
        return None

    def on_board_pointed(self, event: Board.Pointed) -> None:
        if event.place != self._pointed:
            self._pointed = event.place
            self.show()

    def tell(self, news: str) -> None:
        if news:
            self.aside = sentence(news, self.aside or self.router.said.text)
