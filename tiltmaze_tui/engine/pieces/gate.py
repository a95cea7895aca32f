"""The gate, which opens when all its plates are down. It never kills, so it waits for its cells to clear."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType

from ...english import capital, short_place, where
from ..grid import FLOOR, Grid, Place
from ..placements import Placement, Trap, placement
from ..world.device import Device, soonest
from ..world.state import SHUT_GATE, MutableWorld, World
from ..world.things import PixelArt, Thing, ThingNumbers
from ..world.timing import TICK_MS, ticks
from .piece import LegendText, Piece, PieceKey, PieceLetters, Wording
from .plate import Plate, is_down

_BARS = PixelArt(
    """
    llllllll  llllll  llll
    bbbbbbbb  b.bb.b  b.b.
    b..bb..b  b.bb.b  b.b.
    b..bb..b  b.bb.b  b.b.
    b..bb..b  b.bb.b
    b..bb..b  d.dd.d
    b..bb..b
    d..dd..d
    """,
)
_SHUTTER = PixelArt(
    """
    llllllll  llllll  llll
    ........  ......  ....
    bbbbbbbb  bbbbbb  bbbb
    ........  bbbbbb  .bb.
    bbbbbbbb  ......
    bbbbbbbb  dddddd
    ........
    dddddddd
    """,
)
_HOURGLASS = PixelArt(
    """
    llllllll  llllll  llll
    .bbbbbb.  .bbbb.  .bb.
    ..bbbb..  ..bb..  .bb.
    ...bb...  ..bb..  bbbb
    ...bb...  .bbbb.
    ..bbbb..  dddddd
    .bbbbbb.
    dddddddd
    """,
)
_RAISED = PixelArt(
    """
    llllllll  llllll  llll
    d..dd..d  d.dd.d  d..d
    ........  ......  ....
    ........  ......  ....
    ........  ......
    ........  ......
    ........
    ........
    """,
)


_STAY_OPEN, _HELD = "ABCD", "HJKL"  # in a map, where the same small letter is a plate


class Gate(Piece):
    """With no `open_ms` it stays open. Otherwise it shuts that long after a plate is let go."""

    kind = "gate"
    behaviour = "opens when all its plates are pressed"
    faces = ("GATE", "|")
    file_key = "gate"
    keys = (PieceKey("plates", "switches"), PieceKey("open_ms", "milliseconds", required=False))
    map_letters = _STAY_OPEN + _HELD + (_STAY_OPEN + _HELD).lower()
    pack_format = 1
    clash_in_a_file = "{place} has both a gate and a trap"
    clash_in_the_editor = "a gate cannot stand on a trap"
    ground_letter = SHUT_GATE
    brush_key = "|"
    variants = MappingProxyType({"held": {"open_ms": 0}})
    switch_kind = Plate.kind
    in_the_overview = False
    sample = "|a|"
    full_rules = (
        "A gate opens when all its plates are down at once. It opens or shuts after everything has moved, "
        "and never shuts on something that is in it."
    )

    def forbidden_places(self, traps: Sequence[Trap], blocked: set[Place]) -> set[Place]:
        return {place for trap in traps for place in trap.at}

    def device(self, index: int, number: int, placed: Placement, grid: Grid) -> Device:
        return GateDevice(index, number, placed, grid)

    def without_each(self, placements: Sequence[Placement]) -> Iterator[tuple[str, list[Placement]]]:
        """Each plate in turn. A gate goes with its last plate."""
        for plate in dict.fromkeys(plate for gate in placements for plate in gate.option("plates")):
            gates = [
                gate.with_options(plates=tuple(p for p in gate.option("plates") if p != plate)) for gate in placements
            ]
            yield f"the plate at {short_place(plate)}", [gate for gate in gates if gate.option("plates")]

    def from_map(self, places: Mapping[str, tuple[Place, ...]]) -> Iterator[Placement]:
        for letter in _STAY_OPEN + _HELD:
            at, plates = places[letter], places[letter.lower()]
            if at and plates:
                yield placement(self.kind, at, plates=plates, open_ms=0 if letter in _HELD else None)
            elif at:
                raise ValueError(f"the gate {letter} at {where(at[0])} has no plate {letter.lower()}")
            elif plates:
                raise ValueError(f"the plate {letter.lower()} at {where(plates[0])} has no gate {letter}")

    def on_map(self, placements: Sequence[Placement], before: Mapping[Place, str]) -> dict[Place, str]:
        """Gates are numbered by their letters, so each needs a later letter than the one before it."""
        found, unused = dict[Place, str](), _STAY_OPEN + _HELD
        own = sorted({letter.upper() for letter in before.values() if letter.upper() in unused})
        for index, gate in enumerate(placements):
            plates = gate.option("plates")
            of_its_sort = {None: _STAY_OPEN, 0: _HELD}.get(gate.option("open_ms"), "")
            fitting = [letter for letter in unused if letter in of_its_sort]
            if not fitting or any(place in found for place in (*gate.at, *plates)):
                break
            had = [before.get(place, "").upper() for place in (*gate.at, *plates)]
            had = [own[index], *had] if len(own) == len(placements) else had  # the whole room may have moved
            letter = next((letter for letter in had if letter in fitting), fitting[0])
            found |= dict.fromkeys(gate.at, letter) | dict.fromkeys(plates, letter.lower())
            unused = unused.partition(letter)[2]
        return found

    def status(self, thing: Thing, wording: Wording) -> str:
        if thing.state == "open":
            if thing.changes_in_ms:
                return f"Shuts in {wording.due(thing.changes_in_ms)}."
            return "Open for good." if thing.numbers.lasts_ms is None else "Open while held."
        plates, lasts = wording.switches_of(thing), thing.numbers.lasts_ms
        needs = f"Shut. Needs {wording.name(plates[0]) if len(plates) == 1 else f'{len(plates)} plates'}."
        if lasts is None:
            return f"{needs} Then stays open."
        return f"{needs} Shuts after {wording.span(lasts)}." if lasts else f"{needs} Must be held."

    def guide(self, thing: Thing, wording: Wording) -> str:
        plates, lasts = wording.switches_of(thing), thing.numbers.lasts_ms
        if len(plates) == 1:
            pressed = f"{wording.name(plates[0])} is pressed"
        else:
            pressed = f"{'both' if len(plates) == 2 else f'all {len(plates)}'} plates are pressed at once"
        at = wording.places(place for plate in plates for place in plate.cells)
        shuts = f"in {wording.span(lasts)}" if lasts else "at once, unless something is in it"
        stays = "It stays open." if lasts is None else f"Once let go, it shuts {shuts}."
        return f"{capital(self.name(thing))} at {wording.places(thing.cells)}: opens when {pressed}, at {at}. {stays}"

    def letters(self, thing: Thing) -> PieceLetters:
        lasts = thing.numbers.lasts_ms
        if thing.state == "open":
            return PieceLetters(("OPEN", "'"), ends="''" if lasts is None else "``")
        if lasts is None:
            return PieceLetters(self.faces, "device", ends="||")
        return PieceLetters(("TIMED", "TIME", "{") if lasts else ("HOLD", "{"), "device", ends="{}")

    def pixels(self, thing: Thing) -> PixelArt:
        lasts = thing.numbers.lasts_ms
        if thing.state == "open":
            return _RAISED
        return _BARS if lasts is None else _HOURGLASS if lasts else _SHUTTER

    def legend(self, thing: Thing, wording: Wording) -> Iterator[LegendText]:
        lasts, shut = thing.numbers.lasts_ms, thing.state == "shut"
        sample = "" if shut else (thing.label or "").join(self.letters(thing).ends)
        if lasts is None:
            yield LegendText("opens for good" if shut else "open for good", "gate: once open, it stays so", sample)
        elif lasts:
            meaning = "timed gate: shuts again when its count runs out"
            yield LegendText("open for a time" if shut else "counts until it shuts", meaning, sample)
        else:
            meaning = "held gate: open only while its plates are down, or something is in it"
            yield LegendText("open while held", meaning, sample)


class GateDevice(Device):
    switch_kind = Plate.kind

    def __init__(self, index: int, number: int, placed: Placement, grid: Grid) -> None:
        super().__init__(index, f"{Gate.kind}-{number}", grid, placed.at, placed.option("plates"))
        self.open_ms: int | None = placed.option("open_ms")

    def report(self, world: World) -> Thing:
        due = soonest(world.timers_of(self.index))
        return Thing(
            self.id,
            Gate.kind,
            self.places(self.at),
            "shut" if world.memos[self.index] is None else "open",
            changes_in_ms=due and due * TICK_MS,
            numbers=ThingNumbers(lasts_ms=self.open_ms),
        )

    def watched(self) -> Iterable[int]:
        return self.at + self.switches

    def watching(self, world: World) -> Iterable[int]:
        if self.open_ms is not None:
            return self.watched()
        return self.switches if world.memos[self.index] is None else ()

    def begin(self, world: MutableWorld) -> None:
        self._swing(world, SHUT_GATE, None)

    def sense(self, world: MutableWorld) -> None:
        state = world.memos[self.index]
        if state is not None and self.open_ms is None:
            return
        if all(is_down(world, plate, self.index) for plate in self.switches):
            world.cancel(self.index)
            self._swing(world, FLOOR, "held")
        elif state is not None:
            if state == "held":
                world.memos[self.index] = "closing"
                self.sleep(world, ticks(self.open_ms))
            if not world.busy(self.index) and not world.pressed(self.at, self.index):
                self._swing(world, SHUT_GATE, None)

    def _swing(self, world: MutableWorld, letter: str, state: str | None) -> None:
        world.memos[self.index] = state
        for cell in self.at:
            if world.ground[cell] in (FLOOR, SHUT_GATE):
                self.lay(world, cell, letter)
