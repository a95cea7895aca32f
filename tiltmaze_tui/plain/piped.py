"""A command a line from standard input, answered as text or as JSON."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from ..pages.game_router import GameRouter
from .conversation import Conversation

_THING_KEYS = ("id", "kind", "cells", "state", "links", "label", "direction", "changes_in_ms")
_WARNING_KEYS = ("mark", "cells", "fires_in_ms", "age_ms", "thing")


def play_lines(router: GameRouter, lines: Iterable[str], write: Callable[[str], None]) -> None:
    conversation = Conversation(router)
    write(conversation.opening())
    for line in lines:
        write(conversation.line(line))
        router.take_sounds()
        if router.over:
            break


def play_json(router: GameRouter, lines: Iterable[str], write: Callable[[str], None]) -> None:
    conversation, game = Conversation(router), router.game
    mapped: object = None

    def report(say: str) -> None:
        nonlocal mapped
        view, card, session = game.view(), game.card(), game.session
        state: dict[str, Any] = {
            "status": view.status,
            "level": card.number,
            "levels": card.levels,
            "completed_levels": card.completed,
            "score": card.score,
            "row": view.ball[0],
            "column": view.ball[1],
            "moves": view.moves,
            "failures": view.failures,
            "last_failure": view.last_failure,
            "say": say,
        }
        if conversation.error:
            state["error"] = conversation.error
        if (shown := (session, card.number, view.ground.rows)) != mapped:
            mapped, state["map"] = shown, view.ground.rows
        if view.game == "traps":
            state["warnings"] = [{key: getattr(warning, key) for key in _WARNING_KEYS} for warning in view.warnings]
            state["hazards"] = sorted(view.hazards)
            state["things"] = [{key: getattr(thing, key) for key in _THING_KEYS} for thing in view.things]
            state["events"] = [{"kind": e.kind, "thing": e.thing and e.thing.id} for e in router.events]
            state["jumps_left"] = view.jumps
            state["stranded"] = bool(game.room and game.room.stranded)
        write(json.dumps(state))
        router.take_sounds()

    report(conversation.opening())
    for line in lines:
        report(conversation.line(line, letters_are_keys=False))
        if router.over:
            break
