"""Whether a record follows from its inputs, and whether two may be compared."""

from ..engine.inputs import Input
from ..engine.level import MAZE_RULES
from ..engine.world.timing import TICK_MS
from .record import Conditions, LevelLog, Record, RunCounter, outcome_of

_STALL_MS = 300


def discrepancy(record: Record) -> str | None:
    """The first thing in a record that a replay of its inputs does not bear out."""
    conditions = record.conditions
    impossible = conditions.pace == "live" if conditions.game == MAZE_RULES else conditions.pack.failures != "count"
    if impossible or (conditions.pace == "turns" and conditions.speed != 100):
        return "its pace, speed and collision policy cannot occur together in its game"
    counter = RunCounter(conditions)
    if (played := counter.replay(record.inputs)) < len(record.inputs):
        return f"input {played + 1} ({Input(record.inputs[played]).word}) could not have been made"
    if len(counter.logs) != len(record.logs):
        return f"it has counts for {len(record.logs)} levels, but its inputs reach {len(counter.logs)}"
    for number, (claimed, replayed) in enumerate(zip(record.logs, counter.logs, strict=True), conditions.first_level):
        for field, stated, found in zip(LevelLog._fields, claimed, replayed, strict=True):
            if field != "elapsed_ms" and stated != found:
                return f"level {number} has {field} {stated}, but its inputs give {found}"
    if (outcome := outcome_of(counter.timeline.state.status)) != record.outcome:
        return f"its outcome is {record.outcome}, but its inputs give {outcome}"
    if record.kept_moves not in (None, counter.kept_moves):
        return f"it has kept_moves {record.kept_moves}, but its inputs give {counter.kept_moves}"
    if conditions.hinted != (Input.HINT in record.inputs):
        return "its assists do not match the hints in its inputs"
    return None


def impossible_time(record: Record) -> str | None:
    """A live run takes as long as its ticks, less what a stalled machine can lose before its clock has started."""
    conditions, ms = record.conditions, record.elapsed_ms
    ticks = len(record.inputs) - sum(map(record.inputs.count, (Input.HINT, Input.UNDO, Input.REDO)))
    needed = ticks * TICK_MS * 100 // conditions.speed
    if conditions.pace == "live" and ms is not None and ms < needed * 3 // 4 - _STALL_MS:
        return f"its {ticks} live ticks take {needed} ms, but its time is {ms} ms"
    return None


def differences(first: Conditions, second: Conditions) -> list[str]:
    ours, theirs = first.compared(), second.compared()
    return [f"{name}: {ours[name]} against {theirs[name]}" for name in ours if ours[name] != theirs[name]]
