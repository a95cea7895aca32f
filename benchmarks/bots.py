"""Steps a second with random actions: through Gymnasium beside MiniGrid, and through `play --json`."""

import gc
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
FIVE_ROOMS = (3, 12, 19, 24, 36)
ROOMS = [(name, n + 1) for name in ("traps", "trials", "puzzles") for n in range(len(load_pack(name).levels))]


def _through_gymnasium(name: str, actions_used: int, **options: object) -> float:
    env = gymnasium.make(name, **options)
    env.reset(seed=0)
    actions = np.random.default_rng(0).integers(actions_used, size=STEPS).tolist()
    gc.collect()  # or what importing left behind is collected in the middle of a tenth of a second
    began = time.perf_counter()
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
    five, theirs = [], []
    for level in FIVE_ROOMS:
        five.append(_through_gymnasium("tiltmaze/Room-v1", 9, pack="traps", level=level))
        theirs.append(_through_gymnasium("MiniGrid-DoorKey-8x8-v0", 3))
    others = [room for room in ROOMS if room[0] != "traps" or room[1] not in FIVE_ROOMS]
    rest = [_through_gymnasium("tiltmaze/Room-v1", 9, pack=pack, level=level) for pack, level in others]
    in_turn, ahead = zip(*(_through_json(*room) for room in ROOMS), strict=True)
    rows = [
        [name, f"{median(rates):,.0f}", f"{min(rates):,.0f}", f"{median(rates) / median(theirs):.1f}"]
        for name, rates in (
            ("MiniGrid DoorKey-8x8, with its three moving actions", theirs),
            ("`tiltmaze/Room-v1`, trap rooms 3, 12, 19, 24 and 36", five),
            (f"`tiltmaze/Room-v1`, {len(ROOMS)} rooms", five + rest),
            ("`play --json`, the same rooms, commands sent ahead", ahead),
            ("`play --json`, each answer parsed before the next command", in_turn),
        )
    ]
    print_table([f"Steps a second, over {STEPS:,}", "Median", "Slowest", "Median, to MiniGrid's"], *rows)
