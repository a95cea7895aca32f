"""How much plain mode says. These are counts, and so the same on every machine."""

import os
from pathlib import Path
from statistics import median

from tests.kit import SHIPPED_ROOMS, FakeClock, Sitting, course_of, maze_words, obey
from tiltmaze_tui.engine.level import Level
from tiltmaze_tui.play.game import Game
from tiltmaze_tui.play.settings import Settings
from tiltmaze_tui.play.surroundings import PLAIN, Surroundings
from tiltmaze_tui.storage.levels.packs import recorded_routes
from tiltmaze_tui.storage.runs.archive import Archive
from tiltmaze_tui.workshop.version_1.mazes import generate_maze

from .measure import print_table


def run() -> None:
    home = Path(os.environ["TILTMAZE_HOME"])
    around = Surroundings(Archive(home), Settings(home / "settings.toml"), PLAIN, FakeClock())
    said: dict[str, list[str]] = {"A turn": [], "A thing": [], "An overview": []}
    for level in SHIPPED_ROOMS:
        game = Sitting(Game(around, course_of(level)))
        for key in recorded_routes()[level.version][:-1]:
            said["A thing"] += obey(game, "things").splitlines()
            said["An overview"].append(obey(game, "overview"))
            said["A turn"].append(obey(game, key.word))
    rows = []
    for (what, texts), limit in zip(said.items(), ("12; 30", "16", "60"), strict=True):
        counts = [len(text.split()) for text in texts]
        rows.append([what, len(counts), f"{median(counts):.0f}", max(counts), limit])
    print_table(["Words", "Counted", "Median", "Most", "Target"], *rows)
    maze = course_of(Level("Maze 7", generate_maze(21, 11, 7, "hard")))
    heard = [maze_words(Sitting(Game(around, maze)), follow) for follow in (False, True)]
    print_table(["Words through a 21x11 maze", "By steps", "By corridors"], ["Seed 7, hard", *heard])
    around.archive.close()
