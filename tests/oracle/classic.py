"""Classic, written a second time and differently. It imports nothing of the product."""

MAZES = [
    {"start": (5, 1), "finish": (1, 5), "walls": {(2, 2), (3, 5), (4, 3)}, "holes": {(1, 4), (3, 4), (4, 1), (5, 5)}},
    {
        "start": (1, 1),
        "finish": (5, 5),
        "walls": {(1, 5), (5, 1)},
        "holes": {(2, 2), (2, 4), (3, 2), (4, 1), (4, 4), (5, 3)},
    },
    {
        "start": (4, 1),
        "finish": (4, 5),
        "walls": {(1, 1), (1, 2), (2, 5), (3, 3), (5, 1), (5, 5)},
        "holes": {(1, 3), (2, 1), (4, 4), (5, 2)},
    },
    {"start": (1, 5), "finish": (5, 1), "walls": {(2, 2), (2, 4), (3, 2), (4, 4), (5, 3)}, "holes": {(2, 3), (4, 1)}},
    {
        "start": (3, 2),
        "finish": (2, 5),
        "walls": {(1, 5), (3, 1), (3, 4), (4, 2), (5, 1)},
        "holes": {(1, 1), (2, 3), (3, 5), (4, 1), (5, 4)},
    },
]
ROUTES = [
    ["right", "up", "up", "right", "up", "right", "right", "up"],
    ["right", "right", "down", "down", "right", "right", "down", "down"],
    ["up", "right", "up", "right", "right", "down", "right", "down"],
    ["down", "down", "left", "left", "down", "left", "down", "left"],
    ["up", "up", "right", "right", "down", "right"],
]
WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def obstacle(maze, cell):
    if cell in maze["holes"]:
        return "hole"
    return "wall" if cell in maze["walls"] or not (1 <= cell[0] <= 5 and 1 <= cell[1] <= 5) else None


def distance(maze):
    reached, steps = {maze["start"]}, 0
    while maze["finish"] not in reached:
        context = {(row + down, column + right) for row, column in reached for down, right in WAYS.values()}
        fresh = {cell for cell in context - reached if not obstacle(maze, cell)}
        if not fresh:
            return None
        reached, steps = reached | fresh, steps + 1
    return steps


def opening(level=1):
    path = [MAZES[level - 1]["start"]]
    return {"status": "playing", "level": level, "done": level - 1, "path": path, "failures": [], "last": None}


def step(game, command):
    if command == "restart":
        return opening()
    way = next((way for way in WAYS if isinstance(command, str) and _names(way, command.strip().lower())), None)
    if way is None or game["status"] != "playing":
        return game
    maze, here = MAZES[game["level"] - 1], game["path"][-1]
    there = (here[0] + WAYS[way][0], here[1] + WAYS[way][1])
    if kind := obstacle(maze, there):
        failures = sorted({*game["failures"], (game["level"], here, way, kind)})
        return game | {"failures": failures, "last": kind, "status": "deadlocked" if len(failures) > 1 else "playing"}
    if there != maze["finish"]:
        return game | {"path": [*game["path"], there]}
    if game["level"] < 5:
        return opening(game["level"] + 1)
    return game | {"path": [*game["path"], there], "done": 5, "status": "completed"}


def _names(way, word):
    return word in (way, f"arrow{way}", f"tilt {way}", f"tilt-{way}")
