"""Changing the text of a pack only where its levels have changed, so that an author's comments and layout stay."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

import tomlkit
from tomlkit.exceptions import TOMLKitError

from ...engine.level import Level, Pack
from ..text import InputError
from ..toml_text import parse_toml, tidy_toml
from .level_tables import level_from, level_table, map_rows, table_keys
from .map_letters import ground_and_pieces, map_signs
from .pack_toml import Table, file_table, level_toml, map_string

# A table's header, with the comments directly above it, which belong to it.
_HEADER = r"^(?:[ \t]*#.*\n)*[ \t]*\[\[[ \t]*level(?:\.(?P<table>[\w-]+))?[ \t]*\]\].*\n?"
_STRING = r'(?s:""".*?"""|\'\'\'.*?\'\'\')|"(?:\\.|[^"\n])*"|\'[^\'\n]*\''
_HEADER_OR_OTHER = re.compile(f"(?P<header>{_HEADER})|{_STRING}|#.*", re.MULTILINE)
_COMMENT_OR_STRING = re.compile(f"{_STRING}|(?P<comment>#.*)")

TableText = tuple[str, str]  # its key in the level, or "" for the level's own table; and its text


def comments_in(text: str) -> list[str]:
    return [found["comment"] for found in _COMMENT_OR_STRING.finditer(text) if found["comment"]]


def with_cells_changed(text: str, old_rows: Sequence[str], new_rows: Sequence[str]) -> str | None:
    """The text of a map with only the changed cells replaced. None if its cells cannot be found one by one."""
    cells = [found.start() for found in re.finditer(f"[{re.escape(map_signs())}]", text)]
    old, new = "".join(old_rows), "".join(new_rows)
    if len(old_rows) != len(new_rows) or not len(cells) == len(old) == len(new):
        return None
    letters = list(text)
    for at, was, now in zip(cells, old, new, strict=True):
        if was != now:
            letters[at] = now
    return "".join(letters)


def _laid_out_alike(text: str, old_rows: Sequence[str], new_rows: Sequence[str]) -> str | None:
    """The text of a map of another size, with what stood round its rows and between its cells."""
    signs, width = re.escape(map_signs()), len(old_rows[0])
    cells = [found.start() for found in re.finditer(f"[{signs}]", text)]
    if len(cells) != width * len(old_rows):
        return None
    before, after = text[: cells[0]], text[cells[-1] + 1 :]
    between_cells = text[cells[0] + 1 : cells[1]] if width > 1 else ""
    if old_rows[1:]:
        between_rows = text[cells[width - 1] + 1 : cells[width]]
    elif "\n" in before and "[" not in before:
        between_rows = before[before.rindex("\n") :]
    else:
        return None
    return before + between_rows.join(map(between_cells.join, new_rows)) + after


class PackText:
    def __init__(self, text: str, pack: Pack) -> None:
        """`pack` is what the text holds."""
        text, self._pack = tidy_toml(text).rstrip("\n") + "\n", pack
        headers = [found for found in _HEADER_OR_OTHER.finditer(text) if found["header"]]
        self._head = text[: headers[0].start()] if headers else text
        self._levels: list[list[TableText]] = []
        for header, following in zip(headers, [*headers[1:], None], strict=False):
            if not header["table"] or not self._levels:
                self._levels.append([])
            table = text[header.start() : following.start() if following else None]
            self._levels[-1].append((header["table"] or "", table))

    @property
    def has_a_table_for_each_level(self) -> bool:
        return len(self._levels) == len(self._pack.levels)

    def changed_to(self, pack: Pack, origins: Sequence[int | None]) -> str:
        """`origins` gives, for each level, its index in the text, or None for a new one."""
        parts = [self._changed_head(pack)]
        for index, (level, origin) in enumerate(zip(pack.levels, origins, strict=True)):
            if origin is None:
                _set_apart(parts, level_toml(level))
            else:
                follows_the_last = (
                    index > 0 and origins[index - 1] == len(self._levels) - 1
                )  # which ends in no blank line
                parts.append(("\n" if follows_the_last else "") + self._changed_level(origin, level, index))
        return "".join(parts).rstrip("\n") + "\n"

    def _changed_head(self, pack: Pack) -> str:
        head = tomlkit.parse(self._head.rstrip("\n") + ("\n" if self._head.strip() else ""))
        changes: Table = {"format": pack.format} if pack.format > head.get("format", self._pack.format) else {}
        changes |= {"title": pack.title} if pack.title != self._pack.title else {}
        changes |= {"author": pack.author} if pack.author != self._pack.author else {}
        head.update(changes)
        return tomlkit.dumps(head) + "\n" if changes else self._head

    def _changed_level(self, origin: int, level: Level, index: int) -> str:
        tables, old = self._levels[origin], self._pack.levels[origin]
        text = "".join(table for _, table in tables)
        # A name that is taken from its place in the pack must be written down once it moves.
        must_be_named = old.name == f"Level {origin + 1}" and index != origin
        if level == old and not must_be_named:
            return text
        with suppress(InputError, TOMLKitError, LookupError):
            before, after = _tables_before_and_after(map_rows(parse_toml(text)["level"][0]), old, level)
            patched = _patched(tables, before | ({"name": ""} if must_be_named else {}), after)
            if level_from(parse_toml(patched)["level"][0], index + 1) == level:
                return patched
        return "".join(f"{comment}\n" for comment in comments_in(text)) + level_toml(level) + "\n"


def _set_apart(parts: list[str], new: str) -> None:
    """Add a new table, with a blank line on each side of it."""
    parts.append(("\n" if parts[-1] and not parts[-1].endswith("\n\n") else "") + new + "\n")


def _tables_before_and_after(old_rows: Sequence[str], old: Level, new: Level) -> tuple[Table, Table]:
    """Pieces stay in the map or in tables, wherever the author put them."""
    in_the_map = set(ground_and_pieces(old_rows)[1])
    tabled = [placed for placed in old.pieces if placed not in in_the_map]
    if not in_the_map and (tabled or new.format < 3):
        return level_table(old), level_table(new)
    cells = {(placed.kind, place) for placed in tabled for place in placed.at}
    still_tabled = [placed for placed in new.pieces if any((placed.kind, place) in cells for place in placed.at)]
    return file_table(old, old_rows, tabled), file_table(new, old_rows, still_tabled)


def _patched(tables: list[TableText], old: Table, new: Table) -> str:
    own_keys = [{key: value for key, value in table.items() if key not in table_keys()} for table in (old, new)]
    parts = [_updated(tables[0][1], *own_keys)]
    for name in dict.fromkeys([*(name for name, _ in tables[1:]), *table_keys()]):
        texts = [text for key, text in tables if key == name]
        for table, kept in _with_their_texts(texts, old.get(name, []), new.get(name, [])):
            if kept:
                parts.append(kept)
            else:
                _set_apart(parts, f"[[level.{name}]]\n{tomlkit.dumps(table)}")
    return "".join(parts)


def _with_their_texts(texts: list[str], old: list[Table], new: list[Table]) -> Iterator[tuple[Table, str]]:
    """Each table keeps the text of the old one that it most resembles. A new one has none."""
    unused = list(zip(old, texts, strict=False))
    for index, table in enumerate(new):
        alike = [
            pair
            for pair in unused
            if pair[0].get("kind") == table.get("kind") and (pair[0] == table or pair[0] not in new[index:])
        ]
        if not alike:
            yield table, ""
            continue
        nearest = max(alike, key=lambda pair: sum(pair[0].get(key) == value for key, value in table.items()))
        unused.remove(nearest)
        yield table, _updated(nearest[1], nearest[0], table)


def _updated(text: str, old: Table, new: Table) -> str:
    if old == new:
        return text
    header = re.match(_HEADER, text)
    assert header is not None
    lines = text[header.end() :].rstrip("\n") + "\n"
    body = tomlkit.parse(lines)
    for key in old.keys() - new.keys():
        body.pop(key, None)
    for key, value in new.items():
        if key == "map" and value != old[key]:
            written = tomlkit.item(body[key]).as_string()
            in_place = with_cells_changed(written, old[key], value) or _laid_out_alike(written, old[key], value)
            body[key] = tomlkit.value(in_place) if in_place else map_string(value)
        elif value != old.get(key):
            body[key] = value
    changed = header[0] + tomlkit.dumps(body)
    # A comment inside a list goes with the list, and so is put back below the table.
    lost = [comment for comment in comments_in(text) if comment not in comments_in(changed)]
    return changed + "".join(f"{comment}\n" for comment in lost) + text[header.end() + len(lines) :]
