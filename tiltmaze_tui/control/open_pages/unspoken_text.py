"""What a screen that speaks has yet to say."""

from collections.abc import Callable
from typing import Any

from ...english import counted
from ...pages.page import copyable_text
from ...pages.page_text import row_in_words, text_lines, what_works_on
from .stack import PageStack

_LONGEST_ECHO = 40  # characters


def spoken(pages: PageStack[Any], whole: bool) -> str:
    """The choice under the cursor; with `whole`, after the page's title and text."""
    page = pages.top
    assert page is not None
    is_only_text = not (page.choices or page.question or pages.waiting_for)
    above = [what_works_on(page) if is_only_text else f"{page.title}.", *text_lines(page)] if whole else []
    # Speech runs on from one line into the next, unless a stop parts them.
    above = [line if line.endswith((".", "!", "?")) else f"{line}." for text in above for line in text.splitlines()]
    if not page.choices:
        return "\n".join(filter(None, [pages.remark, *above]))
    choice = page.choices[pages.cursor]
    named = page.tiles[pages.cursor].about if page.tiles else row_in_words(page.columns, [choice.label, *choice.cells])
    chosen = f"{named.rstrip('.')}. {pages.cursor + 1} of {len(page.choices)}."
    if named.rstrip(".") in pages.remark and not whole:  # as a setting that has just been changed
        return pages.remark
    if (to_select := copyable_text(page)) and pages.remark.endswith(to_select) and not whole:
        return pages.remark  # so that it has the pane to itself
    return "\n".join(filter(None, [pages.remark, *above, chosen]))


class UnspokenText:
    def __init__(self, pages: PageStack[Any], welcome_back: Callable[[], str]) -> None:
        """`welcome_back` gives the words for when the last page is closed and nothing else is said."""
        self._pages, self._welcome_back = pages, welcome_back
        self._sayings = -1
        self._page: tuple[object, int, str] | None = None  # with its cursor, and what has been typed
        self._title: object = None

    def forget(self) -> None:
        """After another screen has spoken, so that a page is said whole again."""
        self._page = self._title = None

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
