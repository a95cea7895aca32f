"""Rooms in the library, and the Gymnasium environment."""

import dataclasses
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import tiltmaze_tui as tilt
import tiltmaze_tui.gym
from tests.kit import OTHER_OLD_PACK, json_objects, playlist_of, room, tiltmaze
from tiltmaze_tui.engine.inputs import BY_WORD
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.rooms.simulation import play_turn, start
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.storage.levels.packs import parse_pack, recorded_routes
from tiltmaze_tui.view.observation_planes import PLANES, planes_of
from tiltmaze_tui.view.snapshot import view_of

WORDS = list(BY_WORD)
SOME_ROOMS = [("traps", 7), ("traps", 16), ("traps", 30), ("trials", 10), ("puzzles", 14), ("puzzles", 21)]


def as_json(value):
    if hasattr(value, "_asdict"):
        return {key: as_json(item) for key, item in value._asdict().items()}
    return [as_json(item) for item in value] if isinstance(value, tuple) else value


@pytest.mark.parametrize(("name", "number"), SOME_ROOMS)
def test_a_state_says_what_the_json_says(new_game, name, number):
    pack, stream = tilt.load_pack(name), SeededRandom(name, number)
    route = [key.word for key in recorded_routes()[pack.levels[number - 1].version]]
    commands = [*route[: len(route) // 2], *(stream.pick(WORDS) for _ in range(15)), "restart", *route]
    state = tilt.new_game(pack, number)
    for command, told in zip(
        commands, json_objects(new_game(playlist_of(pack.levels[number - 1]), front="json"), commands)[1:], strict=True
    ):
        state = tilt.step(state, command)
        keys = ["status", "score", "row", "column", "moves", "failures", "things", "warnings", "hazards", "jumps_left"]
        assert {key: as_json(getattr(state, key)) for key in keys} == {key: told[key] for key in keys}
        assert list(state.rows) == told.get("map", list(state.rows))
    assert (state.status, state.level, state.completed_levels) == ("completed", number, 1)
    assert tilt.step(state, "left") is state and state.path[-1] == (state.row, state.column)


def test_states_are_frozen_branch_and_have_the_same_key_when_they_play_the_same():
    pack = Pack("Two", (room("S...E", {"kind": "spikes", "at": [1, 4], "period_ms": 1000}),))
    states = [tilt.step(tilt.new_game(pack), "wait")]
    for command in ("right", "up", "left", "wait", "wait"):
        states.append(tilt.step(states[-1], command))
    assert len({state.key for state in states}) == 5 and states[0].key == states[5].key and states[0] != states[5]
    Room.of.cache_clear()
    assert tilt.step(tilt.new_game(pack), "wait") == states[0] != tilt.new_game(pack) == tilt.step(states[3], "restart")
    with pytest.raises(dataclasses.FrozenInstanceError):
        states[0].row = 2
    assert "World" not in repr((states[0], states[0].key))


def test_a_maze_can_begin_at_any_level_and_its_key_knows_a_failure():
    state = tilt.new_game(tilt.load_pack("classic"), level=3)
    assert (state.level, state.score, state.things, state.hazards) == (3, 0, (), ())
    bumped = next(after for word in WORDS if (after := tilt.step(state, word)).failures)
    assert bumped.key != state.key
    with pytest.raises(tilt.PackError, match="has no level 6"):
        tilt.new_game(tilt.load_pack("classic"), 6)


@pytest.mark.slow
def test_check_and_generate_give_what_the_commands_give():
    printed = tiltmaze("generate", "--seed", 3, "--size", "7x6", "--traps", "--difficulty", "easy").stdout
    assert tilt.generate(3, kind="traps", difficulty="easy", size=(7, 6)) == parse_pack(printed, "")
    assert tilt.check(tilt.generate(3)) == []
    (problem,) = tilt.check(Pack("Shut", (room("SE"), room("S#E"))))
    assert (problem.level, problem.rule) == (2, "finishable")
    for wrong in ({"kind": "cave"}, {"difficulty": "cruel"}, {"size": (1, 1)}, {"kind": "puzzle", "size": (6, 6)}):
        with pytest.raises(tilt.PackError):
            tilt.generate(1, **wrong)


def test_the_library_loads_neither_textual_nor_the_store():
    script = (
        "import sys, tiltmaze_tui as t; p = t.load_pack('trials'); t.step(t.new_game(p), 'up').things; t.check(p, 1)"
    )
    loaded = subprocess.run([sys.executable, "-c", f"{script}; print(*sys.modules)"], capture_output=True, text=True)
    assert {"tiltmaze_tui.library", "textual", "sqlite3"} & set(loaded.stdout.split()) == {"tiltmaze_tui.library"}


def make(**options):
    return gymnasium.make("tiltmaze/Room-v1", **options)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"pack": "classic", "level": 2},
        {"pack": "puzzles", "level": 21},
        {"puzzles": "easy"},
    ],
    ids=str,
)
def test_it_passes_gymnasiums_own_check_without_a_warning(options):
    env = make(render_mode="ansi", **options).unwrapped
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env)


