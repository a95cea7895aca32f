"""A record as JSON: the form in which it is stored, exported and imported."""

import re
from datetime import datetime
from typing import Any, NamedTuple, get_args

from ...engine.inputs import Input
from ...engine.level import MAZE_RULES, POLICIES, ROOM_RULES, GameName, Level, Pack, digest
from ...engine.rubric import RUBRICS
from ...records.record import SPEEDS, TURN_KEYS, Conditions, LevelLog, Outcome, Record
from ...records.verification import discrepancy, impossible_time
from ...view.snapshot import Pace
from ..fields import Fields, within
from ..levels.level_tables import level_from, level_keys, level_table
from ..text import InputError, printable
from .place_text import is_a_series

FORMAT = 1
Document = dict[str, Any]
_NOT_AN_INPUT = f"[^{re.escape(''.join(Input))}]"


class RecordRejected(InputError):
    """A record is well formed, but does not follow from its inputs."""


class RunSummary(NamedTuple):
    """What every record has at its top level, whatever its rules."""

    id: str
    started_at: str
    outcome: str
    score: int
    valid_moves: int
    blocked_contacts: int
    elapsed_ms: int | None


def moves_in_document(document: Document) -> int:
    """As `Record.moves`, for a document that need not be read whole."""
    kept = document.get("kept_moves")
    return int(document["valid_moves"] if kept is None else kept)


def known_rules(document: Document) -> bool:
    return (document.get("game", MAZE_RULES), document["rules_version"]) in RUBRICS


def with_plain_rules(document: Document) -> Document:
    """Rules that are known but written another way, such as "1" for 1, must not pass as unknown and go unverified."""
    game, version = str(document.get("game", MAZE_RULES)).strip().lower(), str(document["rules_version"]).strip()
    for rubric in RUBRICS.values():
        if (
            not known_rules(document)
            and game == rubric.game
            and re.fullmatch(rf"\+?0*{rubric.version}(\.0*)?", version)
        ):
            return document | {"game": game, "rules_version": rubric.version}
    return document


def unknown_rules_label(document: Document) -> str:
    version = printable(str(document["rules_version"]))
    return f"{printable(document['pack'])}, rules version {version} (unknown to this release, not rescored)"


def unknown_rules_likeness(document: Document) -> str:
    return digest([document.get(key) for key in ("game", "rules_version", "pack", "conditions")])


def levels_document(pack: Pack) -> list[Document]:
    return [_level_document(level) for level in pack.levels]


def _level_document(level: Level) -> Document:
    grid = level.grid
    return level_table(level) | {
        "version": level.version,
        "start": list(grid.start),
        "finish": list(grid.finish),
    }


def to_document(record: Record, with_levels: bool = True) -> Document:
    conditions = record.conditions
    return {
        "format": FORMAT,
        "id": record.id,
        "pack": record.pack_name,
        "game": conditions.game,
        "rules_version": conditions.rules_version,
        "outcome": record.outcome,
        "score": record.score,
        "valid_moves": record.valid_moves,
        "blocked_contacts": record.blocked_contacts,
        "elapsed_ms": record.elapsed_ms,
        "started_at": record.started_at,
        "ended_at": record.ended_at,
        "series": record.series,
        **({} if record.kept_moves is None else {"kept_moves": record.kept_moves}),
        **({"bookmark": record.bookmark} if record.bookmark else {}),
        "conditions": {
            "title": conditions.pack.title,
            "first_level": conditions.first_level,
            "controls": conditions.controls,
            "pace": conditions.pace,
            "speed_percent": conditions.speed,
            "collisions": conditions.pack.failures,
            "assists": conditions.assists,
            "levels": levels_document(conditions.pack) if with_levels else None,
        },
        "observations": {"inputs": record.inputs, "levels": [log._asdict() for log in record.logs]},
    }


def summary_of(document: object) -> RunSummary:
    fields = Fields(document)
    if not re.fullmatch(r"[\w.-]{1,64}", fields.get("id", str), re.ASCII):
        raise InputError("id must be up to 64 letters and digits")
    if type(fields.table.get("rules_version")) not in (int, str):
        raise InputError("rules_version is missing, or is not a number")
    fields.get("pack", str)
    fields.get("game", str, MAZE_RULES)
    return RunSummary(
        fields.table["id"],
        fields.text("started_at", ""),
        fields.choice("outcome", get_args(Outcome)),
        fields.number("score", -(2**53)),
        fields.number("valid_moves"),
        fields.number("blocked_contacts"),
        fields.optional_number("elapsed_ms", most=2**42),
    )


