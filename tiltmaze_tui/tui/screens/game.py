"""The game's own screen."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset
from textual.widget import Widget

from ...engine.grid import Place
from ...engine.level import ROOMS
from ...english import sentence
from ...game.controls.board import CHOOSING_A_JUMP
from ...game.input.command_table import parse
from ...game.input.commands import Action, ClickCell, Command, PickThing, ShowPage
from ...game.modes import MovingCursor, Paused, ShowingClear, WaitingForTask, WatchingReplay
from ...game.playback import Playback
from ...game.reply import Announcement
from ...game.sessions.board_queries import about
from ...pages.game_router import GameRouter
from ...view.snapshot import Scorecard, View
from ...view.speech.cells import captions
from ...view.window_size import Size, holds, window_needed
from ..board import layout
from ..board.layout import Box
from ..widgets.board import Board, BoardOverlays
from ..widgets.buttons import ButtonPad, CommandButton
from ..widgets.painted_rows import PaintedRows, wrap
from ..widgets.status import Announcer, Hint, LegendPane, StatusPane, TitleBar
from .base import BaseScreen

_GAMES = {"campaign": "traps"} | {name: name for name in ("puzzles", "daily", "endless", "trials", "classic")}
_SHORT = {"board": "review", "campaign": "map", "traps": "legend", "last room": "retry it"}


class GameScreen(BaseScreen):
    AUTO_FOCUS = ""

    def __init__(self, router: GameRouter, obey: Callable[[str], None]) -> None:
        super().__init__(id="game")
        self.router, self.game = router, router.game
        self.title_bar, self.board, self.status = TitleBar("title"), Board(), StatusPane("status")
        self.controls, self.announcer, self.notice = ButtonPad(obey), Announcer(), PaintedRows("notice")
        self.legend = LegendPane()
        self.aside = ""  # a control's name, or trouble with saving: shown until the game next speaks
        self.too_small = False
        self._pointed: Place | str | None = None  # a cell, or from the legend a thing's id
        self._sayings = router.sayings
        self._arranged: object = None
        self._told: object = None

    @property
    def playback(self) -> "Playback | None":
        return self.game.mode.playback if isinstance(self.game.mode, WatchingReplay) else None

    @property
    def _cursor(self) -> Place | None:
        return self.game.mode.cursor if isinstance(self.game.mode, MovingCursor) else None

    def _showing(self) -> tuple[View, Scorecard]:
        mode = self.game.mode
        return (mode.view, mode.card) if isinstance(mode, ShowingClear) else (self.game.view(), self.game.card())

    def compose(self) -> ComposeResult:
        self._fit_window(self.game.view())  # before there are widgets to restyle
        yield from (self.title_bar, self.board, self.status, self.legend, self.controls, self.announcer, self.notice)

    def on_mount(self) -> None:
        self.status.border_title = "Status"
        self.set_focus(self.board)  # now, and not a message later: a key may be waiting already

    def _fit_window(self, view: View) -> None:
        """Choose the layout for this window and level."""
        window = Size(*self.app.size)
        if self._arranged == (arranged := (window, view.game, view.ground.width, view.ground.height)):
            return
        self._arranged, needed = arranged, window_needed(view.game, view.ground, window)
        self.too_small = not holds(window, needed)
        self.game.set_absent("small", self.too_small)
        text = f"The window is {window.width}x{window.height}. It needs to be at least {needed.width}x{needed.height}."
        self.notice.set_rows([((line, "strong"),) for line in wrap(text, window.width)])
        boxes = layout.arrange(view.game, view.ground, needed if self.too_small else window)
        names = {f"-{name}": name == boxes.name for name in ("legend", "wide", "stacked")}
        self.update_classes(
            names | {"-room": view.game == ROOMS, "-small": self.too_small, "-flat": boxes.pad.height == 1}
        )
        # A room that is too large lies under the notice, and must not cost more than the window does.
        self.board.fit(view, Size(*map(min, boxes.space, window)))
        parts = (self.board, self.status, self.controls, self.announcer, self.legend)
        for widget, box in zip(
            parts, (boxes.board, boxes.status, boxes.pad, boxes.announcer, boxes.legend), strict=True
        ):
            _put(widget, box)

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
        self.controls.jump.set_class(game.mode is CHOOSING_A_JUMP, "-armed")
        self.follow_sayings()

    def follow_sayings(self) -> None:
        if self._sayings != self.router.sayings:
            self._sayings, self.aside, self._pointed = self.router.sayings, "", None

    def move_focus(self, by: int) -> str:
        """Go round the board and the buttons, and name what is reached."""
        ring: list[Widget] = [self.board, *(b for b in self.controls.in_tab_order() if b.display and not b.disabled)]
        target = ring[(ring.index(self.focused) + by) % len(ring)] if self.focused in ring else self.board
        self.set_focus(target)
        is_button = isinstance(target, CommandButton)
        self.aside = f"{target.id} button.".capitalize() if is_button else f"Board. {self.game.session.situation()}"
        return self.aside

    @property
    def is_pointing(self) -> bool:
        return self._pointed is not None

    def show(self, only_the_clock_moved: bool = False) -> None:
        game, (view, card) = self.game, self._showing()
        self._fit_window(view)
        stacked, said = self.has_class("-stacked"), self._said(view)
        banner = "" if self.playback else self.router.said.banner
        keymap = game.context.settings.keymap
        retry = f"{keymap.first('last room')} to retry it" if self._just_cleared() else ""
        extras = BoardOverlays(
            said.picked,
            self.playback.ring if self.playback else (),
            game.mode.lines if isinstance(game.mode, ShowingClear) else (),
            retry,
        )
        self.board.show(view, self._cursor, banner.upper() if banner and stacked and not retry else card.name, extras)
        if self.legend.display:
            self.legend.show(view, self.board.cell, said.picked, keymap.first("traps"))
        told, self._told = self._told, (said, captions(view))
        if not only_the_clock_moved or told != self._told:
            more = f" {keymap.first('repeat')} for more"
            hints, games, at_first = self._hints(view), self._games(view), not self.router.sayings
            self.announcer.show(said, hints, captions(view), more, games, at_first, hints_stay=game.is_checking)
        if not only_the_clock_moved:
            self.status.show(view, card, stacked)
            self.title_bar.show(f"TILTMAZE   {card.title}", self._mode(), banner)
            self.app.cursor_position = self._cursor_position(view)

    def _said(self, view: View) -> Announcement:
        target = view.thing(self._pointed) if isinstance(self._pointed, str) else self._pointed
        if target is not None:
            return about(view, target, self.game.session.speech)
        return Announcement(self.aside) if self.aside else self.router.said

    def _just_cleared(self) -> bool:
        session = self.game.session
        return (
            bool(self.router.said.banner)
            and self.game.room is not None
            and self.game.runs.last_room is not None
            and not session.run.begun
        )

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
        parts = ["hint" * conditions.hinted, "practice" * game.context.practice]
        parts += ["paused" * isinstance(game.mode, Paused), "reviewing" * bool(self._cursor)]
        parts += ["working" * isinstance(game.mode, WaitingForTask), "checking" * game.is_checking]
        if room := game.room:
            waiting = room.live and not room.running and room.state.status == "playing"
            parts += ["stranded" * room.stranded, "live" if session.live else "by turns"]
            parts += [f"{conditions.speed}%" * (conditions.speed != 100), "waiting for you" * waiting]
        return ", ".join(filter(None, [*parts, "muted" * (not game.context.settings["sound"])]))

    def _hints(self, view: View) -> list[Hint]:
        if isinstance(self.game.mode, WaitingForTask):
            return [("esc", "cancel", "cancel")]
        session, words = self.game.session, _SHORT
        commands = ["help", "menu", "restart", "hint", "results", "board", "boss", "quit"]
        if self.playback and not self.playback.of_death:
            commands, words = ["pause", "menu", "quit"], {"pause": "play/pause", "menu": "leave"}
        elif self._just_cleared():
            commands = ["last room", "help", "menu", "results", "campaign", "quit"]
        elif view.status == "completed":
            commands = ["results", "menu", "restart", "campaign", "help", "quit"]
        elif view.status == "dead" or self.playback:
            commands = ["undo"] * session.undoes + ["restart", "menu", "help", "replay", "traps", "campaign", "quit"]
        elif view.game == ROOMS:
            commands = [
                "help",
                "menu",
                "traps",
                "hint",
                "pause" if session.live else "restart" if view.jumps == 0 else "jump",
                "pace",
                "campaign",
                "quit",
            ]
        if session.undoes and "undo" not in commands and not self.playback and not self._just_cleared():
            commands[3:3] = ["undo"]
        keymap = self.game.context.settings.keymap
        check = [("esc", "cancel: checking for a way", "cancel")] * self.game.is_checking
        return check + [(keymap.first(command), words.get(command, command), command) for command in commands]

    def _games(self, view: View) -> list[Hint]:
        """On the first screen, and in mazes, which have the room for it."""
        if self.playback or self.game.context.test_play or (view.game == ROOMS and self.router.sayings):
            return []
        keymap, playing = self.game.context.settings.keymap, self.game.session.playlist.pack_name
        own = {playing, "traps" * (view.game == ROOMS and len(self.game.session.playlist.pack.levels) > 1)}
        return [(keymap.first(command), word, command) for command, word in _GAMES.items() if word not in own]

    def command_under(self, event: events.MouseEvent, widget: Widget | None) -> Command | None:
        """What a click asks for. The right button picks a thing, and elsewhere lists every command."""
        playback, target = self.playback, self._target_under(event, widget)
        if playback and (widget is self.board or (playback.of_death and target)):
            return Action.ESCAPE if playback.of_death else Action.PAUSE
        if isinstance(self.game.mode, ShowingClear) and target:
            return Action.ESCAPE  # the board in sight is no longer the one being played
        if event.button != 1:
            view = self.game.view()
            is_thing = isinstance(target, str) or (target and view.things_at(target))
            return PickThing(target) if target and is_thing else ShowPage.COMMANDS
        if target is not None:
            return PickThing(target) if isinstance(target, str) else ClickCell(target)
        if widget is self.announcer:
            name = self.announcer.command_at(*(event.screen_offset - self.announcer.region.offset))
            return parse(name)
        return ShowPage.LEGEND if widget is self.legend else ShowPage.COMMANDS if widget is self.status else None

    def _target_under(self, event: events.MouseEvent, widget: Widget | None) -> Place | str | None:
        if widget is self.legend:
            key = self.legend.key_at(event.screen_y - self.legend.region.y)
            return key.thing if key else None
        return self.board.place_under(event) if widget is self.board else None

    def point(self, event: events.MouseEvent, widget: Widget | None) -> bool:
        """Whether the pointer is now on something else."""
        before, self._pointed = self._pointed, self._target_under(event, widget)
        return before != self._pointed

    def tell(self, news: str) -> None:
        if news:
            self.aside = sentence(news, self.aside or self.router.said.text)


def _put(widget: Widget, box: Box | None) -> None:
    widget.display = box is not None
    if box is not None:
        widget.styles.offset, widget.styles.width, widget.styles.height = box[:2], box.width, box.height
