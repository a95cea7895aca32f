"""What a piece is given to make its sentences with."""

from collections.abc import Iterable

from ...engine.grid import Place
from ...engine.world.things import Thing
from ..snapshot import View
from .cells import name, title
from .words import SpeechOptions


class RoomWording:
    def __init__(self, view: View, speech: SpeechOptions) -> None:
        self._view, self._speech = view, speech

    def name(self, thing: Thing) -> str:
        return name(thing)

    def title(self, thing: Thing) -> str:
        return title(self._view, thing)

    def way(self, direction: str) -> str:
        return self._speech.way(direction)

    def places(self, places: Iterable[Place]) -> str:
        return self._speech.places(places)

    def due(self, milliseconds: int) -> str:
        return self._speech.due(milliseconds)

    def span(self, milliseconds: int) -> str:
        return self._speech.span(milliseconds)

    def things_at(self, place: Place) -> list[Thing]:
        return self._view.things_at(place)

    def switches_of(self, thing: Thing) -> list[Thing]:
        return self._view.switches_of(thing)

    def worked_by(self, switch: Thing) -> list[Thing]:
        return self._view.worked_by(switch)
