"""A command a line from standard input, answered as text or as JSON."""

import json
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from ..control.controller import Controller
from ..engine.level import MAZE_RULES
from ..view.public_types import PublicThing, things_in, warnings_in
from .conversation import Conversation


@lru_cache(maxsize=512)  # most of each line is things, and most things are as they were
def _as_json(thing: PublicThing) -> str:
    return json.dumps(thing._asdict())


def play_lines(controller: Controller, lines: Iterable[str], write: Callable[[str], None]) -> None:
    conversation = Conversation(controller)
    write(conversation.opening())
    for line in lines:
        write(conversation.line(line))
        controller.take_sounds()
        if controller.is_over:
            break


def play_json(controller: Controller, lines: Iterable[str], write: Callable[[str], None]) -> None:
    conversation, game = Conversation(controller), controller.game
    mapped: object = None

    def report(say: str) -> None:
        nonlocal mapped
        view, card, session = controller.view(), controller.card(), game.session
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
        if view.game == MAZE_RULES:
            write(json.dumps(state))
        else:
            state["warnings"] = [warning._asdict() for warning in warnings_in(view)]
            state["hazards"] = sorted(view.hazards)
            state["events"] = [{"kind": e.kind, "thing": e.thing and e.thing.id} for e in controller.events]
            state["jumps_left"] = view.jumps
            state["stranded"] = bool(game.room and game.room.stranded)
            write(f'{json.dumps(state)[:-1]}, "things": [{", ".join(map(_as_json, things_in(view)))}]}}')
        controller.take_sounds()

    report(conversation.opening())
    for line in lines:
        report(conversation.line(line, letters_are_keys=False))
        if controller.is_over:
            break
