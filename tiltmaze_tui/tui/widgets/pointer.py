"""The messages by which the board and the legend say what the mouse is on."""

from dataclasses import dataclass

from textual.message import Message

from ...engine.grid import Place

Target = Place | str  # a cell, or a thing's id


@dataclass
class TargetPointedAt(Message):
    target: Target | None
    button: int  # that is held down, or 0


@dataclass
class TargetPressed(Message):
    target: Target
    button: int
