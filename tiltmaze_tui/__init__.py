"""Tiltmaze. The names in `__all__` are the public library; every submodule is private."""

from .library import PackError, State, load_pack, new_game, solve, step

__all__ = ["PackError", "State", "load_pack", "new_game", "solve", "step"]
