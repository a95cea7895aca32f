"""The game's own screen."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset
from textual.widgets import Button

from ...control.commands.questions import about
from ...control.controller import Controller
from ...control.modes import ShowingClear, WaitingForTask, WatchingReplay, cursor_of
from ...control.narration.announcement import Announcement
from ...control.open_pages.unspoken_text import UnspokenText
from ...control.playback import Playback
from ...engine.grid import Place
from ...engine.level import ROOM_RULES
from ...english import with_spaces
from ...game.input.command_table import COMMANDS, parse
from ...game.input.commands import Action, AppCommand, ClickCell, Move, PickThing, ShowPage
from ...pages.page import Choice, Page
from ...sound.audio_output import AudioOutput
from ...view.art.legend import ball_and_finish, legend, names_new_in, other_games
from ...view.art.scene import Row
from ...view.snapshot import Scorecard, View
from ...view.speech.cells import captions
from ...view.window_size import Size, holds, window_needed
from ..alarm import Alarm
from ..board import layout
from ..board.animation import FRAME_MS, Animation
from ..key_hints import has_just_cleared, key_hints, mode_words
from ..terminal_writer import writer_of
from ..text_fitting import wrap
from ..widgets.announcer import Announcer
from ..widgets.board import Board, BoardOverlays
from ..widgets.buttons import ButtonPad, CommandButton
from ..widgets.legend_pane import LegendPane
from ..widgets.painted_rows import PaintedRows
from ..widgets.pointer import Target, TargetPointedAt, TargetPressed
from ..widgets.status import StatusPane
from ..widgets.title_bar import TitleBar
from .base import MainScreen, ModelChanged, put_in_box


class GameScreen(MainScreen):
    controller: Controller
    window_title = "tiltmaze"

    def __init__(self, controller: Controller, audio: AudioOutput | None = None) -> None:
        super().__init__(controller, "game")
        self.game, self.settings = controller.game, controller.game.context.settings
        self.title_bar, self.board, self.status = TitleBar("title"), Board(), StatusPane("status")
        self.controls, self.announcer, self.notice = ButtonPad(), Announcer(), PaintedRows("notice")
        self.legend = LegendPane()
        self.remark = ""  # a control's name, or trouble with saving: shown until the game next speaks
        self.too_small = False
        self._audio, self._speech = audio or AudioOutput(), UnspokenText(controller.pages, self.controller.welcome_back)
        self._alarm, self._frames = Alarm(self, self._advance_clock), Alarm(self, self._next_frame)
        self._animation = Animation(self.game.context.clock)
        self._pointed: Target | None = None
        self._sayings = controller.sayings
        self._arranged: object = None
        self._told: object = None
        self._new_names: tuple[object, frozenset[str]] = None, frozenset()  # in the legend, for a playlist
        self._paint_due = self._told_of_the_window = False

    def backdrop(self) -> tuple[Offset, Sequence[Row]] | None:
        self.show(is_behind_a_page=True)
        boxes, border = self._boxes, 0 if self.board.fit.drawn else 1
        return None if self.too_small else (Offset(boxes.board.x + border, boxes.board.y + border), self.board.rows)

    def come_back(self) -> None:
        self._speech.forget()

    def note_input(self) -> None:
        self.controller.note_input()

    def usable_part_of(self, window: tuple[int, int]) -> tuple[int, int]:
        if (host := self.game.context.host) is None:
            return window
        width, height = map(min, window, host.largest_window)
        if (width, height) != window and not self._told_of_the_window:
            self._told_of_the_window = True
            self._tell("This host uses at most {}x{} of a window.".format(*host.largest_window))
        return width, height

    def set_absent(self, reason: str, absent: bool) -> None:
        self.controller.set_absent(reason, absent)
        self.post_message(ModelChanged())

    def on_unmount(self) -> None:
        self._alarm.set(None)
        self._frames.set(None)

    @property
    def playback(self) -> Playback | None:
        return self.controller.mode.playback if isinstance(self.controller.mode, WatchingReplay) else None

    @property
    def _cursor(self) -> Place | None:
        return cursor_of(self.controller.mode)

    def _showing(self) -> tuple[View, Scorecard]:
        mode = self.controller.mode
        return (
            (mode.view, mode.card)
            if isinstance(mode, ShowingClear)
            else (self.controller.view(), self.controller.card())
        )

    def compose(self) -> ComposeResult:
        self._fit_window(self.controller.view())  # before there are widgets to restyle
        self.controls.follow(self.controller)
        yield from (self.title_bar, self.board, self.status, self.legend, self.controls, self.announcer, self.notice)

    def on_mount(self) -> None:
        self.set_focus(self.board)  # now, and not a message later: a key may be waiting already

    def _fit_window(self, view: View) -> None:
        """Choose the layout for this window and level."""
        window, draws = Size(*self.app.size), writer_of(self).appearance.draws
        if self._arranged == (arranged := (window, view.game, view.ground.width, view.ground.height, draws)):
            return
        self._arranged, needed = arranged, window_needed(view.game, view.ground, window)
        self.too_small = not holds(window, needed)
        self.controller.set_absent("small", self.too_small)
        text = f"The window is {window.width}x{window.height}. It needs to be at least {needed.width}x{needed.height}."
        self.notice.set_rows([((line, "strong"),) for line in wrap(text, window.width)])
        boxes = layout.arrange(view.game, view.ground, needed if self.too_small else window, draws)
        names = {f"-{name}": name == boxes.name for name in ("wide", "tall", "stacked")}
        self.update_classes(names | {"-small": self.too_small})
        # A room that is too large lies under the notice, and must not cost more than the window does.
        self.board.take_fit(layout.fit(view.game, view.ground, window, False) if self.too_small else boxes.fit)
        put_in_box(self.board, boxes.board)
        self._boxes = boxes
        put_in_box(self.status, boxes.status)
        put_in_box(self.controls, boxes.pad)
        put_in_box(self.announcer, boxes.announcer)
        put_in_box(self.title_bar, boxes.title)
        put_in_box(self.legend, boxes.legend)

    def _follow_sayings(self) -> None:
        if self._sayings != self.controller.sayings:
            self._sayings, self.remark, self._pointed = self.controller.sayings, "", None

    def _focus_next_control(self, by: int) -> str:
        self.remark = self.controls.focus_next(self.board, by) or with_spaces("Board.", self.controller.situation())
        return self.remark

    def show(self, only_the_clock_moved: bool = False, is_behind_a_page: bool = False) -> None:
        game, (view, card) = self.game, self._showing()
        self._fit_window(view)
        said, keymap = self._said(view), game.context.settings.keymap
        self._follow_the_motion(view)
        self._show_board(view, card, said.picked)
        if self.legend.display:
            self._show_the_legend(view, said.picked)
        told, self._told = self._told, (said, captions(view))
        if not only_the_clock_moved or told != self._told:
            more = f" {keymap.first('repeat')} for more"
            hints = key_hints(self.controller, view, self.legend.display)
            self.announcer.show(said, hints, captions(view), more, self.controller.is_checking)
        if not only_the_clock_moved:
            self.status.show(view, card)
            self.title_bar.show(card.title, mode_words(self.controller))
        if not (only_the_clock_moved or is_behind_a_page):
            self.app.cursor_position = self._cursor_position(view)

    def _show_the_legend(self, view: View, picked: str | None) -> None:
        fit, keys, playlist = self.board.fit, self.settings.keymap, self.game.session.playlist
        if self._new_names[0] is not playlist:
            self._new_names = playlist, names_new_in(playlist.level, playlist.pack.levels[: playlist.number - 1])
        if view.game == ROOM_RULES:
            entries, extras = legend(view, fit.cell, widest=6), ball_and_finish(view)
        else:
            entries, extras = [] if self.game.context.test_play else other_games(keys.first), []
        self.legend.show(entries, extras, self._new_names[1], fit, picked, keys.first("traps"))

    def _show_board(self, view: View, card: Scorecard, picked: str | None) -> None:
        mode, has_cleared = self.controller.mode, has_just_cleared(self.controller)
        banner = "" if self.playback or has_cleared or self.game.rests_on_a_clear else self.controller.said.banner
        if isinstance(mode, WaitingForTask):
            banner = f"{mode.task.label}..."
        overlays = BoardOverlays(
            title=banner.upper() or (f"Replay: {card.name}" if self.playback else card.name),
            footnote=f"{self.settings.keymap.first('last room')} retries the last room" if has_cleared else "",
            cursor=self._cursor,
            picked=picked,
            ring=self.controller.ring,
            ghosts=self.controller.ghosts,
            stops=self.controller.said.stops,
            is_empty=isinstance(mode, WaitingForTask) and mode.opens_a_level,
            clear=(mode.stars, mode.standing) if isinstance(mode, ShowingClear) else None,
        )
        self.board.show(view, overlays, self._animation.frame())
        self._frames.set(FRAME_MS if self._animation.is_running else None)

    def _follow_the_motion(self, view: View) -> None:
        mode, tilt = self.controller.mode, self.controller.take_tilt()
        run_id = mode.run_id if isinstance(mode, ShowingClear) else self.game.session.run.id
        self._animation.follow(view, (self.playback or run_id, view.finish, self._showing()[1].number), tilt)
        if not (self.settings["motion"] and self.board.fit.drawn) or self.controller.pages.top:
            self._animation.stop()

    def _next_frame(self) -> None:
        if not self.is_active:
            self._animation.stop()
        elif writer_of(self).is_behind:
            self._frames.set(FRAME_MS)
        else:
            view, card = self._showing()
            self._follow_the_motion(view)
            self._show_board(view, card, self._said(view).picked)

    def _said(self, view: View) -> Announcement:
        target = view.thing(self._pointed) if isinstance(self._pointed, str) else self._pointed
        if target is not None:
            return about(view, target, self.controller.runs.narrator.speech)
        return Announcement(self.remark) if self.remark else self.controller.said

    def _cursor_position(self, view: View) -> Offset:
        if isinstance(self.focused, CommandButton):
            x, y = self.focused.region.center
            return Offset(int(x), int(y))
        return self.board.screen_offset_of(self._cursor or self.controller.runs.queries.origin(view) or view.ball)

    def _tell(self, news: str) -> None:
        if news:
            self.remark = with_spaces(news, self.remark or self.controller.said.text)

    def follow(self, more_input_waits: bool) -> None:
        self.controller.update_time()
        self.controls.follow(self.controller)
        self.controls.give_up_the_focus_in(self.game.session, self.board)
        self._speak()
        self._alarm.set(self.controller.ms_until_due())
        if not more_input_waits:
            self._paint()
        elif not self._paint_due:
            self._paint_due = self.app.call_later(self._paint)  # one repaint at the end of a burst serves it all

    def _speak(self) -> None:
        self._follow_sayings()
        news = "" if self.controller.hidden or self.controller.pages.top else self.game.take_news()
        self._tell(news)
        self._audio.follow(
            self.controller, with_spaces(news, self._speech.take(self.controller.sayings, self.controller.said.text))
        )

    def _paint(self) -> None:
        self._paint_due = False
        if self.is_active:
            self.show()
            writer_of(self).flush(self)

    def _steady(self) -> object:
        """What the status and the title show of a live room."""
        room = self.game.room
        return room and (
            room,
            room.state.moves,
            room.state.failures,
            room.stranded,
            self.controller.is_checking,
            room.par.moves,
        )

    def _advance_clock(self) -> None:
        steady = self._steady()
        changed = self.controller.advance_clock() or self._pointed is not None
        if changed and self.game.session.running and steady == self._steady() and self.is_active:
            # Only counts and traps have moved on, which is too frequent to send round Textual's queue.
            self._speak()
            self.show(only_the_clock_moved=True)
        elif changed:
            self.post_message(ModelChanged())
            return
        self._alarm.set(self.controller.ms_until_due())

    async def take_key(self, key: str) -> None:
        self._animation.stop()
        controller, pressed = self.controller, self.controller.look_up(key)
        command = pressed.command
        for_the_board = isinstance(command, Move) or command is Action.JUMP
        if self.playback and self.playback.of_death:
            controller.take(pressed)
        elif key in ("tab", "shift+tab"):
            self._audio.follow(controller, self._focus_next_control(1 if key == "tab" else -1))
        elif key in ("enter", "space") and isinstance(self.focused, CommandButton):
            self.focused.press()
            await self.until_handled()
        elif command is AppCommand.REPEAT and self.announcer.overflows:
            self._show_in_full()
        elif not for_the_board or (self.focused is self.board and not self.too_small):
            controller.take(pressed)

    def _show_in_full(self) -> None:
        """A long sentence takes the row of keys, so the way to them is offered with it."""
        text = self.remark or self.controller.said.text
        self.controller.pages.open(lambda: Page("In full", [text], [Choice("Every command", ShowPage.COMMANDS)]))

    def before_mouse(self, event: events.InputEvent) -> None:
        if isinstance(event, events.MouseDown):
            self.set_focus(self.board)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        assert isinstance(event.button, CommandButton)
        self.controller.obey(COMMANDS[event.button.command].command)
        self.post_message(ModelChanged())

    def on_announcer_hint_pressed(self, event: Announcer.HintPressed) -> None:
        command = parse(event.command)
        if command is AppCommand.REPEAT:
            self._show_in_full()
        elif command is not None:
            self.controller.obey(command)

    def on_target_pressed(self, event: TargetPressed) -> None:
        """The right button picks a thing, and elsewhere lists every command."""
        target = event.target
        if (self.playback and self.playback.of_death) or isinstance(self.controller.mode, ShowingClear):
            self.controller.obey(Action.ESCAPE)  # the board in sight is not the one being played
        elif isinstance(target, str):
            self.controller.obey(PickThing(target))
        elif self.playback:
            self.controller.obey(Action.PAUSE)
        elif event.button == 1:
            self.controller.obey(ClickCell(target))
        else:
            self.controller.obey(PickThing(target) if self.controller.view().things_at(target) else ShowPage.COMMANDS)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Where no widget had a use for it."""
        if event.button != 1 or self.status.region.contains_point(event.screen_offset):
            self.controller.obey(ShowPage.COMMANDS)
        elif self.legend.region.contains_point(event.screen_offset):
            self.controller.obey(ShowPage.LEGEND)
        elif self.playback and self.playback.of_death:
            self.controller.obey(Action.ESCAPE)

    def on_target_pointed_at(self, event: TargetPointedAt) -> None:
        self._point_at(event.target)

    def on_mouse_move(self) -> None:
        self._point_at(None)

    def _point_at(self, target: Target | None) -> None:
        if target != self._pointed:
            self._pointed = target
            self.post_message(ModelChanged())
