"""The last replies, to go back through."""

from collections import deque

_KEPT = 20


class PastReplies:
    def __init__(self) -> None:
        self._replies: deque[str] = deque(maxlen=_KEPT)
        self._gone_back = 0

    def add(self, text: str) -> None:
        if text:
            self._replies.append(text)
            self._gone_back = 0

    def stop_going_back(self) -> None:
        self._gone_back = 0

    def again(self) -> str:
        """The last one, and each time that it is asked again the one before."""
        back, self._gone_back = self._gone_back, min(self._gone_back + 1, len(self._replies))
        if back >= len(self._replies):
            return "Nothing was said before that."
        return f"{back} back: {self._replies[-1 - back]}" if back else self._replies[-1]
