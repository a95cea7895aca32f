"""Locks between processes. The system drops them however a game ends."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from .folders import make_private

if TYPE_CHECKING:
    from filelock import BaseFileLock

Lock: TypeAlias = "BaseFileLock"


def lock(path: Path, patience_s: float) -> Lock:
    """For a `with`, which raises TimeoutError if another process keeps it."""
    from filelock import FileLock

    make_private(path.parent)
    return FileLock(path, patience_s, thread_local=False)


def lock_if_free(path: Path) -> "Lock | None":
    """Held until it is discarded."""
    held = lock(path, 0)
    try:
        held.acquire()
    except TimeoutError:
        return None
    return held


def discard(held: Lock) -> None:
    """Let it go, and leave no file behind."""
    with suppress(OSError):
        Path(held.lock_file).unlink()
    held.release()


def is_held(path: Path) -> bool:
    """The file of one that is not held is removed."""
    with suppress(OSError):
        if path.is_file():
            if (held := lock_if_free(path)) is None:
                return True
            discard(held)
    return False
