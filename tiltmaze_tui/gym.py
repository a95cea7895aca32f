"""Importing this registers `tiltmaze/Room-v1` with Gymnasium. See docs/library.md."""

from collections.abc import Container
from functools import cache
from itertools import cycle
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import gymnasium
except ImportError as error:
    raise ImportError('tiltmaze_tui.gym needs the gym extra: pip install ".[gym]"') from error

from . import library
from .engine import classic
from .engine.inputs import MOVES, STEPS, Input
from .engine.level import ROOM_RULES, Level, Pack
from .engine.observations import ObservationKind
from .engine.rooms.simulation import RoomState, play_turn
from .engine.rubric import CURRENT
from .engine.timeline import State, begin
from .engine.turning import WAYS_TO_TURN, turned
from .generators.puzzles.grading import GRADES, WEEK
from .storage.levels.dailies import every_daily
from .storage.levels.packs import level_numbered
from .view.art.letters.board import board_text
from .view.art.pixels.image import board_image
from .view.observation_planes import PLANES, WALL_VALUE, planes_of
from .view.snapshot import view_of

__all__: list[str] = []

Array = NDArray[Any]

_ACTIONS = (*MOVES, Input.WAIT)
_MOST_STEPS = 500
_BALL = PLANES.index("ball")
_REMEMBERED_BYTES = 32 * 2**20  # of observations; an agent comes back to the same moments again and again
_PUZZLE_SIDE = max(max(grade.columns, grade.rows) for grade in GRADES.values())  # however it is turned


@cache
def _stock(difficulty: str) -> list[Level]:
    from_monday = [name for name, days in WEEK.items() for _ in range(days)]
    return [level for level, name in zip(every_daily(), cycle(from_monday)) if name == difficulty]


class _Moment:
    """A state that an agent has met, with all that has been worked out for it."""

    __slots__ = ("after", "mask", "planes", "state")

    def __init__(self, state: State, planes: Array, mask: Array) -> None:
        self.state, self.planes, self.mask = state, planes, mask
        self.after: list[_Moment | None] = [None] * len(_ACTIONS)


