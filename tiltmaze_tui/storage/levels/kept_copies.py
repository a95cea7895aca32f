"""The copies of unsaved work that the editor keeps beside a file: FILE.unsaved, FILE.unsaved1 and so on.

An editor holds a lock on its copy's name for as long as it runs, so that no other can take or delete live work.
"""

import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..locks import Lock, is_held, lock_if_free

_ENDING = re.compile(r"\.unsaved\d*")


class Claim(NamedTuple):
    copy: Path
    lock: Lock

    @property
    def file(self) -> Path:
        return self.copy.with_suffix("")


def is_a_kept_copy(path: Path) -> bool:
    return _ENDING.fullmatch(path.suffix) is not None


def _lock_of(copy: Path) -> Path:
    return copy.with_name(f".{copy.name}.lock")


def claim(copy: Path) -> Claim | None:
    """None if a running editor has it. Raises OSError."""
    lock = lock_if_free(_lock_of(copy))
    return Claim(copy, lock) if lock else None


def _claim_the_first_free(copies: Iterable[Path]) -> Claim:
    return next(filter(None, (claim(copy) for copy in copies if not copy.exists())))


def claim_a_copy_of(path: Path) -> Claim:
    return _claim_the_first_free(Path(f"{path}.unsaved{number or ''}") for number in count())


def claim_a_new_file(folder: Path, stem: str) -> Claim:
    """The first copy of STEM N.toml, a file that nobody has saved or begun."""
    begun = {copy.stem for copy in _copies_in(folder)}
    paths = (folder / f"{stem} {number}.toml" for number in count(1))
    return _claim_the_first_free(
        Path(f"{path}.unsaved") for path in paths if not path.exists() and path.name not in begun
    )


def _copies_in(folder: Path) -> list[Path]:
    return list(filter(is_a_kept_copy, folder.glob("*.unsaved*")))


def abandoned_copies(path: Path) -> list[Path]:
    """Those whose editor has ended, newest first."""
    copies = (copy for copy in _copies_in(path.parent) if copy.stem == path.name and not is_held(_lock_of(copy)))
    return sorted(copies, key=lambda copy: copy.lstat().st_mtime_ns, reverse=True)


def files_with_abandoned_copies(folder: Path) -> list[Path]:
    return [copy.with_suffix("") for copy in _copies_in(folder) if not is_held(_lock_of(copy))]


def unused_path(beside: Path, stem: str, ending: str) -> Path:
    paths = (beside.with_name(f"{stem}{number or ''}{ending}") for number in count())
    return next(path for path in paths if not path.exists())
