"""What a room's `uses` can say of its loose pieces, such as "bubble-stops-puck" or "marble-plugs"."""

from collections.abc import Iterator
from functools import partial

from ..engine.grid import EDGE, FINISH, HOLE, WALL
from ..engine.inputs import BY_WORD, STEPS, Route
from ..engine.pieces import PIECES
from ..engine.pieces.loose import LoosePiece
from ..engine.rooms.ball import Ball
from ..engine.rooms.room import Room
from ..engine.rooms.simulation import RoomState, play_turn, start
from ..engine.world.state import SHUT_GATE, loose_cells
from ..english import capital, with_spaces
from ..view.ways import BALL
from .room_search import PlayedBeat, RoomSearch

# Each as the words of a hint.
VERBS = {
    "plugs": "plug a hole",
    "presses": "press a plate",
    "props": "hold a gate open from inside it",
    "passes": "go through a gate",
    "bridges": "cross a hole that has been plugged",
    "rides": "go onto a ramp",
}
_OBJECTS = {
    "plugs": "a hole",
    "presses": "a plate",
    "props": "a gate",
    "passes": "a gate",
    "bridges": "a plugged hole",
    "rides": "a ramp",
}
# The rule that makes a trick work, by its verb or by what does the stopping.
_RULES = {
    "plugs": "A piece that rolls into a hole fills it.",
    "bridges": "A hole that a piece has filled is floor.",
    "props": "A gate cannot shut on what is in it.",
    "presses": "A piece presses a plate as you do.",
    "rides": "What is on a ramp ignores the other three tilts.",
    "finish": "No piece can enter the finish.",
    "gate": "A shut gate is a wall.",
    "hole": "An open hole stops the ball as a wall does.",
    "ramp": "From the side or the front, a ramp is a wall.",
}
_ONE_TO_A_CELL = "Two things cannot share a cell."
_GROUND_STOPS = {SHUT_GATE: "gate", FINISH: "finish", HOLE: "hole"}


def trick_names(room: Room) -> list[str]:
    if not (room.loose or room.grid.no_entry):
        return []
    movers = [BALL, *room.loose_letters]
    stoppers = [*movers, *_GROUND_STOPS.values(), "ramp"]
    stops = [f"{stopper}-stops-{mover}" for stopper in stoppers for mover in movers]
    return stops + [f"{mover}-{verb}" for mover in movers for verb in VERBS]


def in_words(trick: str) -> str:
    """The rule at work, and then the trick. Empty for a name that is no trick."""
    first, *rest = trick.split("-")

    def named(kind: str) -> str:
        return f"the {kind}" if kind in (BALL, "finish") else f"a {kind}"

    if len(rest) == 2 and rest[0] == "stops":
        stopped = "the other" if rest[1] == first else named(rest[1])
        return f"{_RULES.get(first, _ONE_TO_A_CELL)} {capital(named(first))} must stop {stopped}."
    if len(rest) == 1 and rest[0] in VERBS:
        return with_spaces(_RULES.get(rest[0], ""), f"{capital(named(first))} must {VERBS[rest[0]]}.")
    return ""


def in_brief(trick: str) -> str:
    """Such as "marble plugs a hole"."""
    first, verb, *stopped = trick.split("-")
    return with_spaces(first, verb, *stopped, _OBJECTS.get(verb, ""))


def plays_trick(room: Room, trick: str, beat: PlayedBeat) -> bool:
    return beat.key in STEPS and trick in _tricks(room, beat)


def _tricks(room: Room, beat: PlayedBeat) -> Iterator[str]:
    tilted, grid = room.act(beat.before, Ball(beat.origin), beat.key), room.grid
    kinds = {letter: kind for kind, letter in room.loose_letters.items()}
    paths = {cell: (tilted.rolled or {}).get(cell, cell) for cell in loose_cells(beat.before.ground)}
    for origin, cell in (paths | {beat.origin: beat.ball}).items():
        kind = kinds.get(beat.before.ground[origin], BALL)
        if origin in tilted.sunk:
            yield f"{kind}-plugs"
            continue
        piece = PIECES.get(kind)
        heading = piece.heading(beat.key.word) if isinstance(piece, LoosePiece) else beat.key.word
        if heading is None:
            continue
        offset = grid.offset(BY_WORD[heading])
        yield from (
            f"{kind}-{verb}" for verb in _verbs(room, beat, range(origin + offset, cell + offset, offset), cell)
        )
        if cell == origin or (isinstance(piece, LoosePiece) and piece.slides):
            letter = tilted.world.ground[cell + offset]
            stopper = BALL if cell + offset == beat.ball else kinds.get(letter) or _GROUND_STOPS.get(letter)
            if grid.refusing_cell(cell, cell + offset, offset) is not None and letter not in (WALL, EDGE):
                stopper = "ramp"
            if stopper:
                yield f"{stopper}-stops-{kind}"


def _verbs(room: Room, beat: PlayedBeat, entered: range, cell: int) -> Iterator[str]:
    """Of something that has entered these cells, and is now on this one."""
    for gate in room.piece_devices:
        was, now = beat.before.memos[gate.index], beat.after.memos[gate.index]
        if cell in gate.switches and was is None and now is not None:
            yield "presses"
        if cell in gate.at and now == "closing":
            yield "props"
        if any(other in gate.at for other in entered):
            yield "passes"
    if any(room.grid.flat[other] == HOLE for other in entered):
        yield "bridges"
    if any(other == ramp for other in entered for ramp, _ in room.grid.no_entry):
        yield "rides"


def needed_tricks(room: Room, solution: Route) -> list[str]:
    """Those that every solution plays, in the order in which this one does. Raises OutOfBudget."""
    search = RoomSearch(room)
    played = dict.fromkeys(trick for turn in tricks_along(start(room), solution) for trick in sorted(turn))
    return [trick for trick in played if search.solve(search.opening, partial(plays_trick, room, trick)) is None]


def tricks_along(state: RoomState, route: Route) -> list[set[str]]:
    """Those of each turn."""
    found = []
    for key in route:
        before, state = state, play_turn(state, key)
        beat = PlayedBeat(before.world, before.ball.cell, key, state.world, state.ball.cell)
        found.append(set(_tricks(state.room, beat)) if key in STEPS else set())
    return found
