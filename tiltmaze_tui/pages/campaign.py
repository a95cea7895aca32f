"""The map of a pack of rooms: what is cleared, and how well."""

from functools import partial
from itertools import groupby
from typing import NamedTuple

from ..play.commands import Open
from ..play.courses import Course, par
from ..play.game import Game
from ..records.standings import stars
from ..view.speech.words import counted
from .choices import GameChoice, GamePage
from .page import Block, Choice, Goto, Heading, Leave, Page


class Standing(NamedTuple):
    number: int
    cleared: bool
    deaths: int
    best: int | None  # fewest moves at the present pace and speed, without help
    par: int | None

    @property
    def stars(self) -> int:
        return stars(self.best, self.par) if self.best else int(self.cleared)


def _standing(game: Game, course: Course) -> Standing:
    conditions = course.conditions(game.around.pace, game.around.settings["speed"], practice=False)
    group, tally = game.around.archive.group_of(conditions), game.around.archive.tally(conditions.course)
    return Standing(course.number, *tally, group.fewest_moves if group else None, par("traps", course.level))


def _worlds(game: Game, course: Course) -> list[tuple[str, list[Standing]]]:
    game.around.archive.saver.flush(1.0)
    levels = course.pack.levels
    standings = [_standing(game, Course(course.source, course.pack, n)) for n in range(1, len(levels) + 1)]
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
    if len(worlds) == 1:
        return _world_page(game, course, 0)
    open_room = next((room for _, rooms in worlds for room in rooms if not room.cleared), worlds[0][1][0])
    next_course = Course(course.source, course.pack, open_room.number)
    choices: list[GameChoice] = [Choice(f"Play room {open_room.number}, {next_course.level.name}", Open(next_course))]
    for index, (name, rooms) in enumerate(worlds):
        page = partial(_world_page, game, course, index)
        choices.append(Choice(name or "Other rooms", Goto(page), _totals(rooms)))
    promise = "Every trap warns before it fires. Reacting is enough, and ignoring it is fatal."
    return Page(course.pack.title, [promise], choices, ("World", "Cleared", "Stars", "Deaths"))


def _world_page(game: Game, course: Course, index: int) -> GamePage:
    name, rooms = _worlds(game, course)[index]
    choices: list[GameChoice] = []
    for room in rooms:
        chosen = Course(course.source, course.pack, room.number)
        won = "*" * room.stars if game.around.front.draws else counted(room.stars, "star")
        cells = [
            won if room.cleared else "no",
            str(room.best or "none"),
            str(room.par or "unknown"),
            str(room.deaths),
        ]
        choices.append(
            Choice(
                f"{room.number}. {chosen.level.name}" if game.around.front.draws else chosen.level.name,
                Open(chosen),
                cells,
            )
        )
    note = f"Best is your fewest moves, unassisted, at this pace ({game.around.pace}). Par earns three stars."
    first = next((place for place, room in enumerate(rooms) if not room.cleared), 0)
    return Page(
        name or course.pack.title,
        [note],
        choices,
        ("Room", "Clear", "Best", "Par", "Deaths"),
        first_choice=first,
    )


def milestone(game: Game, course: Course) -> GamePage | None:
    """A page for the end of a world, or of them all. None in the middle of one."""
    levels, world = course.pack.levels, course.level.world
    last = course.number == len(levels)
    if not world or not (last or levels[course.number].world != world):
        return None
    worlds = _worlds(game, course)
    rooms = [room for name, some in worlds for room in some if last or name == world]
    cleared, won, deaths = _totals(rooms)
    whole = all(room.cleared for room in rooms)
    name = course.pack.title if last else world
    cheer = f"Every room of {name} is cleared!" if whole else f"You have reached the end of {name}."
    onward = "Every one of those deaths was announced." if last and deaths != "0" else ""
    choices: list[GameChoice] = [] if last else [Choice(f"On to {levels[course.number].world}", Leave.CLOSE)]
    choices.append(Choice("The map", Goto(partial(map_page, game, course))))
    trophy = _TROPHY if game.around.front.draws and whole else ()
    blocks: list[Block] = [
        *map(Heading, trophy),
        Heading(cheer),
        f"Rooms {cleared}. Stars {won}. Deaths {deaths}. {onward}".strip(),
    ]
    return Page("The end" if last else "World's end", blocks, choices)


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
