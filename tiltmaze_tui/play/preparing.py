"""What a page must know before it can be built, found aside where that is slow."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from .errand import Errand

T = TypeVar("T")

_KEPT = 16  # answers, since a page is built again whenever it comes to the top


class NotReady(Exception):
    """The page is to be built again once the work is done. The message says what is being done."""


class Preparer:
    def __init__(self) -> None:
        self._found: dict[Hashable, Any] = {}
        self._busy: tuple[Hashable, Errand[Any]] | None = None

    @property
    def is_busy(self) -> bool:
        return self._busy is not None

    @property
    def has_news(self) -> bool:
        return self._busy is not None and self._busy[1].is_done()

    def answer(self, doing: str, question: Hashable, work: Callable[[], T], patience_s: float | None) -> T:
        """Raises NotReady, or whatever the work raises."""
        if patience_s is None:
            return work()
        if question not in self._found:
            from .errand import Errand

            if self._busy is None or self._busy[0] != question:
                self.cancel()
                self._busy = question, Errand(work)
            if not (errand := self._busy[1]).is_done(patience_s):
                raise NotReady(doing)
            self._busy = None
            self._found = dict([*self._found.items(), (question, errand.result())][-_KEPT:])
        return cast(T, self._found[question])

    def cancel(self) -> None:
        if self._busy:
            self._busy[1].cancel()
            self._busy = None