@pytest.mark.parametrize(("name", "number"), SOME_ROOMS)
def test_an_observation_carries_every_link_and_countdown_and_the_mask_every_move(name, number):
    env, state = make(pack=name, level=number), tilt.new_game(pack := tilt.load_pack(name), number)
    observation, info = env.reset()
    for key in recorded_routes()[pack.levels[number - 1].version]:

        def cells(plane, observation=observation):
            layer = observation[..., PLANES.index(plane)]
            return {(row + 1, column + 1): layer[row, column] for row, column in np.argwhere(layer).tolist()}

        marks = {cell: -(-mark.fires_in_ms // 200) for mark in state.warnings[::-1] for cell in mark.cells}
        assert (cells("ball"), cells("mark")) == ({(state.row, state.column): 1}, marks)
        assert set(cells("hazard")) == set(state.hazards)
        for switch in (thing for thing in state.things if thing.links and thing.state != "spent"):
            links = {cells(plane).get(switch.cells[0]) for plane in ("trigger", "plate", "second_link")} - {None}
            worked = {cells("link")[cell] for thing in state.things if thing.id in switch.links for cell in thing.cells}
            assert not worked or links & worked
        assert info["action_mask"].tolist() == [
            word == "wait" or tilt.step(state, word).moves > state.moves for word in WORDS
        ]
        observation, reward, terminated, truncated, info = env.step(WORDS.index(key.word))
        state = tilt.step(state, key.word)
        assert (reward, terminated, truncated) == (state.score, state.status == "completed", False)


def test_a_death_terminates_a_long_wait_truncates_and_the_board_is_rendered():
    env = make(
        pack=Pack("P", (room("S.E", {"kind": "spikes", "at": [1, 2]}),)), max_episode_steps=5, render_mode="ansi"
    )
    for actions, ends in (([3, 8, 8, 8], (0, True, False)), ([8] * 5, (0, False, True))):
        env.reset()
        assert [env.step(action)[1:4] for action in actions][-1] == ends
    assert "BALL" in env.render() and "END" in env.render()


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments(mode):
    envs = gymnasium.make_vec("tiltmaze/Room-v1", 2, mode, pack="puzzles", level=1)
    envs.reset(seed=0)
    results = [envs.step(np.array([action, 8])) for action in [3] * 6 + [1] * 2 + [8]]
    envs.close()
    assert results[7][1].tolist() == [100, 0] and results[8][4]["action_mask"].shape == (2, 9)


@pytest.mark.parametrize("grade", ["easy", "normal", "hard"])
def test_each_reset_draws_another_puzzle_in_one_shape_from_the_stream_that_was_seeded_once(grade):
    def episodes(seed):
        env = make(puzzles=grade)
        seen = [env.reset(seed=seed)[0], *(env.reset()[0] for _ in range(50))]
        assert {observation.shape for observation in seen} == {(6, 6, len(PLANES))}
        return [observation.tobytes() for observation in seen]

    assert episodes(0) == episodes(0) != episodes(1) and len(set(episodes(0))) >= 45


def test_a_generated_pack_is_one_fixed_puzzle():
    env = make(pack=(pack := tilt.generate(0, kind="puzzle", difficulty="easy")))
    for _ in range(2):
        env.reset()
        assert [env.step(WORDS.index(word))[1:3] for word in tilt.solve(pack)][-1] == (100, True)


@pytest.mark.parametrize("level", [3, 12, 19, 24, 36])
def test_what_it_remembers_is_what_the_engine_gives_afresh(level):
    env, stream = make(pack="traps", level=level), SeededRandom(level)
    state = opening = start(Room.of(tilt.load_pack("traps").levels[level - 1]))
    env.reset()
    for _ in range(600):
        word = stream.pick(WORDS)
        observation, _, over, cut_short, info = env.step(WORDS.index(word))
        view = view_of(state := play_turn(state, BY_WORD[word]))
        assert observation.astype(np.uint8).tobytes() == planes_of(view)
        assert info["action_mask"].tolist() == [BY_WORD[word] in view.choices() for word in WORDS]
        if over or cut_short:
            state, _ = opening, env.reset()


def test_a_picture_has_the_boards_pixels_and_an_unknown_mode_is_refused_at_once():
    env = make(pack="puzzles", render_mode="rgb_array")
    env.reset()
    first = env.render()
    env.step(3)
    assert first.dtype == np.uint8 and first.shape == env.render().shape and (first != env.render()).any()
    assert (first == (0xFF, 0xD2, 0x3A)).all(axis=2).sum() > 500  # the ball
    with pytest.raises(ValueError, match="render_mode must be"), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        make(render_mode="pixels")


def test_it_has_every_piece_one_shape_and_a_mask_that_sampling_takes():
    for level in range(1, 37):
        env = gymnasium.make("tiltmaze/Room-v1", pack=OTHER_OLD_PACK, level=level, size=(8, 6))
        observation, info = env.reset()
        assert observation.shape == (6, 8, 18) and observation.dtype == "float32" and observation[5, 7, 0] == 1
        things = tilt.new_game(tilt.load_pack(OTHER_OLD_PACK), level).things
        for plane, kind in ((2, "marble"), (15, "bubble"), (16, "puck"), (17, "ramp")):
            cells = {(row + 1, column + 1) for row, column in zip(*observation[..., plane].nonzero(), strict=True)}
            assert cells == {thing.cells[0] for thing in things if thing.kind == kind}
        assert info["action_mask"][env.action_space.sample(mask=env.unwrapped.action_masks())] == 1
    with pytest.raises(tilt.PackError, match="size is 2x2, and the level needs"):
        gymnasium.make("tiltmaze/Room-v1", size=(2, 2))
