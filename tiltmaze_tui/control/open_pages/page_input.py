"""What a key, a line or a paste does on the top page."""

from collections.abc import Callable
from typing import Generic

from ...english import capital
from ...game.context import Capabilities
from ...pages.page import C, CopyText, LeavePage, OpenPage, copyable_text
from ...storage.text import LONGEST_LINE, InputError, printable
from ...terminal import clipboard
from ...terminal.clipboard import LOAN_OF_THE_MOUSE_S, CopyAttempt
from .stack import PageStack

_SELECT_IT = "If it does not paste, select this text with the mouse and copy it."


class PageInput(Generic[C]):
    """On a full screen a bar picks a choice. Where pages are only read out, its number can be typed."""

    def __init__(self, pages: PageStack[C], capabilities: Capabilities, obey: Callable[[C], str]) -> None:
        """`obey` is given what is chosen. It may give a remark on what was done, or raise InputError."""
        self.pages, self._obey, self._draws_pages = pages, obey, capabilities.draws
        self.has_a_bar = capabilities.draws or capabilities.has_a_pane
        self.takes_numbers, self._keeps_asking = not self.has_a_bar, capabilities.keys
        self._copy_attempt: CopyAttempt | None = None
        self.awaits_selecting = False  # a text could not be copied, so nothing is to be drawn beside it

    def copy(self, text: str) -> str:
        """Put it on the clipboard, as far as that can be done, and give a remark on how it went."""
        self._copy_attempt = attempt = clipboard.copy(text)
        self.awaits_selecting = not attempt.is_known_to_work
        if attempt.is_known_to_work:
            return "Copied."
        # Where pages are read out, the text may have gone from sight since its page was opened.
        return (
            f"{_SELECT_IT} Clicks work again after a key, or {LOAN_OF_THE_MOUSE_S} seconds."
            if self._draws_pages
            else f"{_SELECT_IT}\n{text}"
        )

    def take_copy_attempt(self) -> CopyAttempt | None:
        """For the front end, which has the terminal."""
        attempt, self._copy_attempt = self._copy_attempt, None
        return attempt

    def types(self, key: str) -> bool:
        page = self.pages.top
        if page is None or not (len(key) == 1 or key == "space"):
            return False
        return bool(page.question or (page.choices and self.takes_numbers and key in "0123456789"))

    def paste(self, text: str) -> bool:
        """False if no page asks for text."""
        if asks := bool(self.pages.top and self.pages.top.question):
            self._type(printable(text))
        return asks

    def _type(self, text: str) -> None:
        self.pages.typed = (self.pages.typed + text)[:LONGEST_LINE]

    def press(self, key: str, arrow: str = "") -> bool:
        """False if the page has no use for it. `arrow` is the one that the key stands for, if any."""
        pages, page = self.pages, self.pages.top
        if page is None:
            return False
        if self.types(key):
            self._type(" " if key == "space" else key)
            return True
        if page.is_a_result and (arrow or key) in ("left", "right"):
            return True
        if self.has_a_bar:
            key = {"left": "escape", "space": "enter", "tab": "down", "shift+tab": "up"}.get(arrow or key, arrow or key)
            key = "enter" if key == "right" and page.choices else key
        if key == "backspace" and (pages.typed or (self.has_a_bar and page.question)):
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
        if page is None:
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
        self.awaits_selecting = False
        try:
            match command := asked():
                case OpenPage(build, in_its_place):
                    pages.replace(build) if in_its_place else pages.open(build)
                case CopyText(text):
                    remark = self.copy(text)
                case LeavePage():
                    pages.back() if command is LeavePage.BACK else pages.close()
                case _:
                    remark = self._obey(command)
        except InputError as error:
            remark = capital(str(error)).rstrip(".") + "."
            if page and page.question and self._keeps_asking:
                remark += " The line is empty again."  # which a listener cannot see
        if pages.top is page:
            pages.rebuild()
        pages.remark = remark
