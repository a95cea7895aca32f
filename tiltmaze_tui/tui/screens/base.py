"""What all our screens share."""

from ..compat.overrides import BareScreen


class BaseScreen(BareScreen, inherit_css=False, inherit_bindings=False):
    def on_mount(self) -> None:
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self.show(), immediate=True)

    def show(self) -> None:
        """Bring the widgets into line with the model."""
        raise NotImplementedError
