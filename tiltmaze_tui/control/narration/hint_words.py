"""A hint, in words."""

from collections.abc import Sequence
from typing import assert_never

from ...analysis.tricks import in_words
from ...engine.level import Level
from ...engine.world.things import Thing
from ...english import listed, with_spaces
from ...game.sessions.hints import Hint, IdeaHint, MoveHint, PositionHint, Waypoint, WaypointHint
from ...view.snapshot import View
from ...view.speech.cells import name
from ...view.speech.words import SpeechOptions
from .announcement import Announcement


def hint_words(hint: Hint, level: Level, view: View, speech: SpeechOptions) -> Announcement:
    match hint:
        case MoveHint(key):
            return Announcement(f"Hint: {speech.way(key.word)}.")
        case IdeaHint(stops):
            return Announcement(f"The idea: {level.idea or _idea_from(level, stops)}")
        case PositionHint(_, goal, on_the_way):
            seen = "Get the ball and the pieces onto their ghosts, all at once."
            first = f"On the way, {listed([_task(stop, speech) for stop in on_the_way])}." if on_the_way else ""
            return Announcement(with_spaces(seen if speech.sees_the_board else _position(view, goal, speech), first))
        case WaypointHint(_, stop):
            is_seen_from_the_ball = not (level.is_puzzle or speech.short_places)
            aim = speech.offset(view.ball, stop.place) if is_seen_from_the_ball else speech.place(stop.place)
            return Announcement(f"Aim for {_called(stop)}, {aim}.", picked=stop.thing)
        case _:
            assert_never(hint)


def _called(stop: Waypoint) -> str:
    return f"the {stop.what}" if isinstance(stop.what, str) else name(stop.what)


def _task(stop: Waypoint, speech: SpeechOptions) -> str:
    if isinstance(stop.what, str):
        return f"plug the hole at {speech.place(stop.place)}"
    verb = "open" if stop.what.state == "open" else "set off" if stop.what.traits else "press"
    return f"{verb} {name(stop.what)}"


def _idea_from(level: Level, stops: Sequence[Waypoint]) -> str:
    """For a room whose author gave none."""
    if tricks := with_spaces(*map(in_words, level.uses)):
        return tricks
    names = [f"{_called(stop)} for a {stop.piece.kind}" if stop.piece else _called(stop) for stop in stops[:4]]
    return f"the way goes by {listed(names)}." if names else "nothing needs pressing."


def _called_by_name(piece: Thing) -> str:
    return name(piece) if piece.number else f"the {piece.kind}"


def _position(view: View, goal: View, speech: SpeechOptions) -> str:
    places = {_called_by_name(piece): piece.cells[0] for piece in goal.loose} | {"the ball": goal.ball}
    now = {_called_by_name(piece): piece.cells[0] for piece in view.loose} | {"the ball": view.ball}
    moved = [f"{who} to {speech.place(place)}" for who, place in places.items() if now[who] != place]
    still = [f"{who} at {speech.place(place)}" for who, place in places.items() if now[who] == place]
    return "Get " + ", with ".join(listed(clauses) for clauses in (moved, still) if clauses) + "."
