"""Whether a record follows from its inputs, and whether two may be compared."""

from ..engine.inputs import MOVES, Input
from ..engine.timeline import accepts
from ..engine.traps.simulation import RoomState
from ..engine.traps.timing import BEAT
from .record import Conditions, LevelLog, Observer, Record, outcome_of


def discrepancy(record: Record) -> str | None:
    """The first thing in a record that a replay of its inputs does not bear out."""
    conditions = record.conditions
    impossible = conditions.pace == "live" if conditions.game == "classic" else conditions.pack.failures != "count"
    if impossible or (conditions.pace == "turns" and conditions.speed != 100):
        return "its pace, speed and collision policy cannot occur together in its game"
    observer = Observer(conditions)
    for number, key in enumerate(map(Input, record.inputs), 1):
        if not accepts(observer.timeline, key) or _out_of_turn(observer, conditions, key):
            return f"input {number} ({key.word}) could not have been made"
        observer.feed(key)
    if len(observer.logs) != len(record.logs):
        return f"it has counts for {len(record.logs)} levels, but its inputs reach {len(observer.logs)}"
    for number, (claimed, replayed) in enumerate(zip(record.logs, observer.logs, strict=True), conditions.first_level):
        for field, stated, found in zip(LevelLog._fields, claimed, replayed, strict=True):
            if field != "elapsed_ms" and stated != found:
                return f"level {number} has {field} {stated}, but its inputs give {found}"
    if (outcome := outcome_of(observer.timeline.state.status)) != record.outcome:
        return f"its outcome is {record.outcome}, but its inputs give {outcome}"
    if record.kept_moves not in (None, observer.kept_moves):
        return f"it has kept_moves {record.kept_moves}, but its inputs give {observer.kept_moves}"
    if conditions.hinted != (Input.HINT in record.inputs):
        return "its assists do not match the hints in its inputs"
    return None


def _out_of_turn(observer: Observer, conditions: Conditions, key: Input) -> bool:
    state = observer.timeline.state
    return conditions.pace == "turns" and isinstance(state, RoomState) and key in MOVES and state.ticks % BEAT != 0


def differences(first: Conditions, second: Conditions) -> list[str]:
    ours, theirs = first.compared(), second.compared()
    return [f"{name}: {ours[name]} against {theirs[name]}" for name in ours if ours[name] != theirs[name]]
