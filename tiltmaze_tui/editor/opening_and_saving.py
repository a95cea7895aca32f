"""Between the editor and its file: the work that a file opens as, and what to ask before saving over it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..engine.level import Pack
from ..pages.page import Page
from ..storage.levels.editable_pack import EditablePack
from ..storage.levels.kept_copies import unused_path
from ..storage.levels.packs import parse_pack
from ..storage.text import decode, read_bytes
from . import dialogs, edits
from .dialogs import Answer
from .edit_state import EditState


def first_state(file: EditablePack, as_a_puzzle: bool) -> EditState:
    """What the file holds. If it is new, that is one blank level."""
    if file.pack:
        return EditState(file.pack, tuple(range(len(file.pack.levels))))
    title = file.default_title
    if as_a_puzzle:
        return EditState(Pack(title, (replace(edits.blank_level(title), jumps=0),), "count"), (None,))
    return EditState(Pack(title, (edits.blank_level("Level 1"),), "deadlock"), (None,))


def state_in_copy(file: EditablePack, copy: Path) -> EditState:
    pack = parse_pack(decode(read_bytes(copy)), file.default_title)
    in_the_file = len(file.pack.levels) if file.pack else 0
    return EditState(pack, tuple(at if at < in_the_file else None for at in range(len(pack.levels))))


def question_before_saving(file: EditablePack, then_quit: bool) -> Callable[[], Page[Answer]] | None:
    """If saving would overwrite something that the author may want."""
    if file.changed_on_disk():
        return partial(dialogs.before_overwriting, then_quit)
    if file.is_foreign or file.is_read_only:
        ask = dialogs.before_converting if file.is_foreign else dialogs.before_replacing_a_read_only_file
        return partial(ask, unused_path(file.path, file.path.stem, ".toml"), then_quit)
    return None
