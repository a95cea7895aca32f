"""What the controller does, as replies to lines or keys. Plain mode and JSON both speak through this."""

from collections.abc import Callable

from ..control.controller import Controller
from ..control.keys import no_command_on
from ..english import counted, with_letters_spoken, with_spaces
from ..game.input.command_table import parse
from ..game.input.commands import AppCommand
from ..pages.boss_key import work_log
from ..pages.page_text import choice_line, page_lines
from ..storage.text import printable
from ..view.speech.words import COMPASS

_ARROWS = {north: up for up, north in COMPASS.items()}
_BOSS_LINES = 50  # enough to scroll the game out of sight


class Conversation:
    def __init__(self, controller: Controller) -> None:
        self.controller, self._game, self._context = controller, controller.game, controller.game.context
        self.error: str | None = None  # why the last line was no command
        self._last = ""

    def opening(self) -> str:
        context, keys = self._context, self._context.capabilities.keys
        if self.controller.pages.top:
            self._remember(self._page_text())
            return with_spaces(self._last, self._game.take_news())
        games = f"{context.how_to('menu')} for the menu, and the way to puzzles, traps and the daily."
        first_visit = context.remote and context.settings["spacing"] == "auto" and not context.store.path.exists()
        spacing = f"If your screen reader repeats lines, {context.how_to('spacing').lower()} for double spacing."
        first_words = with_spaces(
            self.controller.said.text,
            games if self._game.session.playlist.source == "classic" else "",
            spacing if keys and first_visit else "",
            f"{context.how_to('help')} for help." if keys else "",
        )
        self._remember(first_words)
        return with_spaces("Plain mode." if context.host and keys else "", self._last, self._game.take_news())

    def line(self, text: str, letters_are_keys: bool = True) -> str:
        """The reply to a line from a pipe."""
        controller, words = self.controller, text.strip()
        arrows = _ARROWS if self._context.settings["directions"] == "compass" else {}
        command = parse(" ".join(arrows.get(word, word) for word in words.lower().split())) or (
            self._context.settings.keymap.command(words) if letters_are_keys else None
        )
        self.error, controller.events = None, []
        controller.note_input()

        def act() -> None:
            if not controller.hidden and controller.page_input.enter(words):
                return
            if command is None:
                self.error = f"Unknown command: {printable(words)[:30]}." if words else "No command."
            elif command is not AppCommand.REPEAT:
                controller.obey(command)

        reply = self._reply(act)
        if self.error and not controller.hidden:
            return with_spaces(self.error, "Send help for the list.", reply)
        return reply or self._last

    def key(self, key: str) -> tuple[str, bool]:
        """The reply to a key on a terminal, and whether it is an echo that belongs on the present line."""
        controller, pages = self.controller, self.controller.pages
        controller.note_input()
        page, typed, pressed = pages.top, pages.typed, controller.look_up(key)
        command = pressed.command
        if controller.page_input.types(key) and not controller.hidden:
            controller.take(pressed)
            if page and page.choices and 1 <= int(pages.typed[:9]) <= len(page.choices):
                return choice_line(page, int(pages.typed[:9]) - 1), False
            return pages.typed[-1], bool(typed)
        if command is AppCommand.REPEAT and not controller.hidden:
            return controller.past_replies.again(), False
        if controller.hidden and command is None and key != "ctrl+c":
            return "", False
        reply = self._reply(lambda: controller.take(pressed))
        if reply or key == "ctrl+c":
            return reply, False
        if page and key in ("up", "down", "backspace"):
            return f"Deleted. {pages.typed}" if key == "backspace" else choice_line(page, pages.cursor), False
        return no_command_on(key, self._context) if command is None else "", False

    def paste(self, text: str) -> str:
        controller = self.controller
        if controller.page_input.types("a") and not controller.hidden:
            controller.paste(text)
            return f"Pasted {counted(len(text), 'character')}. Press Enter."
        return self._reply(lambda: controller.paste(text)) or controller.pages.remark

    def advance_clock(self) -> str:
        return "" if self.controller.hidden else self._reply(self.controller.advance_clock)

    def _reply(self, act: Callable[[], object]) -> str:
        controller, pages = self.controller, self.controller.pages
        sayings, page, depth, was_hidden = controller.sayings, pages.top, pages.depth, controller.hidden
        act()
        controller.update_time()
        if controller.hidden:
            return "\n".join(work_log(_BOSS_LINES)[-1 if was_hidden else 0 :])
        said = controller.said.text if controller.sayings != sayings else ""
        if controller.is_over or controller.to_edit:
            text = "" if controller.to_edit or self._context.test_play else "Goodbye."
        elif was_hidden:
            text = with_spaces("Back.", self._page_text() or self.controller.situation())
        elif pages.top is None:
            text = said or (with_letters_spoken(self.controller.welcome_back()) if page else "")
        elif pages.top is page:
            text = ""
        else:
            # A page that was only refreshed, or gone back to, is not read out again unless that is asked for.
            self._remember(self._page_text())
            known = pages.depth < depth and self._context.capabilities.keys
            body = self._page_in_brief() if known else (self._last if pages.depth != depth or not pages.remark else "")
            return with_spaces(
                "\n".join(filter(None, [said if not pages.remark else "", pages.remark, body])), self._game.take_news()
            )
        self._remember(text)
        return with_spaces(text, self._game.take_news())

    def _remember(self, text: str) -> None:
        self._last = text or self._last
        self.controller.past_replies.add(text)

    def _page_in_brief(self) -> str:
        pages = self.controller.pages
        assert pages.top is not None
        return with_spaces(f"{pages.top.title}.", choice_line(pages.top, pages.cursor) if pages.top.choices else "")

    def _page_text(self) -> str:
        page = self.controller.pages.top
        if page is None:
            return ""

        lines = page_lines(page)
        if page.choices:
            keyed = "Type a number and Enter, or use the arrows. Escape goes back."
            lines.append(keyed if self._context.capabilities.keys else "Send a number; 0 goes back.")
        elif page.question and not self._context.capabilities.keys:
            lines.append("An empty line goes back.")
        elif self._context.capabilities.keys and not (page.question or self.controller.pages.waiting_for):
            lines.append("Escape goes back.")
        return "\n".join(lines)
