"""Where a key goes: to the Boss Key's cover, to the top page, or to what lies under them."""

from collections.abc import Callable
from typing import Generic

from ..english import capital
from ..game.input.commands import AppCommand
from ..storage.text import LONGEST_LINE, InputError, printable
from ..terminal import clipboard
from ..terminal.clipboard import LOAN_OF_THE_MOUSE_S, CopyAttempt
from .page import C, CopyText, LeavePage, OpenPage, copyable_text
from .stack import PageStack

_SELECT_IT = "If it does not paste, select this text with the mouse and copy it."


class Router(Generic[C]):
    """Where pages are drawn, a bar picks a choice. Where they are read out, its number can be typed as well."""

    def __init__(self, draws: bool) -> None:
        self.pages: PageStack[C] = PageStack()
        self.hidden = False  # by the Boss Key
        self.takes_numbers = not draws  # typed, to pick a choice
        self.draws_pages = draws  # and does not just read them out
        self._draws = draws
        self._copy_attempt: CopyAttempt | None = None

    def above(self, key: str) -> AppCommand | None:
        """What a key means whatever is showing."""
        raise NotImplementedError

    def use_key(self, key: str) -> None:
        """Act on a key that no page wants."""
        raise NotImplementedError

    def carry_out(self, command: C) -> str:
        """Obey a page. May give a remark on what was done, or raise InputError."""
        raise NotImplementedError

    def quit(self) -> None:
        raise NotImplementedError

    def note_input(self) -> None:
        """A key, a click or a line has come."""

    def as_page_key(self, key: str) -> str:
        """The arrow, if any, that this key stands for on a drawn page."""
        return key

    def copy(self, text: str) -> str:
        """Put it on the clipboard, as far as that can be done, and give a remark on how it went."""
        self._copy_attempt = attempt = clipboard.copy(text)
        if attempt.is_known_to_work:
            return "Copied."
        # Where pages are read out, the text may have gone from sight since its page was opened.
        return (
            f"{_SELECT_IT} Clicks work again after a key, or {LOAN_OF_THE_MOUSE_S} seconds."
            if self.draws_pages
            else f"{_SELECT_IT}\n{text}"
        )

    def take_copy_attempt(self) -> CopyAttempt | None:
        """For the front end, which has the terminal."""
        attempt, self._copy_attempt = self._copy_attempt, None
        return attempt

    def types(self, key: str) -> bool:
        page = self.pages.top
        if page is None or self.hidden or not (len(key) == 1 or key == "space"):
            return False
        return bool(page.question or (page.choices and self.takes_numbers and key in "0123456789"))

    def paste(self, text: str) -> None:
        if self.pages.top and self.pages.top.question and not self.hidden:
            self._type(printable(text))

    def _type(self, text: str) -> None:
        self.pages.typed = (self.pages.typed + text)[:LONGEST_LINE]

    def press(self, key: str) -> None:
        above = AppCommand.QUIT if key == "ctrl+c" else self.above(key)
        if self.types(key):
            self._type(" " if key == "space" else key)
        elif above is AppCommand.QUIT:
            self.quit()
        elif above is AppCommand.BOSS:
            self.hidden = not self.hidden
        elif not self.hidden and not self._work_page(self.as_page_key(key)):
            self.use_key(key)

    def _work_page(self, key: str) -> bool:
        pages, page = self.pages, self.pages.top
        if page is None:
            return False
        if self._draws:
            key = {"left": "escape", "space": "enter", "tab": "down", "shift+tab": "up"}.get(key, key)
            key = "enter" if key == "right" and page.choices else key
        if key == "backspace" and (pages.typed or (self._draws and page.question)):
            pages.typed = pages.typed[:-1]
        elif key in ("escape", "backspace"):
            pages.back()
        elif key == "enter":
            typed, pages.typed = pages.typed, ""
            self.enter(typed or (str(pages.cursor + 1) if page.choices else "back"))
        elif key == "insert" and (text := copyable_text(page)):
            self._follow(lambda: CopyText(text))
        elif key in ("up", "down") and page.choices:
            pages.cursor, pages.typed = (pages.cursor + (1 if key == "down" else -1)) % len(page.choices), ""
            pages.remark = ""
        else:
            return False
        return True

    def enter(self, line: str) -> bool:
        """Give the top page a line: an answer, a choice's number or the way back. False if it has no use for it."""
        page, line = self.pages.top, line.strip()
        if page is None or self.hidden:
            return False
        question = page.question
        if line == "back" or (line == "0" and not (question and question.takes_zero)) or (question and not line):
            self.pages.back()
        elif question:
            self._follow(lambda: question.command(line))
        elif not (page.choices and line.isascii() and line.isdigit()):
            return False
        elif 1 <= int(line[:9]) <= len(page.choices):
            self.choose(int(line[:9]) - 1)
        else:
            self.pages.rebuild()
            self.pages.remark = f"The choices are 1 to {len(page.choices)}, and 0 to go back."
        return True

    def choose(self, index: int) -> None:
        assert self.pages.top is not None
        self.pages.cursor, choice = index, self.pages.top.choices[index]
        self._follow(lambda: choice.command)

    def _follow(self, asked: Callable[[], C | OpenPage[C] | LeavePage | CopyText]) -> None:
        pages, page, remark = self.pages, self.pages.top, ""
        try:
            match command := asked():
                case OpenPage(build):
                    pages.open(build)
                case CopyText(text):
                    remark = self.copy(text)
                case LeavePage():
                    pages.back() if command is LeavePage.BACK else pages.close()
                case _:
                    remark = self.carry_out(command)
        except InputError as error:
            remark = capital(str(error)).rstrip(".") + "."
        if pages.top is page:
            pages.rebuild()
        pages.remark = remark
