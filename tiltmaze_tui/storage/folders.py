"""Where things are kept."""

import os
import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: str) -> Path:
    """`levels` or `styles`: inside the package once installed, beside it in a checkout."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def _folder(for_settings: bool) -> Path:
    if home := os.environ.get("TILTMAZE_HOME"):
        return Path(home).expanduser().absolute()
    variable, usual = ("XDG_CONFIG_HOME", ".config") if for_settings else ("XDG_DATA_HOME", ".local/share")
    named = os.environ.get(variable, "").strip()
    by_xdg = (Path(named) if os.path.isabs(named) else Path.home() / usual) / "tiltmaze"
    if sys.platform == "win32":
        import platformdirs

        return platformdirs.user_data_path("tiltmaze", appauthor=False)
    if sys.platform == "darwin":
        # Only some versions of platformdirs obey XDG here, so a release may have used either folder.
        own = Path.home() / "Library/Application Support/tiltmaze"
        return by_xdg if named and by_xdg.is_dir() and not own.is_dir() else own
    return by_xdg


def data_folder() -> Path:
    return _folder(for_settings=False)


def settings_path() -> Path:
    return _folder(for_settings=True) / "settings.toml"


def levels_folder() -> Path:
    return data_folder() / "levels"
