"""Tiltmaze. The names in `__all__` are the public library; every submodule but `gym` is private."""

from .library import PackError, State, check, generate, load_pack, new_game, solve, step

__all__ = ["PackError", "State", "check", "generate", "load_pack", "new_game", "solve", "step"]
