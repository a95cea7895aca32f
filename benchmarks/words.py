"""How much plain mode says. These are counts, and so the same on every machine."""

import os
from pathlib import Path
from statistics import median

from tests.kit import SHIPPED_ROOMS, FakeClock, Sitting, maze_words, obey, playlist_of
from tiltmaze_tui.engine.level import Level
from tiltmaze_tui.game.context import PLAIN, GameContext
from tiltmaze_tui.game.game import Game
from tiltmaze_tui.game.settings import Settings
from tiltmaze_tui.generators.mazes import generate_maze
from tiltmaze_tui.storage.levels.packs import recorded_routes
from tiltmaze_tui.storage.runs.run_store import RunStore

from .measure import print_table


def run() -> None:
    home = Path(os.environ["TILTMAZE_HOME"])
    context = GameContext(RunStore(home), Settings(home / "settings.toml"), PLAIN, FakeClock())
    said: dict[str, list[str]] = {
        "A turn among traps": [],
        "A turn in a puzzle": [],
        "A line of the list of things": [],
        "An overview": [],
    }
    for level in SHIPPED_ROOMS:
        game = Sitting(Game(context, playlist_of(level)))
        for key in recorded_routes()[level.version][:-1]:
            said["A line of the list of things"] += obey(game, "things").splitlines()
            said["An overview"].append(obey(game, "overview"))
            said["A turn in a puzzle" if level.is_puzzle else "A turn among traps"].append(obey(game, key.word))
    rows = []
    for what, texts in said.items():
        counts = [len(text.split()) for text in texts]
        rows.append([what, len(counts), f"{median(counts):.0f}", max(counts)])
    print_table(["Words", "Counted", "Median", "Most"], *rows)
    maze = playlist_of(Level("Maze 7", generate_maze(21, 11, 7, "hard")))
    heard = [maze_words(Sitting(Game(context, maze)), follow) for follow in (False, True)]
    print_table(["Words through a 21x11 maze", "By steps", "By corridors"], ["Seed 7, hard", *heard])
    context.store.close()
