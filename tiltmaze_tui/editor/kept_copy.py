"""The copy of unsaved work that is kept beside the file, so that not even a kill loses it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..engine.level import Pack
from ..storage.levels.editable_pack import EditablePack
from ..storage.levels.kept_copies import unused_path

PAUSE_S = 1.0  # a front end calls `Editor.after_a_pause` this often


class KeptCopy:
    def __init__(self, path: Path | None = None, holds: Pack | None = None) -> None:
        """With no path, it takes a name that no earlier copy has."""
        self.path, self._holds = path, holds

    def write(self, file: EditablePack, pack: Pack, origins: Sequence[int | None]) -> None:
        """Raises InputError, though only once for one state of the work."""
        if pack != self._holds:
            self._holds = pack
            path = self.path or unused_path(file.path, f"{file.path.name}.unsaved")
            file.save(pack, origins, path)
            self.path = path

    def remove(self) -> None:
        if self.path:
            with suppress(OSError):
                self.path.unlink()
        self.path = self._holds = None
