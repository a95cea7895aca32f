"""The files that the game makes for a player: packs named after their titles, and the share codes that were played."""

import re
from contextlib import suppress
from pathlib import Path

from ...engine.level import Pack, digest
from ..folders import data_folder, levels_folder, make_private
from ..text import InputError, cause_of, decode, read_bytes, write_atomically
from .kept_copies import unused_path
from .pack_toml import pack_toml

_LONGEST_STEM = 60
_DEVICES = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")  # no file on Windows can have such a name


def stem_for(title: str) -> str:
    """With only what every file system allows, and so no way out of its folder."""
    stem = " ".join(re.sub(r"[^\w'(),!&+-]+", " ", title)[:_LONGEST_STEM].split()) or "Pack"
    return f"{stem} pack" if _DEVICES.fullmatch(stem) else stem


def path_named_after(title: str) -> Path:
    """Among the player's own packs. No file has it yet."""
    return unused_path(levels_folder() / "any", stem_for(title), ".toml")


def add_to_own_packs(pack: Pack) -> Path:
    """An earlier copy that is still unchanged is used again. Raises InputError."""
    text = pack_toml(pack)
    for path in levels_folder().glob(f"{stem_for(pack.title)}*.toml"):
        with suppress(InputError):
            if decode(read_bytes(path)) == text:
                return path
    return _written(path_named_after(pack.title), text)


def codes_folder() -> Path:
    return data_folder() / "codes"


def keep_a_code(pack: Pack) -> Path:
    """The same code gives the same file again. Raises InputError."""
    text = pack_toml(pack)
    path = codes_folder() / f"{stem_for(pack.title)} {digest(text)[:8]}.toml"
    return path if path.exists() else _written(path, text)


def remove_a_code(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"it cannot be removed: {cause_of(error)}") from None


def _written(path: Path, text: str) -> Path:
    try:
        make_private(path.parent)
        write_atomically(path, text)
    except OSError as error:
        raise InputError(f"it cannot be saved among your packs: {cause_of(error)}") from None
    return path
