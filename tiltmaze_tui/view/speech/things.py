"""A room's things in words: a short sentence each, nearest first, and a fuller guide."""

from typing import NamedTuple

from ...engine.grid import OPEN, Place
from ...engine.traps.things import GATE, HEAP, MARBLE, PLATE, TRIGGER, Thing
from ...engine.traps.timing import BEAT_MS, ticks
from ..frame import View
from .cells import name, title
from .words import Manner, capital, counted, distance, listed, nearest, sentence, spans

MARBLE_RULES = (
    "Marbles roll one cell with every tilt, also when the ball is stopped, but not for a wait or a jump. "
    "Walls, shut gates, the finish, the ball and each other stop them. They press plates and triggers, and plug "
    "holes, which only stop the ball. To a trap, a marble is a wall."
)
OFF_THE_BEAT = (
    "When one trap works or holds up another, or you stay on a trigger, a time here can be a turn out. "
    "A count that has begun is always exact."
)


class Spot(NamedTuple):
    """A thing, or one patch of a trigger that lies in several. With no thing, the finish."""

    thing: Thing | None
    cells: tuple[Place, ...]


def _patches(cells: tuple[Place, ...]) -> list[tuple[Place, ...]]:
    patches: list[tuple[Place, ...]] = []
    for cell in cells:
        touching = [patch for patch in patches if any(distance(cell, other) == 1 for other in patch)]
        patches = [patch for patch in patches if patch not in touching]
        patches.append(tuple(sorted([cell, *(other for patch in touching for other in patch)])))
    return patches


def spots(view: View) -> list[Spot]:
    """Nearest first. What has no place yet comes last."""
    found = [Spot(None, (view.finish,))]
    for thing in view.things:
        if thing.kind != TRIGGER:
            found.append(Spot(thing, thing.cells))
        elif thing.state != "spent":
            found += [Spot(thing, patch) for patch in _patches(thing.cells)]
    return sorted(found, key=lambda spot: min((distance(view.ball, cell) for cell in spot.cells), default=10**6))


def describe(view: View, spot: Spot, manner: Manner) -> str:
    """Name, place from the ball, state and link, such as "Trigger a, up 2, right 3. Fires the dart." """
    thing = spot.thing
    size = counted(len(spot.cells), "cell") * (len(spot.cells) > 1)
    place = manner.offset(view.ball, nearest(view.ball, spot.cells)) if spot.cells else ""
    head = f"{capital(', '.join(filter(None, [title(view, thing) if thing else 'finish', size, place])))}."
    return sentence(head, _state(view, thing, manner), _link(view, thing, manner)) if thing else head


def workings(view: View, thing: Thing, manner: Manner) -> str:
    """For a thing that has just been named."""
    does = f"{capital(thing.traits.words.behaviour)}." if thing.traits else ""
    does = "Rolls with every tilt." if thing.kind == MARBLE else does
    return sentence(_state(view, thing, manner), _link(view, thing, manner), does)


def _state(view: View, thing: Thing, manner: Manner) -> str:
    due = manner.due(thing.changes_in_ms) if thing.changes_in_ms else ""
    if thing.kind == GATE:
        return "Shut." if thing.state == "shut" else f"Shuts in {due}." if due else "Open."
    if thing.kind == MARBLE:
        under = [name(other) for other in view.things_at(thing.cells[0]) if other is not thing]
        return f"On {under[0]}." if under else ""
    if thing.traits is None:
        return "Pressed." * (thing.state in ("down", "pressed"))
    words = thing.traits.words
    heads = f"{words.heads} {manner.way(thing.direction)}" if thing.direction else ""
    lethal = {p: h.ends_in_ms for p, h in view.hazards.items() if h.thing is thing and view.ground.at(p) in OPEN}
    if lethal and thing.state == "armed" and thing.direction:
        return f"Deadly, faces {manner.way(thing.direction)}."
    if lethal and thing.traits.roams:
        return f"Deadly, {heads}." if heads else "Deadly."
    if lethal:
        lasts, own = max(end or 0 for end in lethal.values()), lethal.keys() & set(thing.cells)
        return ("Deadly" if own else "Firing") + (f" for {manner.due(lasts)}." if lasts else ".")
    if thing.state == "active":
        return f"A hole for {due}." if words.calms == "shuts" else f"{capital(words.strikes)}."
    if thing.state == "warning":
        return f"In {due}, {heads or words.strikes}."
    if thing.state == "resting" and due:
        return f"Quiet for {due}."
    return (
        f"Faces {manner.way(thing.direction)}."
        if thing.direction
        else "Armed."
        if thing.state == "armed"
        else "At rest."
    )


