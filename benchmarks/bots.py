"""Steps a second with random actions: through Gymnasium beside MiniGrid, and through `play --json`."""

import json
import subprocess
import time
from statistics import median

import gymnasium
import minigrid  # noqa: F401 - registers its environments
import numpy as np

import tiltmaze_tui.gym  # noqa: F401 - the same
from tests.e2e.terminal import COMMAND
from tiltmaze_tui.engine.inputs import BY_WORD
from tiltmaze_tui.storage.levels.packs import load_pack

from .measure import print_table

STEPS = 4000
ROOMS = [(name, n + 1) for name in ("traps", "trials", "puzzles") for n in range(len(load_pack(name).levels))]


def _through_gymnasium(name: str, **options: object) -> float:
    env = gymnasium.make(name, **options)
    env.reset(seed=0)
    actions, began = np.random.default_rng(0).integers(env.action_space.n, size=STEPS).tolist(), time.perf_counter()
    for action in actions:
        if any(env.step(action)[2:4]):
            env.reset()
    return STEPS / (time.perf_counter() - began)


def _through_json(pack: str, level: int) -> tuple[float, float]:
    """With each answer read before the next command is sent, and with the same commands sent ahead.

    After a death, a clear or being stranded it goes back to the room's start.
    """
    command, sent = [COMMAND, "play", pack, "--level", str(level), "--json"], []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        state, began = json.loads(game.stdout.readline()), time.perf_counter()
        for word in np.random.default_rng(0).choice(list(BY_WORD), STEPS).tolist():
            ended = state["status"] != "playing" or state["stranded"]
            sent.append(f"{'last room' if state['level'] != level else 'restart' if ended else word}\n")
            game.stdin.write(sent[-1])
            game.stdin.flush()
            state = json.loads(game.stdout.readline())
        in_turn = STEPS / (time.perf_counter() - began)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        game.stdout.readline()
        began = time.perf_counter()
        game.communicate("".join(sent))
        return in_turn, STEPS / (time.perf_counter() - began)


def run() -> None:
    ours, theirs = [], []
    for number, (pack, level) in enumerate(ROOMS):
        ours.append(_through_gymnasium("tiltmaze/Room-v0", pack=pack, level=level))
        theirs += [_through_gymnasium("MiniGrid-DoorKey-8x8-v0")] if number % 10 == 0 else []
    in_turn, ahead = zip(*(_through_json(*room) for room in ROOMS), strict=True)
    rows = [
        [name, f"{median(rates):,.0f}", f"{min(rates):,.0f}", target]
        for name, rates, target in (
            ("MiniGrid DoorKey-8x8", theirs, ""),
            (f"`tiltmaze/Room-v0`, {len(ROOMS)} rooms", ours, f"{3 * median(theirs):,.0f}"),
            ("`play --json`, the same rooms, commands sent ahead", ahead, "3,000"),
            ("`play --json`, each answer parsed before the next command", in_turn, "3,000"),
        )
    ]
    print_table([f"Steps a second, over {STEPS:,}", "Median", "Slowest", "Target for the median"], *rows)
