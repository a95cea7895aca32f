"""An app with pages over its main screen."""

from textual import events
from textual.errors import NoWidget
from textual.widget import Widget

from ..play.pages import Pages
from ..play.settings import Settings
from .screens.page import PageScreen
from .terminal_app import TerminalApp

_WHEEL_LINES = 3


class PagedApp(TerminalApp):
    def __init__(self, settings: Settings, pages: Pages) -> None:
        super().__init__(settings)
        self.pages = pages
        self.page_screen: PageScreen | None = None

    def take_key(self, event: events.Key, page: PageScreen | None) -> None:
        raise NotImplementedError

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
        if isinstance(event, events.Key | events.Paste):
            if not (page and page.take_text(event)) and isinstance(event, events.Key):
                self.take_key(event, page)
        elif page and isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            page.scroll_by(_WHEEL_LINES if isinstance(event, events.MouseScrollDown) else -_WHEEL_LINES)
        elif page and isinstance(event, events.MouseDown) and event.button == 1:
            page.take_click(event, self.widget_under(event))
        elif page or not isinstance(event, events.MouseEvent) or not self.take_mouse(event):
            return isinstance(event, events.MouseDown | events.MouseUp)
        await self.follow()
        return True

    def widget_under(self, event: events.MouseEvent) -> Widget | None:
        try:
            return self.get_widget_at(*event.screen_offset)[0]
        except NoWidget:
            return None

    async def follow_pages(self) -> None:
        if self.page_screen is not None and self.pages.top is None:
            self.page_screen = None
            await self.pop_screen()
        elif self.page_screen is None and self.pages.top is not None:
            self.page_screen = PageScreen(self.pages)
            await self.push_screen(self.page_screen)
        if self.page_screen is not None:
            self.page_screen.show()
