"""The copies of unsaved work that the editor keeps beside a file: FILE.unsaved, FILE.unsaved1 and so on."""

import re
from itertools import count
from pathlib import Path

_ENDING = re.compile(r"\.unsaved\d*")


def is_a_kept_copy(path: Path) -> bool:
    return _ENDING.fullmatch(path.suffix) is not None


def _copies_in(folder: Path) -> list[Path]:
    return list(filter(is_a_kept_copy, folder.glob("*.unsaved*")))


def kept_copies(path: Path) -> list[Path]:
    """Newest first."""
    copies = (copy for copy in _copies_in(path.parent) if copy.stem == path.name)
    return sorted(copies, key=lambda copy: copy.lstat().st_mtime_ns, reverse=True)


def files_with_kept_copies(folder: Path) -> list[Path]:
    return [copy.with_suffix("") for copy in _copies_in(folder)]


def unused_path(beside: Path, stem: str, ending: str = "") -> Path:
    paths = (beside.with_name(f"{stem}{number or ''}{ending}") for number in count())
    return next(path for path in paths if not path.exists())
