"""The least that a Textual app can cost: one Static, changed by each key."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class Floor(App[None]):
    presses = 0

    def compose(self) -> ComposeResult:
        yield Static("Presses 0")

    def on_key(self) -> None:
        self.presses += 1
        self.query_one(Static).update(f"Presses {self.presses}")


if __name__ == "__main__":
    Floor().run()
