"""A room's things in words: a short sentence each, nearest first, and a fuller guide."""

from typing import NamedTuple

from ...engine.grid import HOLE, OPEN, Place
from ...engine.level import ROOM_RULES
from ...engine.pieces import PIECES, piece_named
from ...engine.world.things import Thing, TrapTraits
from ...engine.world.timing import BEAT_MS, ticks
from ...english import capital, counted, listed, with_spaces
from ..snapshot import View
from .cells import about_to_strike, name, title
from .changes import holes_in
from .lines import read_board
from .wording import RoomWording
from .words import SpeechOptions, distance, jumps_left, nearest

OFF_THE_BEAT = (
    "When one trap works or holds up another, or you stay on a trigger, a time here can be a turn out. "
    "A count that has begun is always exact."
)
_MOST_HOLES = 40


class Landmark(NamedTuple):
    """A thing, or one patch of rubble, or of a trigger that lies in several. With no thing, the finish."""

    thing: Thing | None
    cells: tuple[Place, ...]


def _patches(cells: tuple[Place, ...]) -> list[tuple[Place, ...]]:
    patches: list[tuple[Place, ...]] = []
    for cell in cells:
        touching = [patch for patch in patches if any(distance(cell, other) == 1 for other in patch)]
        patches = [patch for patch in patches if patch not in touching]
        patches.append(tuple(sorted([cell, *(other for patch in touching for other in patch)])))
    return patches


def landmarks(view: View) -> list[Landmark]:
    """Nearest first. What has no place yet comes last."""
    found = [Landmark(None, (view.finish,))]
    in_patches = [piece.kind for piece in PIECES.values() if piece.is_told_in_patches]
    for kind in in_patches:
        by_cell = {thing.cells[0]: thing for thing in view.things if thing.kind == kind}
        found += [Landmark(by_cell[patch[0]], patch) for patch in _patches(tuple(by_cell))]
    for thing in (thing for thing in view.things if thing.kind not in in_patches):
        if not thing.links:
            found.append(Landmark(thing, thing.cells))
        elif thing.state != "spent":
            found += [Landmark(thing, patch) for patch in _patches(thing.cells)]
    return sorted(found, key=lambda spot: min((distance(view.ball, cell) for cell in spot.cells), default=10**6))


def describe(view: View, spot: Landmark, speech: SpeechOptions) -> str:
    """Name, place, state and link, such as "Trigger A, R2C5. Fires the dart." """
    thing = spot.thing
    size = counted(len(spot.cells), "cell") if len(spot.cells) > 1 else ""
    place = speech.place(nearest(view.ball, spot.cells)) if spot.cells else ""
    head = f"{capital(', '.join(filter(None, [title(view, thing) if thing else 'finish', size, place])))}."
    return with_spaces(head, _status(view, thing, speech)) if thing else head


def workings(view: View, thing: Thing, speech: SpeechOptions) -> str:
    """For a thing that has just been named."""
    does = thing.traits.words.behaviour if thing.traits else piece_named(thing.kind).behaviour if thing.loose else ""
    return with_spaces(_status(view, thing, speech), f"{capital(does)}." if does else "")


def _status(view: View, thing: Thing, speech: SpeechOptions) -> str:
    if thing.traits:
        return with_spaces(_trap_state(view, thing, thing.traits, speech), _trap_link(view, thing))
    return piece_named(thing.kind).status(thing, RoomWording(view, speech))


