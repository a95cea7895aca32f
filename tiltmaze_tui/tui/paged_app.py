"""An app with pages, and the Boss Key's cover, over its main screen."""

from typing import Any

from textual import events
from textual.errors import NoWidget
from textual.widget import Widget

from ..game.settings import Settings
from ..pages import boss_key
from ..pages.router import Router
from .screens.boss_key import BossScreen
from .screens.page import PageScreen
from .terminal_app import TerminalApp, key_of
from .widgets.board import Board

_WHEEL_LINES = 3


class PagedApp(TerminalApp):
    def __init__(self, settings: Settings, router: Router[Any], title: str) -> None:
        super().__init__(settings)
        self._router, self._own_title = router, title
        self.page_screen: PageScreen | None = None
        self._boss_screen: BossScreen | None = None

    def take_key(self, key: str) -> None:
        """On the main screen, where a key may be for the focus."""
        self._router.press(key)

    def take_mouse(self, event: events.MouseEvent) -> bool:
        """On the main screen. False leaves the event to Textual."""
        raise NotImplementedError

    async def follow(self) -> None:
        """Bring the screens into line with the model."""
        raise NotImplementedError

    async def on_mount(self) -> None:
        await self.follow()

    def on_resize(self) -> None:
        self.call_later(self.follow)

    async def take_input(self, event: events.InputEvent | events.Paste) -> bool:
        page = self.page_screen if self.screen is self.page_screen else None
        router = self._router
        if not isinstance(event, events.MouseMove):
            router.note_input()
        if isinstance(event, events.Paste):
            router.paste(event.text)
        elif isinstance(event, events.Key):
            key = key_of(event)
            if page:
                page.take_key(key)
            else:
                router.press(key) if router.hidden else self.take_key(key)
        elif page and isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            page.scroll_by(_WHEEL_LINES if isinstance(event, events.MouseScrollDown) else -_WHEEL_LINES)
        elif page and isinstance(event, events.MouseDown) and event.button == 1:
            page.take_click(event, self.widget_under(event))
        elif page and isinstance(event, events.MouseMove):
            if not page.point(event, self.widget_under(event)):
                return False
        elif page or router.hidden or not isinstance(event, events.MouseEvent) or not self.take_mouse(event):
            return isinstance(event, events.MouseDown | events.MouseUp)
        await self.follow()
        return True

    def widget_under(self, event: events.MouseEvent) -> Widget | None:
        try:
            return self.get_widget_at(*event.screen_offset)[0]
        except NoWidget:
            return None

    async def follow_pages(self) -> None:
        router = self._router
        self.set_window_title(boss_key.TITLE if router.hidden else self._own_title)
        if self._boss_screen is not None:
            if router.hidden:
                return
            self._boss_screen = None
            await self.pop_screen()
        if self.page_screen is not None and router.pages.top is None:
            self.page_screen = None
            await self.pop_screen()
        elif self.page_screen is None and router.pages.top is not None:
            self.page_screen = PageScreen(router, self.screen_stack[0].query_one(Board).cell)
            await self.push_screen(self.page_screen)
        if self.page_screen is not None:
            self.page_screen.show()
        if router.hidden:
            self._boss_screen = BossScreen()
            await self.push_screen(self._boss_screen)
