"""What a screen that speaks has yet to say."""

from ..english import sentence
from .game_router import GameRouter
from .page_text import spoken


class UnspokenText:
    def __init__(self, router: GameRouter) -> None:
        self._router = router
        self._said: object = None
        self._title: str | None = None

    def take(self, news: str) -> str:
        """The page's title and choice, or else the game's sentence. Empty if nothing has changed."""
        router, page = self._router, self._router.pages.top
        if page is None:
            moment: object = router.sayings
            text = sentence(news, router.said.text)
        else:
            moment, text = (page, router.pages.cursor), spoken(router.pages, whole=page.title != self._title)
        fresh, self._said, self._title = moment != self._said, moment, page.title if page else None
        return text if fresh else ""
