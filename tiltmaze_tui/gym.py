"""Importing this registers `tiltmaze/Room-v0` and `tiltmaze/Room-v1` with Gymnasium. See docs/library.md."""

from functools import lru_cache
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .engine.level import ROOMS
from .generators.v3.puzzles import GRADES
from .view.art.pixels.image import board_image
from .view.observation_planes import FIRST_PLANES, WALL_VALUE

try:
    import gymnasium
except ImportError as error:
    raise ImportError('tiltmaze_tui.gym needs the gym extra: pip install ".[gym]"') from error

from . import library
from .engine import classic
from .engine.inputs import MOVES, STEPS, Input
from .engine.level import Pack
from .engine.observations import ObservationKind
from .engine.rooms.simulation import RoomState, play_turn
from .engine.rubric import CURRENT
from .engine.timeline import State, begin
from .generators.v2.puzzles import RECIPES
from .storage.levels.packs import level_numbered
from .view.art.letters.board import board_text
from .view.observation_planes import PLANES, planes_of
from .view.snapshot import view_of

__all__: list[str] = []

Array = NDArray[Any]

_ACTIONS = (*MOVES, Input.WAIT)
_MOST_STEPS = 500
_REMEMBERED_BYTES = 16 * 2**20  # of observations; an agent comes back to the same moments again and again


class RoomEnv(gymnasium.Env[Array, Any]):
    """Room-v0."""

    _planes, _generator = FIRST_PLANES, 2
    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 5}  # noqa: RUF012 - Gymnasium declares it so

    def __init__(
        self,
        pack: str | PathLike[str] | Pack = "trials",
        level: int = 1,
        puzzles: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be ansi, rgb_array or None, not {render_mode!r}")
        self.render_mode, self._puzzles = render_mode, puzzles
        self._opening: State | None = None
        self._seen: dict[object, tuple[Array, Array]] = {}
        if puzzles is None:
            whole = pack if isinstance(pack, Pack) else library.load_pack(pack)
            grid = self._open(whole, level).level.grid
            shape = grid.height, grid.width
        elif puzzles in RECIPES:
            recipe = (GRADES if self._generator == 3 else RECIPES)[puzzles]
            shape = recipe.rows, recipe.columns
        else:
            raise library.PackError(f"puzzles must be one of {', '.join(RECIPES)}")
        self.observation_space = gymnasium.spaces.Box(0, 255, (*shape, self._planes), np.uint8)
        self.action_space = gymnasium.spaces.Discrete(len(_ACTIONS))

    def _open(self, pack: Pack, level: int) -> State:
        alone = Pack(pack.title, (level_numbered(pack, level),), pack.failures)
        if later := [placed.kind for placed in alone.levels[0].pieces if placed.kind in PLANES[self._planes :]]:
            raise library.PackError(f"tiltmaze/Room-v0 has no plane for a {later[0]}; use tiltmaze/Room-v1")
        self._reward = float(CURRENT[pack.game].row(ObservationKind.FINISH).value)
        self._opening = self._state = begin(pack.game, alone).state
        self._seen.clear()
        return self._opening

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        if self._opening is None or (self._puzzles and seed is not None):
            number = int(self.np_random.integers(2**31)) if seed is None else seed
            self._state = self._open(_puzzle(number, str(self._puzzles), self._generator), 1)
        else:
            self._state = self._opening
        return self._observed()

    def step(self, action: int) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if not 0 <= action < len(_ACTIONS):
            raise ValueError(f"an action is 0 to {len(_ACTIONS) - 1}, not {action}")
        before, key = self._state, _ACTIONS[action]
        after = play_turn(before, key) if isinstance(before, RoomState) else classic.step(before, key)[0]
        self._state, cleared = after, (before.status, after.status) == ("playing", "completed")
        observation, info = self._observed()
        return observation, self._reward * cleared, after.status != "playing", False, info

    def action_masks(self) -> Array:
        """Where libraries that mask actions look for it."""
        return self._look()[1].astype(bool)

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            width, height, data = board_image(view_of(self._state))
            return np.frombuffer(data, np.uint8).reshape(height, width, 3).copy()
        return board_text(view_of(self._state)) if self.render_mode == "ansi" else None

    def _observed(self) -> tuple[Array, dict[str, Any]]:
        planes, mask = self._look()
        return planes.copy(), {"action_mask": mask.copy(), "status": self._state.status}

    def _as_observed(self, planes: Array) -> Array:
        return np.ascontiguousarray(planes[..., : self._planes])

    def _look(self) -> tuple[Array, Array]:
        state = self._state
        moment = (state.world, state.ball.cell, state.ticks > 0) if isinstance(state, RoomState) else state.place
        if (seen := self._seen.get(moment)) is None:
            view = view_of(state)
            planes = np.frombuffer(planes_of(view), np.uint8).reshape(view.ground.height, view.ground.width, -1)
            planes = self._as_observed(planes)
            if isinstance(state, RoomState) and state.loose:
                possible = {*state.room.choices(state.world, state.ball.cell), Input.WAIT}
            else:
                possible = {*view.landings(), Input.WAIT} if view.game == ROOMS else set(view.landings() or STEPS)
            if len(self._seen) * planes.nbytes > _REMEMBERED_BYTES:
                self._seen.clear()
            seen = self._seen[moment] = planes, np.array([key in possible for key in _ACTIONS], np.int8)
        return seen


class RoomEnvV1(RoomEnv):
    """It has planes for every piece, in floats, since learning libraries take a box of bytes for a picture."""

    _planes, _generator = len(PLANES), 3

    def __init__(
        self,
        pack: str | PathLike[str] | Pack = "trials",
        level: int = 1,
        puzzles: str | None = None,
        render_mode: str | None = None,
        size: tuple[int, int] | None = None,
    ) -> None:
        """With `size`, in columns and rows, the level is padded with wall at its right and below."""
        super().__init__(pack, level, puzzles, render_mode)
        rows, columns, _ = self.observation_space.shape or ()
        if size and (size[0] < columns or size[1] < rows):
            raise library.PackError(f"size is {size[0]}x{size[1]}, and the level needs {columns}x{rows}")
        self._shape = (size[1], size[0], self._planes) if size else (rows, columns, self._planes)
        self.observation_space = gymnasium.spaces.Box(0, 255, self._shape, np.float32)

    def action_masks(self) -> Array:
        return self._look()[1].copy()

    def _as_observed(self, planes: Array) -> Array:
        padded = np.zeros(self._shape, np.float32)
        padded[..., PLANES.index("ground")] = WALL_VALUE
        padded[: planes.shape[0], : planes.shape[1]] = planes
        return padded


@lru_cache(maxsize=256)
def _puzzle(seed: int, difficulty: str, generator: int) -> Pack:
    return library.generate(seed, kind="puzzle", difficulty=difficulty, generator=generator)


gymnasium.register("tiltmaze/Room-v0", f"{__name__}:RoomEnv", max_episode_steps=_MOST_STEPS)
gymnasium.register("tiltmaze/Room-v1", f"{__name__}:RoomEnvV1", max_episode_steps=_MOST_STEPS)
