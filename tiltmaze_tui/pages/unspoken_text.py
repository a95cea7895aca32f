"""What a screen that speaks has yet to say."""

from collections.abc import Callable
from typing import Any

from ..english import counted
from .page_text import spoken
from .stack import PageStack

_LONGEST_ECHO = 40  # characters


class UnspokenText:
    def __init__(self, pages: PageStack[Any], welcome_back: Callable[[], str]) -> None:
        """`welcome_back` gives the words for when the last page is closed and nothing else is said."""
        self._pages, self._welcome_back = pages, welcome_back
        self._sayings = -1
        self._page: tuple[object, int, str] | None = None  # with its cursor, and what has been typed
        self._title: object = None

    def take(self, sayings: int, latest: str) -> str:
        """The page's title and choice, or else `latest` if `sayings` has gone up. Empty if there is nothing new."""
        pages, before = self._pages, self._page
        said, self._sayings = latest if sayings != self._sayings else "", sayings
        if pages.top is None:
            self._page = self._title = None
            return said or (self._welcome_back() if before else "")
        self._page = (pages.top, pages.cursor, pages.typed)
        title, self._title = self._title, (pages.top.title, pages.depth)
        if before is None or title != self._title:
            return "\n".join(filter(None, [said, spoken(pages, whole=True)]))
        if before[0] is not pages.top or before[1] != pages.cursor:
            return spoken(pages, whole=False)
        if before[2] == pages.typed:
            return ""
        return counted(len(pages.typed), "character") if len(pages.typed) > _LONGEST_ECHO else pages.typed or "Empty."
