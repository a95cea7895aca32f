"""The danger within one move, and the ways out of it. A tilt that leaves the ball still is told apart from a step."""

from collections.abc import Sequence
from typing import Literal

from ...engine.grid import HOLE, beside
from ...engine.inputs import JUMPS, STEPS, Input
from ...english import capital, listed, with_spaces
from ..snapshot import View
from .cells import deadly, name, threat_of
from .words import SpeechOptions, distance, nearest

# Where no move leads straight to safety: the first move of a longer way out, or what is known instead.
Escape = Input | Literal["none", "unknown"]


def _ways_to_a_cell(view: View) -> list[Input]:
    """Waiting stands for the ball's own cell, and comes first."""
    return [key for key, place in view.choices().items() if key is Input.WAIT or place != view.ball]


def _tilts_in_place(view: View) -> list[Input]:
    return [key for key, place in view.choices().items() if key in STEPS and place == view.ball]


def is_cornered(view: View) -> bool:
    return bool(view.warnings or view.hazards) and not any(map(view.is_safe_choice, view.choices()))


def danger(view: View, speech: SpeechOptions, keys: Sequence[Input] = (*STEPS, *JUMPS)) -> str:
    """Where a jump would land is called far, since "deadly, jump left" would sound like advice."""
    if not view.hazards and not view.warnings:
        return ""
    threats: dict[str, list[Input]] = {}
    places = view.choices()
    for key in _ways_to_a_cell(view):
        if key not in (Input.WAIT, *keys) or view.is_safe_choice(key):
            continue
        if hazard := view.hazards.get(places[key]):
            threats.setdefault(deadly(view, hazard._replace(ends_in_ms=None), speech), []).append(key)
        elif mark := view.mark_at(places[key]):
            threats.setdefault(threat_of(view, mark, speech), []).append(key)
    clauses = [f"{what}, {speech.ways(ways).replace('jump', 'far')}" for what, ways in threats.items()]
    return f"Danger: {'; '.join(clauses)}." if clauses else ""


def ways_out(view: View, speech: SpeechOptions, threatened: bool, escape: Escape = "unknown") -> str:
    """Under threat, every safe move. Otherwise the steps, and the jumps that clear a hole."""
    landings = view.landings()
    finish = [key for key, place in landings.items() if place == view.finish]
    at_hand = f"Finish {speech.ways(finish[:1])}." if finish else ""
    if threatened:
        return with_spaces(_escape(escape, speech) if is_cornered(view) else _safe_ways(view, speech), at_hand)
    exposing = _lose_cover(view, speech)
    if speech.brief:
        return exposing
    if ways := [key for key in landings if key in STEPS or view.ground.at(beside(view.ball, key)) == HOLE]:
        return with_spaces(f"Open {speech.ways(ways)}.", exposing, at_hand)
    if tilts := _tilts_in_place(view):
        return with_spaces(f"{_tilting(tilts, speech)} moves the pieces.", exposing)
    return "No step is open for now."


def _tilting(tilts: list[Input], speech: SpeechOptions) -> str:
    return f"Tilting {listed([speech.way(key.word) for key in tilts]).replace(' and ', ' or ')}"


def _safe_ways(view: View, speech: SpeechOptions) -> str:
    steps = [key for key in _ways_to_a_cell(view) if key is not Input.WAIT and view.is_safe_choice(key)]
    safe = f"Safe: {speech.ways(steps)}." if steps else ""
    if view.is_safe_choice(Input.WAIT):
        return with_spaces(safe or "Staying here is safe.", _lose_cover(view, speech))
    covering = [key for key in _tilts_in_place(view) if view.is_safe_choice(key)]
    return with_spaces(safe, f"{_tilting(covering, speech)} keeps you here, which is safe." if covering else "")


def _lose_cover(view: View, speech: SpeechOptions) -> str:
    """For a ball that is safe where it is."""
    tilts = [key for key in _tilts_in_place(view) if not view.is_safe_choice(key)] if view.warnings else []
    return f"{_tilting(tilts, speech)} keeps you here, without cover." if tilts else ""


def _escape(escape: Escape, speech: SpeechOptions) -> str:
    if isinstance(escape, Input):
        return f"There is a way out, {speech.way(escape.word)} first."
    return "No escape." if escape == "none" else "No single move gets clear."


def shield(view: View) -> str:
    if not view.is_shielded(view.ball):
        return ""
    mark = view.mark_at(view.ball)
    trap = view.thing(mark and mark.thing)
    assert trap is not None
    cover = min(
        view.loose, key=lambda piece: distance(piece.cells[0], nearest(piece.cells[0], trap.reach or trap.cells))
    )
    return f"{capital(name(cover))} shields you from the {trap.kind}."


def danger_to_the_ball(view: View, speech: SpeechOptions) -> str:
    """For a player who sees the marks on other cells."""
    if cover := shield(view):
        return cover
    mark = None if view.is_safe(view.ball) else view.mark_at(view.ball)
    return f"Danger: {view.kind_of(mark)} here in {speech.due(mark.fires_in_ms)}." if mark else ""
