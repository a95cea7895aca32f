"""Tiltmaze. The names in `__all__` are the public library; every submodule but `gym` is private."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .library import PackError, State, check, generate, load_pack, new_game, solve, step

__all__ = ["PackError", "State", "check", "generate", "load_pack", "new_game", "solve", "step"]


def __getattr__(name: str) -> object:
    """The library is imported on first use, so that the game's own start does not pay for it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import library

    return getattr(library, name)


def __dir__() -> list[str]:
    return __all__
