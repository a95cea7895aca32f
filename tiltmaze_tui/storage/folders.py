"""Where things are kept."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: str) -> Path:
    """`levels` or `styles`: inside the package once installed, beside it in a checkout."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def _home(default: Path) -> Path:
    home = os.environ.get("TILTMAZE_HOME")
    return Path(home).expanduser().absolute() if home else default


def data_folder() -> Path:
    return _home(platformdirs.user_data_path("tiltmaze", appauthor=False))


def settings_path() -> Path:
    return _home(platformdirs.user_config_path("tiltmaze", appauthor=False)) / "settings.toml"


def levels_folder() -> Path:
    return data_folder() / "levels"