def from_document(document: Document) -> Record:
    """Only for known rules. The totals at the top level are derived, and so are not read."""
    summary, fields = summary_of(document), Fields(document)
    if (version := fields.number("format")) != FORMAT:
        raise InputError(f"it is in format {version}, and this release reads format {FORMAT}; update tiltmaze")
    with within("conditions"):
        conditions = _conditions(fields.choice("game", get_args(GameName)), document)
    with within("observations"):
        observed = Fields(fields.get("observations", dict))
        inputs = observed.get("inputs", str)
        if wrong := re.search(_NOT_AN_INPUT, inputs):
            raise InputError(f"input {wrong.start() + 1}, {wrong[0]!r}, is not an input")
        if not inputs:
            raise InputError("there are no inputs")
        logs = tuple(_log(Fields(log)) for log in observed.get("levels", list))
    outcome: Outcome = fields.choice("outcome", get_args(Outcome))
    series = fields.get("series", str, "")
    if series and not is_a_series(series):
        raise InputError("series must be empty, or such as daily/2027-01-31/3")
    times = _timestamp(fields, "started_at"), _timestamp(fields, "ended_at")
    kept = fields.optional_number("kept_moves")
    bookmark = fields.get("bookmark", str, "")
    if len(bookmark) > len(inputs) or not set(bookmark) <= set(TURN_KEYS):
        raise InputError("bookmark must be turns that were played, such as rr.U")
    return Record(summary.id, fields.text("pack"), conditions, inputs, logs, outcome, *times, series, kept, bookmark)


def verified(document: Document) -> Record:
    """The record, if it follows from its inputs, and its time could have passed."""
    record = replayed(document)
    if fault := impossible_time(record):
        raise RecordRejected(fault)
    return record


def replayed(document: Document) -> Record:
    """The record, if its counts, totals and level versions all follow from its inputs and levels."""
    record = from_document(document)
    if fault := discrepancy(record):
        raise RecordRejected(fault)
    derived = to_document(record)
    claims = [(key, document.get(key), derived[key]) for key in RunSummary._fields]
    ours, theirs = derived["conditions"], document["conditions"]
    claims += [(key, theirs.get(key), ours[key]) for key in ("controls", "assists")]
    for number, (stated, level) in enumerate(zip(theirs["levels"], ours["levels"], strict=True), 1):
        claims += [(f"level {number}'s {key}", stated.get(key), level[key]) for key in ("version", "start", "finish")]
    for name, stated, found in claims:
        if stated != found:
            raise RecordRejected(printable(f"{name} is {str(stated)[:40]}, but the rest of the record gives {found}"))
    return record


def _conditions(game: GameName, document: Document) -> Conditions:
    fields = Fields(Fields(document).get("conditions", dict))
    tables = [Fields(table).table for table in fields.get("levels", list)]
    if not tables or (game == ROOM_RULES and len(tables) > 1):
        raise InputError("levels must hold a pack's mazes, or one room")
    levels = (level_from({k: v for k, v in table.items() if k in level_keys()}, n) for n, table in enumerate(tables, 1))
    assists = fields.get("assists", list)
    return Conditions(
        game,
        document["rules_version"],
        Pack(fields.text("title"), tuple(levels), fields.choice("collisions", POLICIES), game == ROOM_RULES),
        fields.number("first_level", 1, len(tables) if game == MAZE_RULES else 2**31),
        fields.choice("pace", get_args(Pace)),
        fields.choice("speed_percent", SPEEDS),
        practice="practice" in assists,
        hinted="hint" in assists,
    )


def _log(fields: Fields) -> LevelLog:
    log = LevelLog(completed=fields.get("completed", bool), elapsed_ms=fields.optional_number("elapsed_ms"))
    counts: dict[str, Any] = {key: fields.number(key) for key in LevelLog._fields[:-2]}
    return log._replace(**counts)


def _timestamp(fields: Fields, key: str) -> str:
    text = fields.text(key)
    try:
        datetime.fromisoformat(text)
    except ValueError:
        raise InputError(f"{key} must be a time such as 2026-01-31T12:00:00Z") from None
    return text