def _trap_state(view: View, thing: Thing, traits: TrapTraits, speech: SpeechOptions) -> str:
    due = speech.due(thing.changes_in_ms) if thing.changes_in_ms else ""
    words = traits.words
    heads = f"{words.heads} {speech.way(thing.direction)}" if thing.direction else ""
    lethal = {p: h.ends_in_ms for p, h in view.hazards.items() if h.thing is thing and view.ground.at(p) in OPEN}
    if lethal and thing.state == "armed" and thing.direction:
        return f"Deadly, faces {speech.way(thing.direction)}."
    if lethal and traits.roams:
        onward = thing.changes_in_ms and about_to_strike(thing, thing.changes_in_ms, speech)
        return f"Deadly, {onward or heads}." if heads else "Deadly."
    if lethal:
        lasts, own = max(end or 0 for end in lethal.values()), lethal.keys() & set(thing.cells)
        return ("Deadly" if own else "Firing") + (f" for {speech.due(lasts)}." if lasts else ".")
    if thing.state == "active":
        return f"A hole for {due}." if words.calms == "shuts" else f"{capital(words.strikes)}."
    if thing.state == "warning":
        return f"{capital(about_to_strike(thing, thing.changes_in_ms or 0, speech))}."
    if thing.state == "resting" and due:
        return f"Quiet for {due}."
    if thing.direction:
        return f"Faces {speech.way(thing.direction)}."
    return "Armed." if thing.state == "armed" else "At rest."


def _trap_link(view: View, trap: Thing) -> str:
    switches = view.switches_of(trap)
    if switches and switches[0].state != "spent":
        return f"By {name(switches[0])}."
    return f"Reaches {counted(trap.numbers.range, 'cell')}." if trap.numbers.range else ""


def guide(view: View, speech: SpeechOptions) -> list[str]:
    """Every trap and gate that is still in the room: where it is, what it does and what works it."""
    lines = []
    for thing in view.things:
        if thing.traits:
            lines.append(_trap_guide(view, thing, speech))
        elif line := piece_named(thing.kind).guide(thing, RoomWording(view, speech)):
            lines.append(line)
    numbers = [thing.numbers for thing in view.things]
    traps = [thing for thing in view.things if thing.traits]
    can_interfere = len({trap.kind for trap in traps}) > 1 or any(map(view.switches_of, traps))
    if (
        not speech.live
        and can_interfere
        and any((time or 0) % BEAT_MS for n in numbers for time in (n.warning_ms, n.lasts_ms, n.delay_ms))
    ):
        lines.append(OFF_THE_BEAT)
    return lines + rules_of_pieces(view) or ["There is nothing here but the way to the finish."]


def rules_of_pieces(view: View) -> list[str]:
    """Only as far as this room has what they speak of."""
    kinds = dict.fromkeys(thing.kind for thing in view.things if not thing.traits)
    lines = [rules for kind in kinds if (rules := piece_named(kind).full_rules)]
    if not view.loose:
        return lines
    loose, has_holes = " or ".join(dict.fromkeys(piece.kind for piece in view.loose)), HOLE in view.ground.flat
    switches = dict.fromkeys(f"{thing.kind}s" for thing in view.things if thing.links)
    deeds = [*[f"presses {listed(list(switches))}"] * bool(switches), *["plugs a hole"] * has_holes]
    has_gates = any(thing.state in ("open", "shut") for thing in view.things)
    stoppers = [
        "walls",
        *["shut gates"] * has_gates,
        "the finish",
        "the ball",
        *["other pieces"] * bool(view.loose[1:]),
    ]
    lines.append(
        with_spaces(
            f"A {loose} {listed(deeds)}." if deeds else "",
            f"{capital(listed(stoppers))} stop {'it' if deeds else f'a {loose}'}.",
            "An open hole stops the ball, and does it no harm." if has_holes else "",
        )
    )
    if any(thing.traits for thing in view.things):
        lines.append(f"A {loose} stays still while you wait. To a trap it is a wall.")
    if view.jumps != 0:
        lines.append(f"A jump moves no {loose}, and can clear one.")
    return lines


