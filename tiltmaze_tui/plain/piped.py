"""A command a line from standard input, answered as text or as JSON."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from ..play.game import Game
from .conversation import Conversation


def play_lines(game: Game, lines: Iterable[str], write: Callable[[str], None]) -> None:
    conversation = Conversation(game)
    write(conversation.opening())
    for line in lines:
        write(conversation.line(line))
        game.sounds.clear()
        if game.over:
            break


def play_json(game: Game, lines: Iterable[str], write: Callable[[str], None]) -> None:
    conversation = Conversation(game)
    mapped: object = None

    def report(say: str) -> None:
        nonlocal mapped
        view = game.view()
        state: dict[str, Any] = {
            "status": view.status,
            "level": view.number,
            "levels": view.levels,
            "completed_levels": view.completed,
            "score": view.score,
            "row": view.ball[0],
            "column": view.ball[1],
            "moves": view.moves,
            "failures": view.failures,
            "last_failure": view.last_failure,
            "say": say,
        }
        if (shown := (game.session, view.number, view.ground.rows)) != mapped:
            mapped, state["map"] = shown, view.ground.rows
        if view.game == "traps":
            state["warnings"] = [
                {"mark": w.mark, "cells": w.cells, "fires_in_ms": w.fires_in_ms} for w in view.warnings
            ]
            state["hazards"] = sorted(view.hazards)
        write(json.dumps(state))
        game.sounds.clear()

    report(conversation.opening())
    for line in lines:
        report(conversation.line(line, letters_are_keys=False))
        if game.over:
            break
