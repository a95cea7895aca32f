"""The units of time in a room. All but REACTION belong to its rules version."""

TICK_MS = 20
BEAT = 10  # ticks for which the ball rests after a step
BEAT_MS = BEAT * TICK_MS
SHORTEST_WARNING_MS = 100
REACTION = 11  # ticks that the proofs allow a player to notice a warning
REACTION_MS = REACTION * TICK_MS


def ticks(milliseconds: int | None, default: int = 0) -> int:
    return default if milliseconds is None else milliseconds // TICK_MS


def beats(milliseconds: int) -> int:
    """How many more turns begin before a time has passed. Something due in 1 happens just after the next input."""
    return -(-milliseconds // BEAT_MS)
