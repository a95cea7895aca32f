"""The whole board in the drawn style."""

from collections import defaultdict
from functools import lru_cache
from itertools import product

from ....engine.grid import EDGE, HOLE, OPEN, WALL, Grid, Place, beside
from ....engine.inputs import STEPS, Input
from ....engine.level import MAZE_RULES
from ....engine.pieces import piece_named
from ....engine.world.things import Thing
from ...snapshot import Hazard, View
from ...ways import BALL
from ..scene import Motion, Row, Scene, Sprite, highlight_of, lines_of
from .cell import CellPicture, Figure, cell_sprite
from .figures import ball_figure, figure_of, finish_figure, ghost_figure, hazard_count, hit_figure, mark_count
from .ground import Terrain, TerrainKind
from .motion import Traveller, figures_by_cell, sliding_door, travellers
from .sprites import PATH

_KINDS: dict[str, TerrainKind] = {WALL: "wall", EDGE: "wall", HOLE: "hole"}
_FACING = dict(zip(STEPS, "durl", strict=True))
_ON_A_PLATE = {3: 1, 4: 1, 6: 2, 8: 2}  # by a cell's height: pixels less on each side, so that the plate shows
_WORDS = {"wall": ("#", "wall_text/wall"), "hole": ("O", "pit_text/pit")}


def draw_pixels(scene: Scene, motion: Motion | None = None) -> list[Row]:
    view, cell = scene.view, scene.cell
    travelling = travellers(view, motion, cell) if motion else {}
    figures = _figures(scene, motion, travelling)
    grounds = _grounds(_ground_shown(view, motion), _blocked_cells(view), scene.rows, scene.columns, view.material)
    lit, sides = highlight_of(view, scene.picked), _lit_sides(scene)
    marks = {place: mark for mark in reversed(view.warnings) for place in mark.cells}

    def sprite_at(place: Place) -> Sprite:
        picture = CellPicture(grounds[place], tuple(figures.get(place, ())))
        if view.game == MAZE_RULES:
            picture = picture._replace(word=_WORDS.get(picture.terrain.kind))
        if place in view.trail:
            picture = _visited(picture, scene.wordless)
        if parts := scene.ways.get(place):
            picture = picture._replace(
                lines=tuple((_colour_of_a_way(kind), lane, sides) for kind, lane, sides in parts)
            )
        if place in scene.selected:
            picture = _tinted(picture, "reach")._replace(corners="" if picture.terrain.kind == "floor" else "bright")
        elif place in lit.reach or place in lit.linked:
            picture = _tinted(picture, "reach")._replace(corners="bright" if place in lit.linked else "steel.dark")
        if place in marks:
            if not view.is_shielded(place):
                picture = marked(picture, marks[place].fires_in_ms)
            elif not any(thing.loose for thing in view.things_at(place)):
                picture = shielded(picture)
        if _shows_its_hazard(view, place):
            picture = deadly_picture(picture, view.hazards[place], _begins_its_patch(view, place))
        if place == scene.cursor or place in sides:
            picture = picture._replace(has_the_cursor=place == scene.cursor, lit_sides=sides.get(place, ""))
        return cell_sprite(picture, cell, scene.wordless)

    return lines_of(scene, sprite_at)


def _colour_of_a_way(kind: str) -> str:
    return f"{BALL if kind == BALL else piece_named(kind).sprite.hue}.dark"


def _lit_sides(scene: Scene) -> dict[Place, str]:
    """A ring lies just outside its cells but never on the ball, and a stop on the near side of what was in the way."""
    spared = (*scene.ring, scene.view.ball)
    outwards = [(place, key) for place in scene.ring for key in STEPS if beside(place, key) not in spared]
    sides: dict[Place, str] = {}
    for place, key in (*outwards, *((stop.place, stop.heading) for stop in scene.stops)):
        sides[beside(place, key)] = sides.get(beside(place, key), "") + _FACING[key]
    return sides


def _visited(picture: CellPicture, wordless: bool) -> CellPicture:
    if wordless:
        return picture._replace(figures=(Figure(PATH, PATH.hue), *picture.figures))
    return picture._replace(word=("*", f"ball.body/{picture.terrain.colour}"))


def _tinted(picture: CellPicture, colour: str) -> CellPicture:
    return picture._replace(terrain=picture.terrain._replace(colour=colour))


def marked(picture: CellPicture, fires_in_ms: int) -> CellPicture:
    return _tinted(picture, "marked")._replace(corners="mark", countdown=mark_count(fires_in_ms))


def shielded(picture: CellPicture) -> CellPicture:
    return _tinted(picture, "reach")._replace(corners="marble.body", countdown=("safe", "mark_text/reach"))


def deadly_picture(picture: CellPicture, hazard: Hazard, counted: bool = True) -> CellPicture:
    """A new mark on it matters more than how long it lasts."""
    tinted = _tinted(picture, "flooded" if hazard.traits.art.wet else "deadly")
    return tinted._replace(countdown=picture.countdown or (hazard_count(hazard) if counted else None))


