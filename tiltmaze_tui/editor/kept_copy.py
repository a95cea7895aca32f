"""The copy of unsaved work that is kept beside the file, so that not even a kill loses it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..engine.level import Pack
from ..storage.levels.editable_pack import EditablePack
from ..storage.levels.kept_copies import Claim, claim_a_copy_of
from ..storage.locks import discard
from ..storage.text import InputError, cause_of

PAUSE_S = 1.0  # a front end calls `EditorController.after_a_pause` this often


class KeptCopy:
    def __init__(self, claim: Claim | None = None, holds: Pack | None = None) -> None:
        """With no claim, it makes one when it is first written."""
        self._claim, self._holds = claim, holds

    @property
    def path(self) -> Path | None:
        """None while nothing is kept."""
        return self._claim.copy if self._claim and self._holds else None

    def write(self, file: EditablePack, pack: Pack, origins: Sequence[int | None]) -> None:
        """Raises InputError, and is then still to be written."""
        if pack == self._holds:
            return
        try:
            self._claim = self._claim or claim_a_copy_of(file.path)
            file.save(pack, origins, self._claim.copy)
            file.date_as_read(self._claim.copy)
        except OSError as error:
            raise InputError(f"not saved: {cause_of(error)}") from None
        self._holds = pack

    def remove(self) -> None:
        if self.path:
            with suppress(OSError):
                self.path.unlink()
        self._holds = None

    def let_go(self) -> None:
        """Another editor may then take up what is kept."""
        if self._claim:
            discard(self._claim.lock)
        self._claim = self._holds = None
