"""Several moves for one command. A journey gives one input at a time, each of which counts as usual."""

from collections.abc import Sequence

from ...engine.grid import HOLE, Place, beside
from ...engine.inputs import JUMPS, STEPS, Input
from ...view.events import Event, EventKind
from ...view.snapshot import View
from ...view.speech.events import news
from ...view.speech.words import SpeechOptions, distance

LONGEST_WAIT = 30  # turns
_NEAR = 2  # cells
_STOPS = (EventKind.PRESSED, EventKind.BLOCKED, EventKind.FINISHED, EventKind.DIED)


class Journey:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.inputs = 0
        self.interruption: Event | None = None
        self._warnings: list[Event] = []  # since the last input

    def next(self, view: View) -> Input | None:
        """None once it is over. It stops at a new warning nearby, a switch or a lost piece, and never enters danger."""
        near = (e for e in self._warnings if any(distance(view.ball, place) <= _NEAR for place in e.cells))
        self.interruption, self._warnings = self.interruption or next(near, None), []
        key = None if self.interruption else self._wanted(view)
        return key if key and key in view.landings() and view.is_safe_choice(key) else None

    def note(self, events: list[Event]) -> None:
        self.events += events
        self._warnings += [event for event in events if event.kind is EventKind.WARNED]
        stops = (e for e in events if e.kind in _STOPS or (e.kind is EventKind.GONE and e.thing and e.thing.loose))
        self.interruption = self.interruption or next(stops, None)

    def _wanted(self, view: View) -> Input | None:
        raise NotImplementedError


class RouteJourney(Journey):
    def __init__(self, route: Sequence[Input]) -> None:
        super().__init__()
        self.route = route

    def _wanted(self, view: View) -> Input | None:
        return self.route[self.inputs] if self.inputs < len(self.route) else None


class CorridorJourney(Journey):
    """One step, and then on round every bend until there is a choice to make."""

    def __init__(self, first: Input) -> None:
        super().__init__()
        self._first = first
        self._been: set[Place] = set()

    def _wanted(self, view: View) -> Input | None:
        steps = {key: place for key, place in view.landings().items() if key in STEPS}
        onward = [key for key, place in steps.items() if place not in self._been]
        self._been.add(view.ball)
        if not self.inputs:
            return self._first
        leaps = any(key in JUMPS and view.ground.at(beside(view.ball, key)) == HOLE for key in view.landings())
        return onward[0] if len(steps) == 2 and len(onward) == 1 and not leaps else None


class WaitUntilChange(Journey):
    """Waiting, until there is something to tell or the danger within a jump is no longer the same."""

    def __init__(self, view: View) -> None:
        super().__init__()
        self._threatened = self._unsafe(view)

    @staticmethod
    def _unsafe(view: View) -> object:
        return {(key, place in view.hazards) for key, place in view.landings().items() if not view.is_safe(place)}

    def next(self, view: View) -> Input | None:
        # A gate's count is a change at every turn, so one press too many does not spend its time.
        counting = any(thing.state == "open" and thing.changes_in_ms for thing in view.things)
        told = self.inputs and (counting or news(view, self.events, SpeechOptions()))
        same = self._unsafe(view) == self._threatened and not told
        return Input.WAIT if same and view.is_safe_choice(Input.WAIT) and self.inputs < LONGEST_WAIT else None
