"""The game as replies to lines or keys. Plain mode and JSON both speak through this."""

from collections.abc import Callable

from ..play.boss import work_log
from ..play.commands import parse
from ..play.game import Game
from ..play.page_text import choice_line, page_lines
from ..storage.text import printable
from ..view.words import sentence

_BOSS_LINES = 50  # enough to scroll the game out of sight


class Conversation:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._last = ""
        self._typed = ""

    def opening(self) -> str:
        game = self.game
        help_offer = f"{game.around.how_to('help')} for help." if game.around.front == "plain" else ""
        self._last = sentence(game.said.text, help_offer)
        return sentence(self._last, game.take_news())

    def line(self, text: str, letters_are_keys: bool = True) -> str:
        """The reply to a line from a pipe."""
        game, page, words = self.game, self.game.pages.top, text.strip()
        if page and not game.boss:
            if words in ("0", "back") or (page.answer and not words):
                return self._reply(game.pages.back)
            if page.answer:
                return self._reply(lambda: game.pages.answer(words))
            if page.choices and words.isascii() and words.isdigit():
                return self._choose(words)
        command = parse(words) or (game.around.settings.keymap.commands.get(words) if letters_are_keys else None)
        if command is None:
            if game.boss:
                return work_log(_BOSS_LINES)[-1]
            shown = f"Unknown command: {printable(words)[:30]}." if words else "No command."
            return sentence(shown, "Send help for the list.", game.take_news())
        return self._command(command, lambda: game.obey(command)) or self._last

    def key(self, key: str) -> tuple[str, bool]:
        """The reply to a key on a terminal, and whether it is an echo that belongs on the present line."""
        game, page = self.game, self.game.pages.top
        command = game.around.settings.keymap.commands.get(key, "")
        if key == "ctrl+c":
            game.obey("quit")
            return "", False
        if page and not game.boss:
            character = " " if key == "space" else key
            if len(character) == 1 and (page.answer or (page.choices and character in "0123456789")):
                self._typed += character
                named = not page.answer and 1 <= int(self._typed[:9]) <= len(page.choices)
                return (choice_line(page, int(self._typed) - 1), False) if named else (character, len(self._typed) > 1)
            if key == "backspace" and self._typed:
                self._typed = self._typed[:-1]
                return f"Deleted. {self._typed}", False
            typed, self._typed = self._typed, ""
            if key in ("escape", "backspace"):
                return self._reply(game.pages.back), False
            if key == "enter":
                return self.line(typed or (str(game.pages.cursor + 1) if page.choices else "0")), False
            if page.choices and key in ("up", "down"):
                game.pages.cursor = (game.pages.cursor + (1 if key == "down" else -1)) % len(page.choices)
                return choice_line(page, game.pages.cursor), False
        if not command and key != "escape":
            unused = len(key) == 1 and not game.boss
            return (f"No command on {key}. {game.around.how_to('help')} for help." if unused else ""), False
        return self._command(command, lambda: game.press(key)), False

    def pump(self) -> str:
        return self._reply(self.game.pump)

    def _choose(self, number: str) -> str:
        page = self.game.pages.top
        assert page is not None
        if not 1 <= int(number[:9]) <= len(page.choices):
            return f"The choices are 1 to {len(page.choices)}, and 0 to go back."
        return self._reply(lambda: self.game.pages.choose(int(number) - 1))

    def _command(self, command: str, obey: Callable[[], None]) -> str:
        game, was_hidden = self.game, self.game.boss
        if command == "repeat" and not was_hidden:
            return self._last
        if command != "boss" and not was_hidden:
            game.pages.close()
        reply = self._reply(obey)
        if game.boss:
            return "\n".join(work_log(_BOSS_LINES)[-1 if was_hidden else 0 :])
        if was_hidden and not game.over:
            return sentence("Back.", self._page_text() or game.session.situation())
        return reply

    def _reply(self, act: Callable[[], object]) -> str:
        game, pages = self.game, self.game.pages
        sayings, page, depth = game.sayings, pages.top, pages.depth
        act()
        game.settle()
        if game.boss:
            return ""
        parts = []
        if game.over:
            parts.append("Goodbye.")
        elif pages.top is None:
            back = sentence("Back in the game.", game.session.situation()) if page else ""
            parts.append(game.said.text if game.sayings != sayings else back)
        elif pages.top is not page:
            parts += [game.said.text] if game.sayings != sayings and page is None else []
            # A page that was only refreshed, or gone back to, is not read out again unless that is asked for.
            self._last = self._page_text()
            known = pages.depth < depth and game.around.front == "plain"
            parts += [
                pages.remark,
                self._page_in_brief() if known else self._last * (pages.depth != depth or not pages.remark),
            ]
            return sentence("\n".join(filter(None, parts)), game.take_news())
        if text := "\n".join(filter(None, parts)):
            self._last = text
        return sentence(text, game.take_news())

    def _page_in_brief(self) -> str:
        pages = self.game.pages
        assert pages.top is not None
        return sentence(f"{pages.top.title}.", choice_line(pages.top, pages.cursor) if pages.top.choices else "")

    def _page_text(self) -> str:
        page = self.game.pages.top
        if page is None:
            return ""
        lines = page_lines(page)
        if page.choices:
            keyed = self.game.around.front == "plain"
            lines.append(
                "Type a number and Enter, or use the arrows. Escape goes back."
                if keyed
                else "Send a number; 0 goes back."
            )
        return "\n".join(lines)
