"""A death in words. By turns every time is a count of turns."""

from typing import NamedTuple

from ...engine.inputs import JUMPS, MOVES, Input
from ...engine.world.things import TrapTraits
from ...engine.world.timing import TICK_MS
from ...english import counted, with_spaces
from .words import SpeechOptions


class DeathCause(NamedTuple):
    traits: TrapTraits
    warning_ms: int
    walked_in: bool  # onto a cell that was lethal already
    key: Input  # the move made in the last beat, if any
    late_ticks: int | None  # from the last chance to the reaction or the blow; None if there was no chance
    reacted: bool
    turns_ago: int  # of the last chance, where the fatal turn is 0
    cover: str = ""  # the kind of piece that came between the ball and the trap only after the strike


def death(cause: DeathCause, speech: SpeechOptions) -> str:
    words = cause.traits.words
    verb = "jumped" if cause.key in JUMPS else "stepped"
    move = f"{verb} {speech.way(cause.key.word.removeprefix('jump '))} into" if cause.key in MOVES else "stayed in"
    if cause.walked_in:
        too_late = f"It had already been fired, so the {cause.cover} was no cover." if cause.cover else ""
        return with_spaces(f"Dead. You {move} {words.hazard}.", too_late)
    if speech.live:
        you_were = "You were" if cause.reacted else "No key came: you were at least"
        late = f"{you_were} {(cause.late_ticks or 0) * TICK_MS} ms too late."
        warned = words.warned.format(speech.span(cause.warning_ms))
        return with_spaces("Dead.", warned, "By then it was long too late." if cause.late_ticks is None else late)
    if cause.late_ticks is None:
        return f"Dead. You {move} {words.marked}. By then it was long too late."
    chance = f"The last chance was {counted(cause.turns_ago, 'turn')} before that." if cause.turns_ago else ""
    return with_spaces(f"Dead. You {move} {words.marked}.", chance)
