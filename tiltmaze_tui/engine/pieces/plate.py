"""The plate, which works a gate while something weighs it down."""

from collections.abc import Iterator, Sequence

from ..world.device import Device
from ..world.state import RUBBLE, MutableWorld, World
from ..world.things import PixelArt, Thing, ThingState
from .piece import LegendText, PieceLetters, Switch, Wording

_UP = PixelArt(
    """
    bbbbbbbb  bbbbbb  bbbb
    b......b  b....b  b..b
    b......b  b....b  b..b
    b......b  b....b  bbbb
    b......b  b....b
    b......b  bbbbbb
    b......b
    bbbbbbbb
    """,
)
_DOWN = PixelArt(
    """
    llllllll  llllll  llll
    lbbbbbbl  lbbbbl  lbbl
    lbbbbbbl  lbbbbl  lbbl
    lbbbbbbl  lbbbbl  llll
    lbbbbbbl  lbbbbl
    lbbbbbbl  llllll
    lbbbbbbl
    llllllll
    """,
)


def is_down(world: MutableWorld, plate: int, device: int) -> bool:
    return world.ground[plate] == RUBBLE or world.pressed((plate,), device)


class Plate(Switch):
    kind = "plate"
    behaviour = "is held down by the ball, a marble, a hazard or rubble"
    faces = ("PLATE", "PLT", "_")
    brush_key = "_"
    in_the_overview = False
    sample = "_a_"

    def switch_things(
        self, blank: Thing, worked: Sequence[Device], world: World, ball: int, begun: bool
    ) -> Iterator[Thing]:
        gate, weights = worked[0], MutableWorld(world, ball)
        for number, cell in enumerate(gate.switches, 1):
            state: ThingState = "down" if is_down(weights, cell, gate.index) else "up"
            plate = blank._replace(id=f"{self.kind}-{blank.label}{number}", cells=gate.places([cell]), state=state)
            yield plate._replace(number=number) if len(gate.switches) > 1 else plate

    def status(self, thing: Thing, wording: Wording) -> str:
        gate = wording.worked_by(thing)[0]
        plates = len(wording.switches_of(gate))
        link = f"Opens {wording.name(gate)}." if plates == 1 else f"One of {plates} for {wording.name(gate)}."
        return f"Pressed. {link}" if thing.state == "down" else link

    def letters(self, thing: Thing) -> PieceLetters:
        return PieceLetters(self.faces, ends="__")

    def pixels(self, thing: Thing) -> PixelArt:
        return _DOWN if thing.state == "down" else _UP

    def legend(self, thing: Thing, wording: Wording) -> Iterator[LegendText]:
        sample = f"_{thing.label}_"
        for gate in wording.worked_by(thing):
            plates, name = len(wording.switches_of(gate)), f"{gate.kind} {gate.label}"
            if plates == 1:
                yield LegendText(f"opens {name}", f"plate: opens {name}", sample)
            else:
                gist = f"{plates} at once: {name}"
                yield LegendText(gist, f"plates: all {plates} at once open {name}", sample)
