"""With no colour, the terminal's characters alone give every link, direction and countdown."""

import re
from itertools import product

import pytest

from tests.tui.screen import game_app, keys, lines, running, words
from tiltmaze_tui.game.levels.playlists import Playlist
from tiltmaze_tui.records.places import PackLevel
from tiltmaze_tui.storage.levels.packs import load_pack, recorded_routes

KEYS = dict(zip("udlrUDLR.", "wsadWSAD.", strict=True))
SHAPES = {"^": "glint", "/": "crack", ":": "dust", "=": "lane", "W": "teeth", "+": "cross-hair", "!": "spark"}
SHAPES |= {"~": "ripple", '"': "footprint"}
LOOSE = {"marble": r"MARBLE|\(\d\)|\*\d?", "bubble": r"BUBBLE|%\d%|%\d?", "puck": r"PUCK|\$\d\$|\$\d?"}
ANY_LOOSE = "|".join(LOOSE.values())
ARROWS = {"^": "up", "v": "down", "<": "left", ">": "right"}


def cells_on_screen(screen, columns, rows):
    top, bottom = (next(y for y, line in enumerate(screen) if corner in line) for corner in "╔╚")
    left, right = screen[top].index("╔"), screen[top].index("╗")
    width, height = (right - left - 1) // columns, (bottom - top - 1) // rows
    for row, column in product(range(rows), range(columns)):
        x, y = left + 1 + column * width, top + 1 + row * height
        yield (row + 1, column + 1), [line[x : x + width] for line in screen[y : y + height]]


def read(screen, columns, rows, crumbles):
    """A crumbling floor has the bubble's sign, and no shipped room has both."""
    seen = {"marks": {}, "counts": {}, "directions": {}, "switches": set(), "worked": set(), "loose": set()}
    signs = {kind: sign for kind, sign in LOOSE.items() if not (crumbles and kind == "bubble")}
    for place, cell in cells_on_screen(screen, columns, rows):
        if mark := re.search(r'([\^/:=W+!~"])\1*(\d+)\1*$', cell[-1]):
            seen["marks"][place] = SHAPES[mark[1]], int(mark[2])
            cell = [line.replace(mark[1] * len(line), "") for line in (*cell[:-1], cell[-1][: mark.start()])]
        seen["loose"] |= {(kind, place) for kind, sign in signs.items() if re.search(sign, " ".join(cell))}
        text = re.sub("|".join(signs.values()), "*", " ".join(cell))
        if counts := re.findall(r"\d+", text):
            seen["counts"][place] = sorted(map(int, counts))
        if arrow := re.search("[v^<>]", text):
            seen["directions"][place] = ARROWS[arrow[0]]
        for before, letter in re.findall(r"(?=(.)([a-h]))", " " + text):
            if before != ".":
                seen["switches" if before in "(_" else "worked"].add((place, letter))
    return seen


def truth(view):
    def turns(milliseconds):
        return -(-milliseconds // 200)

    known = {"marks": {}, "counts": {}, "directions": {}, "links": set()}
    known["loose"] = {(thing.kind, thing.cells[0]) for thing in view.loose}
    for warning in reversed(view.warnings):
        exposed = [place for place in warning.cells if not view.is_shielded(place)]
        known["marks"] |= dict.fromkeys(exposed, (warning.mark, turns(warning.fires_in_ms)))
    for place, hazard in view.hazards.items():
        if hazard.ends_in_ms and (
            view.ground.at(place) in ".SE" or (view.ground.at(place) == "O" and hazard.thing.direction)
        ):
            known["counts"][place] = [turns(hazard.ends_in_ms)]
    for thing in view.things:
        if thing.direction:
            known["directions"] |= dict.fromkeys(thing.cells, thing.direction)
        for place in thing.cells:
            gaping = thing.kind == "trapdoor" and thing.state == "active" and view.ground.at(place) == "O"
            if thing.changes_in_ms and (thing.kind == "gate" or gaping):
                known["counts"][place] = sorted([*known["counts"].get(place, []), turns(thing.changes_in_ms)])
            if thing.kind == "gate" and thing.state == "shut" and thing.numbers.lasts_ms:
                known["counts"][place] = sorted([*known["counts"].get(place, []), turns(thing.numbers.lasts_ms)])
        if thing.state != "spent":
            known["links"] |= {pair for other in view.worked_by(thing) for pair in product(thing.cells, other.cells)}
    return known


async def along_every_solution(new_game, pack_name, size):
    pack = load_pack(pack_name)
    async with running(app := game_app(game := new_game(pack_name, chosen_pace="turns")), size) as pilot:
        for number, level in enumerate(pack.levels, 1):
            game.open(Playlist(PackLevel(pack_name, number), pack))
            for key in ["f12", *(KEYS[key] for key in recorded_routes()[level.version][:-1])]:
                await keys(pilot, key)
                yield (
                    app,
                    game.view(),
                    read(lines(app), level.grid.width, level.grid.height, "crumble" in {t.kind for t in level.traps}),
                    (level.name, game.session.state.ticks),
                )


@pytest.fixture(autouse=True)
def no_colour(home, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")


@pytest.mark.parametrize(
    "pack", [pytest.param("traps", marks=pytest.mark.slow), "trials", pytest.param("puzzles", marks=pytest.mark.slow)]
)
async def test_every_link_direction_and_countdown_can_be_read_at_80x24(new_game, pack):
    async for app, view, seen, moment in along_every_solution(new_game, pack, (80, 24)):
        switches, worked = seen.pop("switches"), seen.pop("worked")
        links = {(a, b) for (a, first), (b, second) in product(switches, worked) if first == second}
        assert seen | {"links": links} == truth(view), moment
        for thing in view.things:
            if not thing.cells and thing.state == "armed":  # it has no place yet, so the legend has its link
                assert f"({thing.label}) trigger: wakes {thing.kind}" in words(app), moment


def notes_in_the_frame(screen, ball):
    foot = next(line for line in screen if "╚" in line)
    yield from ((ball, tags) for tags in re.findall(r"@ on ([^═]*)", foot))
    for tags, spans in re.findall(r"(\S+) (r\d\S*)", foot):
        for top, bottom, left, right in re.findall(r"r(\d+)-?(\d*)c(\d+)-?(\d*)", spans):
            for place in product(range(int(top), int(bottom or top) + 1), range(int(left), int(right or left) + 1)):
                yield place, tags


@pytest.mark.parametrize(
    "pack", [pytest.param("traps", marks=pytest.mark.slow), "trials", pytest.param("puzzles", marks=pytest.mark.slow)]
)
async def test_every_letter_and_countdown_stays_at_40x20(new_game, pack):
    """What three characters cannot hold is named in the frame."""
    async for app, view, seen, moment in along_every_solution(new_game, pack, (40, 20)):
        known, screen = truth(view), lines(app)
        assert seen["marks"] == known["marks"], moment
        texts = {place: "".join(cell) for place, cell in cells_on_screen(screen, view.ground.width, view.ground.height)}
        counts = seen["counts"]
        for place, tags in notes_in_the_frame(screen, view.ball):
            texts[place] += tags
            counts[place] = [*counts.get(place, []), *map(int, re.findall(r"\d+", re.sub(ANY_LOOSE, "", tags)))]
        assert {p: set(found) for p, found in counts.items() if found} == {
            p: set(n) for p, n in known["counts"].items()
        }
        for switch in (thing for thing in view.things if thing.links and thing.state != "spent"):
            ends = [place for thing in (switch, *view.worked_by(switch)) for place in thing.cells]
            assert [place for place in ends if switch.label not in texts[place]] == [], moment
