"""Locks between processes. SQLite's work alike on every platform, and the system drops them however a game ends."""

import os
import sqlite3
from pathlib import Path

from .folders import make_private


def lock(path: Path, patience_s: float = 0) -> sqlite3.Connection:
    """Held until the connection is closed. Raises sqlite3.OperationalError if another process keeps it."""
    make_private(path.parent)
    if not os.access(path, os.W_OK):
        path.open("ab").close()  # SQLite would not say why it cannot
    connection = sqlite3.connect(path, timeout=patience_s, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