def _trap_guide(view: View, trap: Thing, speech: SpeechOptions) -> str:
    switches = [switch for switch in view.switches_of(trap) if switch.state != "spent"]
    at = speech.places(place for switch in switches for place in switch.cells)
    warning, lasts, delay, reach, phases, _ = trap.numbers
    strikes = [phase + ticks(warning) for phase in phases]
    return with_spaces(
        _introduced(view, trap),
        f"At {speech.places(trap.cells)}." if trap.cells else "",
        f"It faces {speech.way(trap.direction)}." if trap.direction else "",
        _patrol(trap, speech),
        f"It reaches {counted(reach, 'cell')}." if reach else "",
        f"It warns {speech.span(warning or 0, phases)} ahead.",
        f"After it strikes, keep off for {speech.span(lasts, strikes)}." if lasts and not speech.live else "",
        f"A strike lasts {speech.span(lasts)}." if lasts and speech.live else "",
        f"It is {speech.span(delay)} behind." if delay else "",
        f"{capital(name(switches[0]))} at {at}." if switches else "",
    )


def _introduced(view: View, trap: Thing) -> str:
    """Only the first of a kind comes with what it does."""
    assert trap.traits is not None
    is_the_first = trap is next(thing for thing in view.things if thing.kind == trap.kind)
    return capital(title(view, trap)) + (f": {trap.traits.words.behaviour}." if is_the_first else ".")


def _patrol(trap: Thing, speech: SpeechOptions) -> str:
    if not (step_ms := trap.numbers.step_ms):
        return ""
    every = f"{step_ms} ms" if speech.live else counted(step_ms // BEAT_MS, "turn").removeprefix("1 ")
    every = f"{step_ms / BEAT_MS:g} turns" if step_ms % BEAT_MS and not speech.live else every
    return f"It moves a cell every {every}, over {speech.places(trap.reach)}." if trap.reach else ""


def list_of_things(view: View, speech: SpeechOptions) -> str:
    lines = [describe(view, spot, speech) for spot in landmarks(view)]
    if view.game == ROOM_RULES and HOLE in view.ground.flat:
        holes = sorted(holes_in(view))
        nearest_holes = sorted(holes, key=lambda hole: distance(view.ball, hole))[:_MOST_HOLES]
        more = f", and {len(holes) - _MOST_HOLES} further off" if len(holes) > _MOST_HOLES else ""
        lines.append(f"{'Holes' if holes[1:] else 'Hole'}, {speech.places(nearest_holes)}{more}.")
    return "\n".join(lines)


def whole_room(view: View, speech: SpeechOptions) -> str:
    """All that it takes to plan: the rows, and then how its gates, traps and pieces work, with no place said twice."""
    gates = [thing for thing in view.things if thing.state in ("open", "shut")]
    traps = [thing for thing in view.things if thing.traits]
    lines = [
        *read_board(view, speech),
        *(f"{capital(name(gate))}: {_status(view, gate, speech)}" for gate in gates),
        *dict.fromkeys(_trap_in_brief(view, trap, speech) for trap in traps),
        pieces_in_brief(view),
        f"{capital(jumps_left(view.jumps))}." if view.jumps else "",
    ]
    return "\n".join(filter(None, lines))


def _trap_in_brief(view: View, trap: Thing, speech: SpeechOptions) -> str:
    facts = [
        *(f"by {name(switch)}" for switch in view.switches_of(trap)[:1] if switch.state != "spent"),
        *([f"faces {speech.way(trap.direction)}"] if trap.direction else []),
        *([f"reaches {counted(trap.numbers.range, 'cell')}"] if trap.numbers.range else []),
        f"warns {speech.span(trap.numbers.warning_ms or 0, trap.numbers.phases)} ahead",
    ]
    return with_spaces(_introduced(view, trap), f"{capital(', '.join(facts))}.", _patrol(trap, speech))


def pieces_in_brief(view: View) -> str:
    """The rule of each kind of piece that a tilt moves or that limits a move, for a room with no intro."""
    kinds = dict.fromkeys(thing.kind for thing in view.things if thing.loose or thing.direction)
    return with_spaces(*(f"A {kind} {PIECES[kind].behaviour}." for kind in kinds if kind in PIECES))
