"""Between the editor and its file: what it opens as, the copy of unsaved work, and saving."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..engine.level import Pack
from ..english import with_spaces
from ..pages.page import Page
from ..storage.folders import levels_folder
from ..storage.levels.editable_pack import EditablePack
from ..storage.levels.kept_copies import Claim, claim, unused_path
from ..storage.levels.own_packs import path_named_after, stem_for
from ..storage.levels.packs import parse_pack
from ..storage.text import InputError, cause_of, decode, printable, read_bytes
from . import dialogs, edits
from .answers import Answer
from .edit_state import EditState
from .kept_copy import KeptCopy


class EditedFile:
    file: EditablePack
    saved: Pack

    def __init__(self, as_a_puzzle: bool, claimed: Claim | None) -> None:
        """`as_a_puzzle` says what a new file begins as, and `claimed` keeps its name for it."""
        self._as_a_puzzle, self._copy = as_a_puzzle, KeptCopy(claimed)
        self._copy_fault = ""  # why the copy lacks the latest changes

    def read(self, path: Path) -> EditState:
        """What the file holds. If it is new, that is one blank level."""
        self.file = file = EditablePack(path)
        if file.pack:
            state = EditState(file.pack, tuple(range(len(file.pack.levels))))
        elif self._as_a_puzzle:
            blank = replace(edits.blank_level(file.default_title), jumps=0)
            state = EditState(Pack(file.default_title, (blank,), "count"), (None,))
        else:
            state = EditState(Pack(file.default_title, (edits.blank_level("Level 1"),), "deadlock"), (None,))
        self.saved = state.pack
        return state

    def keep_a_copy(self, unsaved: EditState | None) -> str:
        """Or with none, remove the copy. Gives a failure the first time, and tries again at every call."""
        fault = ""
        try:
            if unsaved:
                self._copy.write(self.file, unsaved.pack, unsaved.origins)
            else:
                self._copy.remove()
        except InputError as error:
            fault = f"A copy of your work was {error}."
        before, self._copy_fault = self._copy_fault, fault
        return fault if fault != before else ""

    def let_go(self) -> str:
        """Leave the copy to a later editor, and say what became of unsaved work."""
        which = "Earlier changes" if self._copy_fault else "Unsaved changes"
        kept = f"{which} are kept in {printable(str(self._copy.path))}." if self._copy.path else ""
        self._copy.let_go()
        return with_spaces(self._copy_fault, kept)

    def _claim(self, copy: Path) -> Claim:
        try:
            claimed = claim(copy)
        except OSError as error:
            raise InputError(f"the copy cannot be used: {cause_of(error)}") from None
        if claimed is None:
            raise InputError("another game has just taken it up")
        self._copy.let_go()
        self._copy = KeptCopy(claimed)
        return claimed

    def delete_the_copy(self, copy: Path) -> None:
        """One that an earlier editor left. Raises InputError."""
        self._claim(copy)
        copy.unlink(missing_ok=True)

    def take_up_the_copy(self, copy: Path) -> EditState:
        """One that an earlier editor left. Raises InputError."""
        claimed = self._claim(copy)
        try:
            pack = parse_pack(decode(read_bytes(copy)), self.file.default_title)
        except InputError:
            self._copy.let_go()  # or the next edit would be written over it
            raise
        self._copy = KeptCopy(claimed, pack)
        return EditState(pack, self._origins_of(pack))

    def _origins_of(self, pack: Pack) -> tuple[int | None, ...]:
        """By their names, since levels may have moved, and else by their places."""
        saved = [level.name for level in self.file.pack.levels] if self.file.pack else []
        names, origins = [level.name for level in pack.levels], list[int | None]()
        for at, name in enumerate(names):
            was_renamed = at < len(saved) and saved[at] not in names
            origin = saved.index(name) if name in saved else at if was_renamed else None
            origins.append(None if origin in origins else origin)
        return tuple(origins)

    def question_before_saving(self, then_quit: bool) -> Callable[[], Page[Answer]] | None:
        """If saving would overwrite something that the author may want."""
        file = self.file
        if file.changed_on_disk():
            return partial(dialogs.before_overwriting, then_quit)
        if file.is_foreign or file.is_read_only:
            ask = dialogs.before_converting if file.is_foreign else dialogs.before_replacing_a_read_only_file
            return partial(ask, unused_path(file.path, file.path.stem, ".toml"), then_quit)
        return None

    def save(self, state: EditState) -> None:
        """Among the player's own packs, a new title gives the file its name. Raises InputError."""
        self.file.save(state.pack, state.origins)
        self._copy.remove()
        path, title = self.file.path, state.pack.title
        is_ones_own = (path.parent, path.suffix) == (levels_folder(), ".toml")
        if is_ones_own and title != self.saved.title and path.stem != stem_for(title):
            with suppress(OSError):  # it is saved all the same
                self.file.rename(path_named_after(title))
                self._copy.let_go()
        self.saved = state.pack