class RoomEnv(gymnasium.Env[Array, Any]):
    """Observations are floats, since learning libraries take a box of bytes for a picture."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 5}  # noqa: RUF012 - Gymnasium declares it so

    def __init__(
        self,
        pack: str | PathLike[str] | Pack = "trials",
        level: int = 1,
        puzzles: str | None = None,
        render_mode: str | None = None,
        size: tuple[int, int] | None = None,
    ) -> None:
        """With `size`, in columns and rows, the level is padded with wall at its right and below."""
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be ansi, rgb_array or None, not {render_mode!r}")
        if puzzles not in (None, *GRADES):
            raise library.PackError(f"puzzles must be one of {', '.join(GRADES)}")
        self.render_mode, self._stock = render_mode, _stock(puzzles) if puzzles else []
        if self._stock:
            whole, columns, rows = Pack("", (self._stock[0],)), _PUZZLE_SIDE, _PUZZLE_SIDE
        else:
            whole = pack if isinstance(pack, Pack) else library.load_pack(pack)
            columns, rows = (grid := level_numbered(whole, level).grid).width, grid.height
        if size and (size[0] < columns or size[1] < rows):
            raise library.PackError(f"size is {size[0]}x{size[1]}, and the level needs {columns}x{rows}")
        self._padding = np.zeros((*(size or (columns, rows))[::-1], len(PLANES)), np.uint8)
        self._padding[..., PLANES.index("ground")] = WALL_VALUE
        self.observation_space = gymnasium.spaces.Box(0, 255, self._padding.shape, np.float32)
        self.action_space = gymnasium.spaces.Discrete(len(_ACTIONS))
        self._reward = float(CURRENT[whole.game].row(ObservationKind.FINISH).value)
        self._met: dict[object, _Moment] = {}
        self._scenes: dict[object, Array] = {}
        self._masks: dict[object, Array] = {}
        alone = Pack(whole.title, (whole.levels[0 if self._stock else level - 1],), whole.failures)
        self._opening = begin(whole.game, alone).state
        self._now = self._moment_of(self._opening)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        if self._stock:
            index, way = divmod(int(self.np_random.integers(len(self._stock) * WAYS_TO_TURN)), WAYS_TO_TURN)
            self._opening = begin(ROOM_RULES, Pack("", (turned(self._stock[index], way),))).state
            self._forget()
        self._now = self._moment_of(self._opening)
        return self._observed()

    def step(self, action: int) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if not 0 <= action < len(_ACTIONS):
            raise ValueError(f"an action is 0 to {len(_ACTIONS) - 1}, not {action}")
        before, key = self._now.state, _ACTIONS[action]
        if (after := self._now.after[action]) is None:
            state = play_turn(before, key) if isinstance(before, RoomState) else classic.step(before, key)[0]
            after = self._now.after[action] = self._moment_of(state)
        self._now, status = after, after.state.status
        observation, info = self._observed()
        reward = self._reward if (before.status, status) == ("playing", "completed") else 0.0
        return observation, reward, status != "playing", False, info

    def action_masks(self) -> Array:
        """Where libraries that mask actions look for it."""
        return self._now.mask.copy()

    def render(self) -> Any:
        view = view_of(self._now.state)._replace(trail=())  # which may be that of another episode
        if self.render_mode == "rgb_array":
            width, height, data = board_image(view)
            return np.frombuffer(data, np.uint8).reshape(height, width, 3).copy()
        return board_text(view) if self.render_mode == "ansi" else None

    def _observed(self) -> tuple[Array, dict[str, Any]]:
        now = self._now
        return now.planes.astype(np.float32), {"action_mask": now.mask.copy(), "status": now.state.status}

    def _moment_of(self, state: State) -> _Moment:
        """States that play the same from here on share one."""
        if isinstance(state, RoomState):
            key: object = state.world, state.ball, state.loose, state.status, state.ticks > 0
        else:
            key = state.place, state.status, frozenset(state.failures) if state.pack.failures == "deadlock" else None
        if (moment := self._met.get(key)) is None:
            if len(self._met) * self._padding.nbytes > _REMEMBERED_BYTES:
                self._forget()
            moment = self._met[key] = self._new_moment(state)
        return moment

    def _new_moment(self, state: State) -> _Moment:
        if not isinstance(state, RoomState) or state.level.is_puzzle:
            view = view_of(state)
            possible = view.choices() if view.game == ROOM_RULES else view.landings() or STEPS
            return _Moment(state, self._planes_of(state), _mask_of(possible))
        # Among traps alone, moments that differ only in the ball's place share all but one number.
        world, cell, (row, column) = state.world, state.ball.cell, state.place
        scene = world, cell if cell in state.room.switches else None, state.ticks > 0
        if (without_ball := self._scenes.get(scene)) is None:
            without_ball = self._scenes[scene] = self._planes_of(state)
            without_ball[row - 1, column - 1, _BALL] = 0
        planes = without_ball.copy()
        planes[row - 1, column - 1, _BALL] = 1
        if (mask := self._masks.get(spot := (world.ground, cell, world.jumps))) is None:
            mask = self._masks[spot] = _mask_of(view_of(state).choices())
        return _Moment(state, planes, mask)

    def _planes_of(self, state: State) -> Array:
        view, planes = view_of(state), self._padding.copy()
        height, width = view.ground.height, view.ground.width
        planes[:height, :width] = np.frombuffer(planes_of(view), np.uint8).reshape(height, width, -1)
        return planes

    def _forget(self) -> None:
        self._met.clear()
        self._scenes.clear()
        self._masks.clear()


def _mask_of(possible: Container[Input]) -> Array:
    return np.array([key in possible for key in _ACTIONS], np.int8)


gymnasium.register("tiltmaze/Room-v1", f"{__name__}:RoomEnv", max_episode_steps=_MOST_STEPS)
