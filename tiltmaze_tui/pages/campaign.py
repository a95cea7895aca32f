"""The map of a pack of rooms: what is cleared, and how well."""

from functools import partial
from itertools import groupby
from typing import NamedTuple

from ..engine.level import Level
from ..play.commands import Open
from ..play.courses import Course, par
from ..play.game import Game
from ..records.standings import stars
from ..storage.levels.packs import SHIPPED
from ..view.speech.words import counted
from .choices import GameChoice, GamePage
from .page import Block, Choice, Goto, Heading, Leave, Page, Stop

_PROMISE = "Every trap warns before it fires."


class Standing(NamedTuple):
    number: int
    cleared: bool
    deaths: int
    best: int | None  # fewest moves at any pace, without a hint
    par: int | None

    @property
    def stars(self) -> int:
        return stars(self.best, self.par) if self.best else int(self.cleared)


def _pars(levels: tuple[Level, ...]) -> dict[Level, int | None]:
    return {level: par("traps", level) for level in levels}


def _worlds(game: Game, course: Course) -> list[tuple[str, list[Standing]]]:
    game.around.archive.saver.flush(1.0)
    levels = course.pack.levels
    tallies = [Course(course.source, course.pack, n).tally(game.around.archive) for n in range(1, len(levels) + 1)]
    if course.source in SHIPPED:
        pars = _pars(levels)
    else:
        # Each takes a search, so only those that stars depend on are found.
        cleared = tuple(level for level, tally in zip(levels, tallies, strict=True) if tally.cleared)
        pars = game.around.prepared("Finding par", cleared, partial(_pars, cleared))
    standings = [Standing(n, *tally, pars.get(levels[n - 1])) for n, tally in enumerate(tallies, 1)]
    return [(world, list(rooms)) for world, rooms in groupby(standings, lambda room: levels[room.number - 1].world)]


def _totals(rooms: list[Standing]) -> list[str]:
    cleared, won = sum(room.cleared for room in rooms), sum(room.stars for room in rooms)
    return [
        f"{cleared} of {len(rooms)}",
        f"{won} of {3 * len(rooms)}",
        str(sum(room.deaths for room in rooms)),
    ]


def map_page(game: Game, course: Course) -> GamePage:
    worlds = _worlds(game, course)
    if fault := game.around.archive.fault:
        every = [Course(course.source, course.pack, n) for n in range(1, len(course.pack.levels) + 1)]
        return Page(
            course.pack.title, [f"No stars can be shown: {fault}."], [Choice(r.level.name, Open(r)) for r in every]
        )
    if game.around.front.draws:
        return _drawn_map(game, course, worlds)
    if len(worlds) == 1:
        return _world_page(game, course, 0)
    open_room = next((room for _, rooms in worlds for room in rooms if not room.cleared), worlds[0][1][0])
    next_course = Course(course.source, course.pack, open_room.number)
    choices: list[GameChoice] = [Choice(f"Play room {open_room.number}, {next_course.level.name}", Open(next_course))]
    for index, (name, rooms) in enumerate(worlds):
        page = partial(_world_page, game, course, index)
        choices.append(Choice(name or "Other rooms", Goto(page), _totals(rooms)))
    return Page(course.pack.title, [_PROMISE], choices, ("World", "Cleared", "Stars", "Deaths"))


def _drawn_map(game: Game, course: Course, worlds: list[tuple[str, list[Standing]]]) -> GamePage:
    choices: list[GameChoice] = []
    stops = []
    for name, rooms in worlds:
        won = _totals(rooms)[1]
        for room in rooms:
            chosen = Course(course.source, course.pack, room.number)
            choices.append(Choice(chosen.level.name, Open(chosen)))
            facts = f"Best {room.best or 'none'}, par {room.par or 'unknown'}. Deaths {room.deaths}."
            won_here = counted(room.stars, "star") if room.cleared else "not cleared"
            about = f"Room {room.number}, {chosen.level.name}: {won_here}. {facts}"
            stops.append(Stop(f"{name or 'Rooms'}: {won} stars", room.number, room.stars, about))
    playing = game.session.course
    first = (
        playing.number - 1 if playing.pack is course.pack else next((n for n, s in enumerate(stops) if not s.stars), 0)
    )
    return Page(course.pack.title, (), choices, first_choice=first, stops=stops)


def _world_page(game: Game, course: Course, index: int) -> GamePage:
    name, rooms = _worlds(game, course)[index]
    choices: list[GameChoice] = []
    for room in rooms:
        chosen = Course(course.source, course.pack, room.number)
        won = counted(room.stars, "star") if room.cleared else "no"
        cells = [won, str(room.best or "none"), str(room.par or "unknown"), str(room.deaths)]
        choices.append(Choice(chosen.level.name, Open(chosen), cells))
    note = "Best is your fewest moves without a hint, at any pace. Par earns three stars."
    first = next((place for place, room in enumerate(rooms) if not room.cleared), 0)
    return Page(
        name or course.pack.title,
        [note],
        choices,
        ("Room", "Clear", "Best", "Par", "Deaths"),
        first_choice=first,
    )


def ends_a_world(course: Course) -> bool:
    levels, world = course.pack.levels, course.level.world
    return bool(world) and (course.number == len(levels) or levels[course.number].world != world)


def milestone(game: Game, course: Course, clear: str) -> GamePage:
    """A page for the end of a world, or of them all."""
    levels, world = course.pack.levels, course.level.world
    last = course.number == len(levels)
    worlds = _worlds(game, course)
    rooms = [room for name, some in worlds for room in some if last or name == world]
    cleared, won, deaths = _totals(rooms)
    whole = all(room.cleared for room in rooms)
    name = course.pack.title if last else world
    cheer = f"Every room of {name} is cleared!" if whole else f"You have reached the end of {name}."
    onward = "Every one of those deaths was announced." if last and deaths != "0" else ""
    to_the_map: GameChoice = Choice("The map", Goto(partial(map_page, game, course)))
    choices: list[GameChoice] = [to_the_map if last else Choice(f"On to {levels[course.number].world}", Leave.CLOSE)]
    choices.append(Choice(f"Retry {course.level.name}", Open(course)))
    trophy = _TROPHY if game.around.front.draws and whole else ()
    blocks: list[Block] = [
        *map(Heading, trophy),
        Heading(cheer),
        f"Rooms {cleared}. Stars {won}. Deaths {deaths}. {onward}".strip(),
    ]
    blocks += [f"{course.level.name}: {clear.lower()}."] * game.around.front.draws
    return Page("The end" if last else "World's end", blocks, choices, passing=not last)


_TROPHY = (
    "\n".join(
        (
            r"  *   .-=======-.   *",
            r"     (|  * * *  |)",
            r" *    \  BALL   /    *",
            r"       '-.___.-'",
            r"   *     _|_|_     *",
        )
    ),
)
