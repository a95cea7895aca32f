"""Players who know no level, and learn only from what is said in reply to their keys."""

import re
from collections.abc import Callable
from itertools import product

from tests.analysis.reacting_bot import Sight, choose
from tiltmaze_tui.engine.grid import FINISH, FLOOR, HOLE, WALL, Grid, beside
from tiltmaze_tui.engine.inputs import BY_WORD, Input
from tiltmaze_tui.engine.world.timing import BEAT_MS

Press = Callable[[str], str]  # a key, named as in the settings, to the words that came back

_MOST_MOVES = 200
_WAY = "up|down|left|right"
_CELLS = r"r(\d+)c(\d+)(?: to r(\d+)c(\d+))?"
_SOLID = re.compile(r"wall|rubble|shut gate|(?<!deadly )(boulder|dart|sentry)(?!( \d)? in)")


class Lost(AssertionError):
    """What was said was not enough to play on."""


def _words(speech):
    """A screen reader may drop punctuation or name it, so none can be relied on."""
    words = re.findall(r"[a-z0-9]+", speech.lower())
    return " ".join(word for word in words if word not in ("dot", "period", "comma", "colon"))


def _heard(pattern, words):
    """The last match, since a screen reader may begin by repeating the line before."""
    if matches := list(re.finditer(pattern, words)):
        return matches[-1]
    raise Lost(f"listened for {pattern!r}, and heard {words!r}")


def _place(pattern, words):
    return tuple(map(int, _heard(pattern, words).groups()))


def whole(press, key):
    """With all that waits for Space."""
    speech = press(key)
    while "space for more" in speech:
        speech = speech.replace("Press space for more.", "") + press("space")
    return speech


def _finish(press):
    return _place(r"finish .*at r(?:ow )?(\d+)(?:c| column )(\d+)", _words(press("f")))


def finish_mazes(press: Press, opening: str) -> int:
    """Play from a level's opening words to the end of its pack, with the arrows. Gives the announced score."""
    words = _words(opening)
    while "completed" not in words:
        words = _finish_maze(press, words)
    return int(_heard(r"score (\d+)", words)[1])


def _finish_maze(press, words):
    """Depth first, trying the way towards the finish first."""
    finish, visited, trail = _finish(press), set(), []
    for _ in range(_MOST_MOVES):
        here = _place(r"row (\d+) column (\d+)", words)
        ways = {beside(here, BY_WORD[way]): way for way in _heard(rf"open((?: (?:{_WAY}))+)", words)[1].split()}
        visited.add(here)
        if fresh := [place for place in ways if place not in visited]:
            trail.append(here)
            target = min(fresh, key=lambda place: abs(place[0] - finish[0]) + abs(place[1] - finish[1]))
        elif trail and trail[-1] in ways:
            target = trail.pop()
        else:
            break
        words = _words(press(ways[target]))
        if re.search(r"level \d+ finished|completed", words):
            return words
    raise Lost(f"found no way to the finish, and last heard {words!r}")


def finish_room(press: Press) -> int:
    """Play one trap room by turns. Gives the number of moves that is announced."""
    finish = _finish(press)
    for _ in range(_MOST_MOVES):
        ball = _place(r"row (\d+) column (\d+)", _words(press("i")))
        ground, (hazards, warnings) = _ground(whole(press, "v")), _danger(_words(press("e")))
        words = _words(press(_key(choose(Sight(ground, ball, finish, hazards, warnings)))))
        if cleared := re.search(r"cleared in (\d+) move", words):
            return int(cleared[1])
        if "to restart" in words:
            break
    raise Lost(f"did not reach the finish, and last heard {words!r}")


def finish_by_travel(press: Press) -> int:
    """Pick the plate from the list of things and travel to it, and then the finish. Gives the moves announced."""
    for thing, arrival in (("plate", r"gate \w opens"), ("finish", r"cleared in (\d+) move")):
        if not any(re.match(thing, _words(press("]"))) for _ in range(20)):
            raise Lost(f"no {thing} is listed")
        heard = next(filter(None, (re.search(arrival, _words(press("\\"))) for _ in range(30))), None)
        if heard is None:
            raise Lost(f"did not reach the {thing}")
    return int(heard[1])


def _key(move):
    return "." if move is Input.WAIT else move.word.replace("jump ", "shift+")


def cells_heard(speech):
    """What is on each cell that is no wall, from the rows of the whole board."""
    heard = {}
    for row, reading in re.findall(r"row (\d+) ((?:(?!row \d).)*)", _words(speech)):
        for what, numbers in re.findall(r"(.+?) at((?: (?:\d+|to|and)\b)+) ?", reading):
            for first, last in re.findall(r"(\d+)(?: to (\d+))?", numbers):
                heard |= {(int(row), column): what for column in range(int(first), int(last or first) + 1)}
    return heard


def _ground(speech):
    height, width = _place(r"(\d+) rows? (\d+) columns? what is not", _words(speech))
    if not (heard := cells_heard(speech)):
        raise Lost(f"heard no board in {speech!r}")
    rows = (
        "".join(_letter(heard.get((row, column), "wall")) for column in range(1, width + 1))
        for row in range(1, height + 1)
    )
    return Grid(tuple(rows))


def _letter(role):
    return HOLE if "hole" in role else FINISH if "finish" in role else WALL if _SOLID.search(role) else FLOOR


def _danger(words):
    _heard(r"right \w+ .*(no danger|deadly at|turns? at)", words)  # silence must not pass for safety
    hazards, warnings = set(), []
    for turns, spans in re.findall(
        r"(?:deadly(?: for \d+ turns?)?|in (\d+) turns?) at((?: (?:and|to|r\d+c\d+)\b)+)", words
    ):
        cells = set()
        for top, left, bottom, right in re.findall(_CELLS, spans):
            cells.update(product(range(int(top), int(bottom or top) + 1), range(int(left), int(right or left) + 1)))
        if turns:
            warnings.append((cells, int(turns) * BEAT_MS))
        else:
            hazards |= cells
    return hazards, warnings