def _before(place: Place) -> tuple[Place, Place]:
    return beside(place, Input.UP), beside(place, Input.LEFT)


def _begins_its_patch(view: View, place: Place) -> bool:
    """A patch of one hazard has its count once."""
    return all(view.hazards.get(other) != view.hazards[place] for other in _before(place))


def _needs_its_label(view: View, thing: Thing, place: Place) -> bool:
    """A patch has its letter once, and again wherever only its hue would part it from another of its kind."""
    if not any(other in thing.cells and other != view.ball for other in _before(place)):
        return True
    around = {place, *(beside(place, key) for key in STEPS)}
    return any(
        other.kind == thing.kind and other.label != thing.label and not around.isdisjoint(other.cells)
        for other in view.things
    )


def _shows_its_hazard(view: View, place: Place) -> bool:
    """Nothing can enter a hole or a heap, so only a shot that flies over a hole is shown there."""
    if (hazard := view.hazards.get(place)) is None:
        return False
    ground = view.ground.at(place)
    return ground in OPEN or (ground == HOLE and bool(hazard.thing.direction))


def _figures(scene: Scene, motion: Motion | None, travelling: dict[str, Traveller]) -> dict[Place, list[Figure]]:
    """On each cell that has any, from the bottom up."""
    view = scene.view
    figures: dict[Place, list[Figure]] = defaultdict(list)
    figures[view.finish].append(finish_figure(view))
    hit = {place: hazard for place, hazard in view.hazards.items() if _shows_its_hazard(view, place)}
    for thing in sorted(view.things, key=lambda thing: not thing.links):
        if thing.id in travelling or thing.loose:
            continue
        figure = (sliding_door(thing, motion, scene.cell) if motion else None) or figure_of(thing)
        if thing.traits and all(switch.state == "spent" for switch in view.switches_of(thing)):
            figure = figure._replace(label=figure.label.removeprefix(thing.label or ""))  # nothing works it now
        for place in thing.cells:
            if place not in hit or hit[place].thing is not thing or hit[place].traits.roams:
                figures[place].append(figure if _needs_its_label(view, thing, place) else figure._replace(label=""))
    for place, hazard in hit.items():
        if not hazard.traits.roams and f"shot of {hazard.thing.id}" not in travelling:
            figures[place].append(hit_figure(hazard))
    plates = {place for thing in view.things if thing.state == "down" for place in thing.cells}
    shrink = _ON_A_PLATE.get(scene.cell.height, 0)
    at_rest = {piece.id: (piece.cells[0], figure_of(piece)) for piece in view.loose}
    for id, (place, figure) in (at_rest | {"ball": (view.ball, ball_figure(view))}).items():
        if id not in travelling:
            figures[place].append(figure._replace(shrink=shrink * (place in plates)))
    for ghost in scene.ghosts:
        is_on_a_plate = any(thing.state in ("up", "down") for thing in view.things_at(ghost.place))
        figures[ghost.place].append(ghost_figure(ghost)._replace(shrink=shrink * is_on_a_plate))
    for traveller in travelling.values():
        for place, figure in figures_by_cell(traveller, scene.cell):
            figures[place].append(figure)
    return figures


def _ground_shown(view: View, motion: Motion | None) -> Grid:
    """A hole stays open until the piece that plugs it has dropped in."""
    if motion is None or len(motion.before.loose) <= len(view.loose):
        return view.ground
    rows = zip(motion.before.ground.rows, view.ground.rows, strict=True)
    return Grid(tuple("".join(HOLE if was == HOLE else now for was, now in zip(*row, strict=True)) for row in rows))


def _blocked_cells(view: View) -> frozenset[tuple[Place, TerrainKind]]:
    """The view's ground has a wall wherever the way is blocked. This tells what is really under each thing there."""
    return frozenset(
        (place, "mount" if thing.traits and thing.traits.stands_on == WALL else "floor")
        for thing in view.things
        for place in (*thing.cells, *thing.keeps_shut)
        if view.ground.at(place) == WALL
    )


@lru_cache(maxsize=16)
def _grounds(
    ground: Grid, blocked: frozenset[tuple[Place, TerrainKind]], rows: range, columns: range, material: str
) -> dict[Place, Terrain]:
    under = dict(blocked)

    def kind(place: Place) -> TerrainKind:
        return under.get(place) or _KINDS.get(ground.at(place), "floor")

    def terrain(place: Place) -> Terrain:
        own = kind(place)
        joins = "".join(key for key in STEPS if own != "floor" and kind(beside(place, key)) == own)
        if own in ("wall", "mount"):
            return Terrain(own, joins=joins)
        return Terrain(
            own, "other_floor" if sum(place) % 2 else "floor", joins, kind(beside(place, Input.UP)) == "wall"
        )

    return {place: terrain(place)._replace(material=material) for place in product(rows, columns)}
