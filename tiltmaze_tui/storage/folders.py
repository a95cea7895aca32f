"""Where things are kept."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: str) -> Path:
    """`levels` or `styles`: inside the package once installed, beside it in a checkout."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def _folder(for_settings: bool) -> Path:
    if home := os.environ.get("TILTMAZE_HOME"):
        return Path(home).expanduser().absolute()
    import platformdirs

    usual = platformdirs.user_config_path if for_settings else platformdirs.user_data_path
    return usual("tiltmaze", appauthor=False)


def data_folder() -> Path:
    return _folder(for_settings=False)


def settings_path() -> Path:
    return _folder(for_settings=True) / "settings.toml"


def levels_folder() -> Path:
    return data_folder() / "levels"
