"""The game's own screen."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset
from textual.screen import Screen
from textual.widget import Widget

from ...engine.grid import Place
from ...play.game import Game
from ...play.room_session import RoomSession
from ...play.session import Said
from ...view import geometry
from ...view.danger import captions
from ...view.frame import View
from ...view.geometry import Size
from ...view.sentences import label
from ...view.words import sentence
from ..widgets.board import Board
from ..widgets.pad import CommandButton, Controls
from ..widgets.rows import Rows, wrap
from ..widgets.status import Announcer, Hint, StatusPane, TitleBar

_PAD_ROWS_IN_A_MAZE = 3  # more than in a room, where the stacked pad is one row of buttons


class GameScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""

    def __init__(self, game: Game, obey: Callable[[str], None]) -> None:
        super().__init__(id="game")
        self.game = game
        self.title_bar, self.board, self.status = TitleBar("title"), Board(), StatusPane("status")
        self.controls, self.announcer, self.notice = Controls(obey), Announcer(), Rows("notice")
        self.aside = ""  # a control's name, or trouble with saving: shown until the game next speaks
        self.too_small = False
        self._pointed: Place | None = None
        self._sayings = game.sayings
        self._arranged: object = None

    def compose(self) -> ComposeResult:
        self._fit_window(self.game.view())  # before there are widgets to restyle
        yield self.title_bar
        yield Widget(Widget(self.board, id="stage"), Widget(self.status, self.controls, id="side"), id="middle")
        yield self.announcer
        yield self.notice

    def on_mount(self) -> None:
        self.status.border_title = "Status"
        self.set_focus(self.board)  # now, and not a message later: a key may be waiting already
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self.show(), immediate=True)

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
        frozen = game.playback is None and game.session.run.state.status in ("deadlocked", "completed")
        buttons = self.controls.in_tab_order()[:-1]
        if frozen != buttons[0].disabled:
            if frozen and self.focused in buttons:
                self.set_focus(self.controls.restart)
            for button in buttons:
                button.disabled = frozen
        self.controls.jump.set_class(game.jumping, "-armed")
        if self._sayings != game.sayings:
            self._sayings, self.aside, self._pointed = game.sayings, "", None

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
        view = game.view()
        self._fit_window(view)
        stacked = self.has_class("-stacked")
        banner = "" if game.playback else game.said.banner
        self.board.show(view, game.cursor, banner.upper() if banner and stacked else view.level.name)
        self.status.show(view, stacked)
        self.title_bar.show(
            f"TILTMAZE   {view.level.world or view.title}",
            self._mode(),
            banner,
        )
        said = game.said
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
        return self.board.screen_offset_of(self.game.cursor or view.ball)

    def _mode(self) -> str:
        game, session = self.game, self.game.session
        if game.playback:
            return f"replay at {game.playback.speed}%" + ("" if game.playback.playing else ", stopped")
        conditions = session.run.conditions
        parts = [*conditions.assists, "paused" * game.paused, "reviewing" * bool(game.cursor)]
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
        if game.playback and not game.playback.of_death:
            commands, words = ["pause", "menu", "quit"], {"pause": "play/pause", "menu": "leave"}
        elif view.status == "completed":
            commands = ["results", "campaign", "menu", "restart", "help", "quit"]
        elif view.game == "traps":
            commands = ["help", "menu", "jump", "wait", "pause", "pace", "campaign", "hint", "quit"]
        if game.session.run.conditions.practice and not game.playback:
            commands[2:2] = ["undo", "redo"]
        keymap = game.around.settings.keymap
        return [(keymap.first(command), words.get(command, command), command) for command in commands]

    def command_under(self, event: events.MouseEvent, widget: Widget | None) -> str | None:
        """What a click on the row of keys, or on a replay, asks for."""
        playback = self.game.playback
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
            self.aside = sentence(news, self.aside or self.game.said.text)
