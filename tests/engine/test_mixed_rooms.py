"""Seeded rooms of traps thrown together, as no author would."""

import pytest

from tests.kit import jumble, states_of
from tiltmaze_tui.engine.grid import OPEN
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.view.snapshot import view_of


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(4))
def test_no_mixture_strikes_unannounced_or_leaves_the_ball_off_the_floor(batch):
    strikes = 0
    for seed in range(60):
        stream = SeededRandom(batch, seed)
        level = jumble(stream)
        states = states_of(level, "".join(stream.pick("udlrR" + "_" * 25) for _ in range(200)))
        for tick, state in enumerate(states[1:], 1):
            assert state.status != "playing" or state.world.ground[state.ball.cell] in OPEN
            for cell, trap in state.world.hot - states[tick - 1].world.hot:
                strikes += 1
                earlier = states[max(0, tick - level.traps[trap].warning_ms // 20) : tick : 29]
                assert all(view_of(before).mark_at(level.grid.place(cell)) for before in earlier)
        world, state = states[40].world, states[40]
        for _ in range(60):
            world = state.room.elapse(world, state.ball.cell, 1)[0]
        assert state.room.elapse(state.world, state.ball.cell, 60)[0] == world
    assert strikes > 100
