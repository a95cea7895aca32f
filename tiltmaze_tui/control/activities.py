"""The game, the editor above it, and test play above that. A front end shows the one on top."""

from typing import TYPE_CHECKING, TypeAlias

from ..english import capital, with_spaces
from ..game.context import Capabilities
from ..game.settings import Settings
from ..storage.text import InputError
from .controller import Controller
from .narration.announcement import Announcement

if TYPE_CHECKING:
    from .editing.editor_controller import EditorController

Activity: TypeAlias = "Controller | EditorController"


class Activities:
    def __init__(self, first: Activity, settings: Settings, capabilities: Capabilities) -> None:
        self.stack, self.settings, self.capabilities = [first], settings, capabilities

    @property
    def top(self) -> Activity:
        return self.stack[-1]

    @property
    def is_over(self) -> bool:
        return self.stack[0].is_over

    @property
    def is_about_to_change(self) -> bool:
        top = self.top
        return top.is_over or bool(top.to_edit if isinstance(top, Controller) else top.to_try)

    def follow(self) -> None:
        """Open what the top one has asked for, or go back from it if it is over."""
        if self.is_over or not self.is_about_to_change:
            return
        from .editing import switching  # and with it the whole editor

        top = self.top
        try:
            if top.is_over:
                self._come_back(self._close_the_top())
            elif isinstance(top, Controller):
                asked, top.to_edit = top.to_edit, None
                assert asked is not None
                self.stack.append(switching.editor_for(asked, self.capabilities))
            else:
                route, top.to_try = top.to_try, None
                assert route is not None
                self.stack.append(switching.test_play(top, route, self.settings, self.capabilities))
        except InputError as error:
            self._come_back(capital(f"{error}."))

    def close(self) -> str:
        """All but a game at the bottom. Gives what became of any unsaved work."""
        fates = []
        while self.stack[1:]:
            fates.append(self._close_the_top())
        return with_spaces(*fates, "" if isinstance(self.top, Controller) else self.top.close())

    def _close_the_top(self) -> str:
        top = self.stack.pop()
        if not isinstance(top, Controller):
            return with_spaces(top.said if top.is_over else "", top.close())
        top.game.close()
        return ""

    def _come_back(self, remark: str) -> None:
        top = self.top
        if isinstance(top, Controller):
            top.pages.rebuild()
            top.pages.remark = remark
            top.say(Announcement(""))
        else:
            top.come_back(remark)
