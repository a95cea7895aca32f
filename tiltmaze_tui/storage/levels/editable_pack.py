"""A pack file that is being edited. Saving changes only the tables that were edited, so comments stay."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from ...engine.level import Level, Pack
from ..fields import within
from ..text import LARGEST_FILE, InputError, cause_of, decode, printable, read_bytes, write_atomically
from ..toml_text import tidy_toml
from .grid_text import text_around_grid
from .level_tables import lettered_table, level_table, table_keys
from .pack_writing import level_toml, pack_toml, table_toml
from .packs import is_toml, parse_pack

# A table's header, with the comments directly above it, which belong to it.
_HEADER = re.compile(r"^(?:[ \t]*#.*\n)*[ \t]*\[\[[ \t]*level(?:\.([\w-]+))?[ \t]*\]\].*\n?", re.MULTILINE)
_STRING_OR_COMMENT = re.compile(r'""".*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\n])*"|\'[^\'\n]*\'|(#[^\n]*)', re.DOTALL)

Table = dict[str, Any]


class EditablePack:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.default_title = printable(path.stem)
        with within(str(path)):
            self._on_disk = self._as_opened = self._read()
            self._text = decode(self._on_disk or b"")
            self.pack = parse_pack(self._text, self.default_title) if self._text.strip() else None
        self._line_end = "\r\n" if b"\r" in (self._on_disk or b"") else "\n"

    @property
    def is_foreign(self) -> bool:
        """Until it has been overwritten, it is in another program's form."""
        return bool(self.pack and self.pack.read_as and self._on_disk == self._as_opened)

    @property
    def is_read_only(self) -> bool:
        """Saving replaces the file, and so would pass over that."""
        return self.path.exists() and not (os.access(self.path, os.W_OK) and self.path.stat().st_mode & 0o222)

    def _read(self) -> bytes | None:
        return read_bytes(self.path, LARGEST_FILE) if self.path.exists() else None

    def changed_on_disk(self) -> bool:
        try:
            return self._read() not in (self._on_disk, None)
        except InputError:
            return True

    def save(self, pack: Pack, origins: Sequence[int | None], path: Path | None = None) -> None:
        """`origins` gives, for each level, its index in the file as it was opened, or None for a new one."""
        text = self._text_of(pack, origins).replace("\n", self._line_end)
        if len(text.encode()) > LARGEST_FILE:
            raise InputError(f"not saved: the file would be over the limit of {LARGEST_FILE // 2**20} MB")
        try:
            write_atomically(path or self.path, text)
        except OSError as error:
            raise InputError(f"not saved: {cause_of(error)}") from None
        if path is None:
            self._on_disk = text.encode()

    def _text_of(self, pack: Pack, origins: Sequence[int | None]) -> str:
        """The form nearest to the author's own that reads back as this very pack."""
        if self.pack is None or self.pack.read_as:
            return pack_toml(pack)
        for form in (level_table, lettered_table):
            with suppress(InputError, TOMLKitError, LookupError):
                text = (
                    _patched(self._text, self.pack, pack, origins, form) if is_toml(self._text) else self._as_grid(pack)
                )
                if parse_pack(text, self.default_title) == pack:
                    return text
        if is_toml(self._text):
            comments = _comments(self._text)
        else:
            above, _, below = text_around_grid(self._text)
            comments = [f"# {printable(line)}" for line in above + below if line.strip()]
        return "".join(f"{comment}\n" for comment in comments) + pack_toml(pack)

    def _as_grid(self, pack: Pack) -> str:
        above, delimiter, below = text_around_grid(self._text)
        return "\n".join([*above, *(delimiter.join(row) for row in pack.levels[0].rows), *below]) + "\n"


def _patched(
    text: str, before: Pack, after: Pack, origins: Sequence[int | None], form: Callable[[Level], Table]
) -> str:
    text = tidy_toml(text).rstrip("\n") + "\n"
    strings = [found.span() for found in _STRING_OR_COMMENT.finditer(text) if "\n" in found[0]]
    headers = [h for h in _HEADER.finditer(text) if not any(start < h.end() - 1 < end for start, end in strings)]
    levels: list[dict[str, list[str]]] = []
    for header, following in zip(headers, [*headers[1:], None], strict=False):
        if header[1] is None:
            levels.append({name: [] for name in ("level", *table_keys())})
        levels[-1][header[1] or "level"].append(text[header.start() : following.start() if following else None])
    parts = [text[: headers[0].start()]]
    head = tomlkit.parse(parts[0].rstrip("\n") + ("\n" if parts[0].strip() else ""))
    changes: Table = {"format": after.format} if head.get("format", 1) < after.format else {}
    if after.title != before.title:
        changes["title"] = after.title
    if changes:
        head.update(changes)
        parts = [tomlkit.dumps(head)]
    for level, origin in zip(after.levels, origins, strict=True):
        if origin is None:
            parts.append(level_toml(level))
            continue
        old, new = form(before.levels[origin]), form(level)
        if old["name"] == f"Level {origin + 1}" and level is not after.levels[min(origin, len(origins) - 1)]:
            del old["name"]  # a name taken from its place in the pack must be written down once it moves
        for name in table_keys():
            levels[origin][name] = list(_devices(name, levels[origin][name], old.pop(name, []), new.pop(name, [])))
        parts.append(_updated(levels[origin]["level"][0], old, new))
        parts += [table for name in table_keys() for table in levels[origin][name]]
    spaced = (part if not part or part.endswith("\n\n") else part + "\n" for part in parts)
    return "".join(spaced).rstrip("\n") + "\n"


def _devices(name: str, texts: list[str], old: list[Table], new: list[Table]) -> Iterator[str]:
    """Each table keeps the text of the old one that it most resembles."""
    unused = [(table, text) for table, text in zip(old, texts, strict=False)]
    for index, table in enumerate(new):
        alike = [
            pair
            for pair in unused
            if pair[0].get("kind") == table.get("kind") and (pair[0] == table or pair[0] not in new[index:])
        ]
        if not alike:
            yield table_toml(name, table)
            continue
        nearest = max(alike, key=lambda pair: sum(pair[0].get(key) == value for key, value in table.items()))
        unused.remove(nearest)
        yield _updated(nearest[1], nearest[0], table)


def _updated(text: str, old: Table, new: Table) -> str:
    header = _HEADER.match(text)
    assert header is not None
    body = tomlkit.parse(text[header.end() :].rstrip("\n") + "\n")
    for key in old.keys() - new.keys():
        body.pop(key, None)
    for key, value in new.items():
        if value != old.get(key):
            body[key] = tomlkit.value("\n".join(['"""', *value, '"""'])) if key == "map" else value
    changed = header[0] + tomlkit.dumps(body)
    # A comment inside a list goes with the list, and so is put back below the table.
    lost = [comment for comment in _comments(text) if comment not in _comments(changed)]
    return text if old == new else changed + "".join(f"{comment}\n" for comment in lost)


def _comments(text: str) -> list[str]:
    return [found[1] for found in _STRING_OR_COMMENT.finditer(text) if found[1]]
