"""A pack file that is being edited, and is saved in the form that its author gave it."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...engine.level import Pack
from ..fields import within
from ..text import LARGEST_FILE, InputError, cause_of, decode, printable, read_bytes, write_atomically
from .grid_text import read_grid
from .map_letters import lettered, map_signs
from .pack_patching import PackText, comments_in, with_cells_changed
from .pack_toml import pack_toml
from .packs import is_toml, parse_pack


class EditablePack:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.default_title = printable(path.stem)
        with within(str(path)):
            self._on_disk = self._as_opened = self._read()
            self._text = decode(self._on_disk or b"")
            self.pack = parse_pack(self._text, self.default_title) if self._text.strip() else None
        self._toml = PackText(self._text, self.pack) if self.pack and is_toml(self._text) else None
        self._changed_at_ns = self._time_of_change()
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

    def _time_of_change(self) -> int:
        return self.path.stat().st_mtime_ns if self.path.exists() else 0

    def is_newer_than(self, copy: Path) -> bool:
        return copy.exists() and self._time_of_change() > copy.stat().st_mtime_ns

    def date_as_read(self, copy: Path) -> None:
        """A copy that lacks what another program has saved since is as old as the file that it began from."""
        if self.changed_on_disk():
            os.utime(copy, ns=(self._changed_at_ns, self._changed_at_ns))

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
            self._on_disk, self._changed_at_ns = text.encode(), self._time_of_change()

    def rename(self, path: Path) -> None:
        """Of a file that has just been saved. Raises OSError."""
        self.path = self.path.rename(path)

    def _text_of(self, pack: Pack, origins: Sequence[int | None]) -> str:
        """The form nearest to the author's own that reads back as this very pack."""
        if self._toml and self._toml.has_a_table_for_each_level:
            return self._toml.changed_to(pack, origins)
        if self._toml:
            return "".join(f"{comment}\n" for comment in comments_in(self._text)) + pack_toml(pack)
        with suppress(InputError):  # a share code is no grid
            if self.pack and not self.pack.read_as:
                return self._changed_grid(pack)
        return pack_toml(pack)

    def _changed_grid(self, pack: Pack) -> str:
        """Once a grid cannot hold it, a pack, with the lines round the grid as comments."""
        old_rows, grid = read_grid(self._text, map_signs())
        numbers, lines = [line.number for line in grid.rows if line.text], self._text.rstrip("\n").split("\n")
        above, rows, below = lines[: numbers[0] - 1], lines[numbers[0] - 1 : numbers[-1]], lines[numbers[-1] :]
        new_rows, _ = lettered(pack.levels[0], old_rows)
        anew = "\n".join(grid.delimiter.join(row) for row in new_rows)
        text = "\n".join([*above, with_cells_changed("\n".join(rows), old_rows, new_rows) or anew, *below]) + "\n"
        with suppress(InputError):
            if parse_pack(text, self.default_title) == pack:
                return text
        return "".join(f"# {printable(line)}\n" for line in above + below if line.strip()) + pack_toml(pack)
