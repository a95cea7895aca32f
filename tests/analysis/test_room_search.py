"""A search's beat is ten ticks of play."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.kit import SHIPPED_ROOMS, by_turns, jumble, jumble_with_marbles, room, states_of
from tiltmaze_tui.analysis.room_search import RoomSearch
from tiltmaze_tui.analysis.solver import moves_in
from tiltmaze_tui.engine.inputs import MOVES, Input
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.rooms.simulation import tick
from tiltmaze_tui.engine.seeded_random import SeededRandom

streams = st.integers(0, 10**6).map(SeededRandom)
rooms = st.sampled_from(SHIPPED_ROOMS) | streams.map(jumble) | streams.map(jumble_with_marbles)


@pytest.mark.slow
@settings(max_examples=150)
@given(rooms, st.integers(0, 9), st.lists(st.integers(0, 8), min_size=5, max_size=25))
def test_each_outcome_of_a_search_is_what_ten_ticks_of_play_give(level, off_the_beat, choices):
    state = states_of(level, "_" * off_the_beat)[-1]
    search = RoomSearch(state.room)
    for choice in choices:
        if (node := search.at_rest(state)) is None:
            break
        outcomes, played = {outcome.key: outcome for outcome in search.outcomes(node)}, {}
        for key in (*MOVES, Input.WAIT):
            after = state
            for byte in by_turns(key):
                after = tick(after, Input(byte))[0]
            if key is Input.WAIT or after.moves > state.moves:
                played[key] = after
        assert played.keys() == outcomes.keys()
        for key, after in played.items():
            _, (_, cell), killer = outcome = outcomes[key]
            assert (cell, killer) == (after.ball.cell, after.death and after.death.trap)
            assert (cell == state.room.finish) == (after.status == "completed")
            assert after.status != "playing" or search.world_of(outcome.node) == after.world
        if not (alive := [after for after in played.values() if after.status == "playing"]):
            break
        state = alive[choice % len(alive)]


def test_a_hole_that_a_marble_can_plug_is_no_barrier():
    search = RoomSearch(Room(room("S..OE", marbles=[1, 2], jumps=0)))
    assert search.solve(search.opening) == [Input.RIGHT] * 4 and search.can_finish(search.opening)


def test_par_waits_where_the_quickest_route_would_take_more_moves():
    spikes = {"kind": "spikes", "at": [1, 5], "warning_ms": 400, "strike_ms": 2000, "period_ms": 4000}
    search = RoomSearch(Room(room("S.....E #......", spikes, jumps=0)))
    assert (moves_in(search.solve(search.opening)), moves_in(search.fewest_moves())) == (8, 6)