def _the(view: View, trap: Thing) -> str:
    return f"the {trap.kind}" if title(view, trap) == trap.kind else title(view, trap)


def _link(view: View, thing: Thing, manner: Manner) -> str:
    worked, switches = view.worked_by(thing), view.switches_of(thing)
    if thing.kind == TRIGGER and thing.state != "spent":
        acts = list(dict.fromkeys(f"{t.traits.words.set_off} {_the(view, t)}" for t in worked if t.traits))
        return f"{capital(listed(acts))}." if len(acts) < 3 else f"Sets off {len(worked)} traps."
    if thing.kind == PLATE:
        plates = len(view.switches_of(worked[0]))
        return f"Opens {name(worked[0])}." if plates == 1 else f"One of {plates} for {name(worked[0])}."
    if thing.kind == GATE and thing.state == "shut":
        plates_text = name(switches[0]) if len(switches) == 1 else f"{len(switches)} plates"
        lasts = thing.figures.lasts_ms
        return f"Needs {plates_text}." + (
            "" if lasts is None else f" Shuts after {manner.span(lasts)}." if lasts else " Must be held."
        )
    if thing.traits and switches and switches[0].state != "spent":
        return f"By {name(switches[0])}."
    if thing.traits and thing.figures.range:
        return f"Reaches {counted(thing.figures.range, 'cell')}."
    return "Blocks the way." * (thing.kind == HEAP)


def guide(view: View, manner: Manner) -> list[str]:
    """Every trap and gate that is still in the room: where it is, what it does and what works it."""
    lines, by_turns = [], not manner.live
    for thing in view.things:
        switches = [switch for switch in view.switches_of(thing) if switch.state != "spent"]
        at = spans(place for switch in switches for place in switch.cells)
        warning, lasts, delay, reach, phases = thing.figures
        strikes = [phase + ticks(warning) for phase in phases]
        if traits := thing.traits:
            lines.append(
                sentence(
                    f"{capital(title(view, thing))}: {traits.words.behaviour}.",
                    f"At {spans(thing.cells)}." if thing.cells else "",
                    f"It faces {manner.way(thing.direction)}." if thing.direction else "",
                    f"It reaches {counted(reach, 'cell')}." if reach else "",
                    f"It warns {manner.span(warning or 0, phases)} ahead.",
                    f"After it strikes, keep off for {manner.span(lasts, strikes)}." if lasts and by_turns else "",
                    f"A strike lasts {manner.span(lasts)}." if lasts and manner.live else "",
                    f"It is {manner.span(delay)} behind." if delay else "",
                    f"{capital(name(switches[0]))} at {at}." if switches else "",
                )
            )
        elif switches:
            plates = (
                f"{name(switches[0])} is pressed"
                if len(switches) == 1
                else f"{'both' if len(switches) == 2 else f'all {len(switches)}'} plates are pressed at once"
            )
            shuts = f"in {manner.span(lasts)}" if lasts else "at once, unless something is in it"
            stays = "It stays open." if lasts is None else f"Once let go, it shuts {shuts}."
            lines.append(f"{capital(name(thing))} at {spans(thing.cells)}: opens when {plates}, at {at}. {stays}")
    if by_turns and any((time or 0) % BEAT_MS for thing in view.things for time in thing.figures[:3]):
        lines.append(OFF_THE_BEAT)
    if view.marbles:
        lines.append(MARBLE_RULES)
    return lines or ["There are no traps here."]
