"""Where things are kept."""

import os
import sys
from pathlib import Path

from platformdirs import PlatformDirs

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: str) -> Path:
    """`levels` or `styles`: inside the package once installed, beside it in a checkout."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def _folder(for_settings: bool) -> Path:
    if home := os.environ.get("TILTMAZE_HOME"):
        return Path(home).expanduser().absolute()
    folders = PlatformDirs("tiltmaze", appauthor=False)
    usual = folders.user_config_path if for_settings else folders.user_data_path
    if sys.platform == "darwin":
        # platformdirs obeys XDG here, but releases have done so only for a player who had just that folder.
        own = Path.home() / "Library/Application Support/tiltmaze"
        return usual if usual.is_dir() and not own.is_dir() else own
    return usual


def make_private(folder: Path) -> None:
    """Make a folder of ours, and those above it that are missing, for the owner alone."""
    require_no_file_at(folder)
    for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
        missing.mkdir(0o700, exist_ok=True)


def require_no_file_at(folder: Path) -> None:
    if file := next((path for path in (folder, *folder.parents) if path.is_file()), None):
        raise NotADirectoryError(f"{file} is a file, and not a folder")


def data_folder() -> Path:
    return _folder(for_settings=False)


def settings_path() -> Path:
    return _folder(for_settings=True) / "settings.toml"


def levels_folder() -> Path:
    return data_folder() / "levels"
