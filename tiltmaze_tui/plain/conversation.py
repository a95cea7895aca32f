"""What the router does, as replies to lines or keys. Plain mode and JSON both speak through this."""

from collections.abc import Callable

from ..english import counted, sentence, with_letters_spoken
from ..game.input.command_table import parse
from ..game.input.commands import AppCommand
from ..pages.boss_key import work_log
from ..pages.game_router import GameRouter
from ..pages.page_text import choice_line, page_lines
from ..storage.text import printable
from ..view.speech.words import COMPASS

_ARROWS = {north: up for up, north in COMPASS.items()}
_BOSS_LINES = 50  # enough to scroll the game out of sight


class Conversation:
    def __init__(self, router: GameRouter) -> None:
        self.router, self._game, self._context = router, router.game, router.game.context
        self.error: str | None = None  # why the last line was no command
        self._last = ""

    def opening(self) -> str:
        context, keys = self._context, self._context.capabilities.keys
        if self.router.pages.top:
            self._last = self._page_text()
            return sentence(self._last, self._game.take_news())
        games = f"{context.how_to('menu')} for the menu, and the way to puzzles, traps and the daily."
        first_visit = context.remote and context.settings["spacing"] == "auto" and not context.store.path.exists()
        spacing = f"If your screen reader repeats lines, {context.how_to('spacing').lower()} for double spacing."
        self._last = sentence(
            self.router.said.text,
            games if self._game.session.playlist.source == "classic" or self._game.session.run.begun else "",
            spacing if keys and first_visit else "",
            f"{context.how_to('help')} for help." if keys else "",
        )
        return sentence("Plain mode." if context.host and keys else "", self._last, self._game.take_news())

    def line(self, text: str, letters_are_keys: bool = True) -> str:
        """The reply to a line from a pipe."""
        router, words = self.router, text.strip()
        arrows = _ARROWS if self._context.settings["directions"] == "compass" else {}
        command = parse(" ".join(arrows.get(word, word) for word in words.lower().split())) or (
            self._context.settings.keymap.command(words) if letters_are_keys else None
        )
        self.error, router.events = None, []
        router.note_input()

        def act() -> None:
            if router.enter(words):
                return
            if command is None:
                self.error = f"Unknown command: {printable(words)[:30]}." if words else "No command."
            elif command is not AppCommand.REPEAT:
                router.obey(command)

        reply = self._reply(act)
        if self.error and not router.hidden:
            return sentence(self.error, "Send help for the list.", reply)
        return reply or self._last

    def key(self, key: str) -> tuple[str, bool]:
        """The reply to a key on a terminal, and whether it is an echo that belongs on the present line."""
        router, pages = self.router, self.router.pages
        router.note_input()
        page, typed, command = pages.top, pages.typed, router.command_for(key)
        if router.types(key):
            router.press(key)
            if page and page.choices and 1 <= int(pages.typed[:9]) <= len(page.choices):
                return choice_line(page, int(pages.typed[:9]) - 1), False
            return pages.typed[-1], bool(typed)
        if command is AppCommand.REPEAT and not router.hidden:
            return self._last, False
        if router.hidden and command is None and key != "ctrl+c":
            return "", False
        reply = self._reply(lambda: router.press(key))
        if reply or key == "ctrl+c":
            return reply, False
        if page and key in ("up", "down", "backspace"):
            return f"Deleted. {pages.typed}" if key == "backspace" else choice_line(page, pages.cursor), False
        return router.unused(key) if command is None else "", False

    def paste(self, text: str) -> str:
        router = self.router
        if router.types("a"):
            router.paste(text)
            return f"Pasted {counted(len(text), 'character')}. Press Enter."
        return self._reply(lambda: router.paste(text)) or router.pages.remark

    def pump(self) -> str:
        return "" if self.router.hidden else self._reply(self.router.pump)

    def _reply(self, act: Callable[[], object]) -> str:
        router, pages = self.router, self.router.pages
        sayings, page, depth, was_hidden = router.sayings, pages.top, pages.depth, router.hidden
        act()
        router.settle()
        if router.hidden:
            return "\n".join(work_log(_BOSS_LINES)[-1 if was_hidden else 0 :])
        said = router.said.text if router.sayings != sayings else ""
        if router.over:
            text = "" if router.to_edit else "Goodbye."
        elif was_hidden:
            text = sentence("Back.", self._page_text() or self._game.situation())
        elif pages.top is None:
            text = said or (with_letters_spoken(self._game.welcome_back()) if page else "")
        elif pages.top is page:
            text = ""
        else:
            # A page that was only refreshed, or gone back to, is not read out again unless that is asked for.
            self._last = self._page_text()
            known = pages.depth < depth and self._context.capabilities.keys
            body = self._page_in_brief() if known else (self._last if pages.depth != depth or not pages.remark else "")
            return sentence(
                "\n".join(filter(None, [said if not pages.remark else "", pages.remark, body])), self._game.take_news()
            )
        self._last = text or self._last
        return sentence(text, self._game.take_news())

    def _page_in_brief(self) -> str:
        pages = self.router.pages
        assert pages.top is not None
        return sentence(f"{pages.top.title}.", choice_line(pages.top, pages.cursor) if pages.top.choices else "")

    def _page_text(self) -> str:
        page = self.router.pages.top
        if page is None:
            return ""

        lines = page_lines(page)
        if page.choices:
            keyed = "Type a number and Enter, or use the arrows. Escape goes back."
            lines.append(keyed if self._context.capabilities.keys else "Send a number; 0 goes back.")
        elif page.question and not self._context.capabilities.keys:
            lines.append("An empty line goes back.")
        return "\n".join(lines)
