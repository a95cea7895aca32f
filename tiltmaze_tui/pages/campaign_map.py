"""The map of a pack of rooms: what is cleared, and how well."""

from functools import partial
from itertools import groupby
from typing import NamedTuple

from ..engine.level import ROOMS, Level
from ..english import counted
from ..game.game import Game
from ..game.input.commands import OpenPlaylist
from ..game.levels.par import par
from ..game.levels.playlists import Playlist
from ..game.levels.progress import room_totals
from ..records.stars import stars
from ..storage.levels.packs import SHIPPED
from .page import Block, Choice, Heading, LeavePage, MapRoom, OpenPage, Page
from .page_commands import GameChoice, GamePage

_PROMISE = "Every trap warns before it fires."


class RoomProgress(NamedTuple):
    number: int
    cleared: bool
    deaths: int
    best: int | None  # fewest moves at any pace, without a hint
    par: int | None

    @property
    def stars(self) -> int:
        return stars(self.best, self.par) if self.best else int(self.cleared)


def _pars(levels: tuple[Level, ...]) -> dict[Level, int | None]:
    return {level: par(ROOMS, level) for level in levels}


def _worlds(game: Game, playlist: Playlist) -> list[tuple[str, list[RoomProgress]]]:
    game.context.store.saver.flush(1.0)
    levels = playlist.pack.levels
    all_totals = [room_totals(game.context.store, level) for level in levels]
    if playlist.source in SHIPPED:
        pars = _pars(levels)
    else:
        # Each takes a search, so only those that stars depend on are found.
        cleared = tuple(level for level, totals in zip(levels, all_totals, strict=True) if totals.cleared)
        pars = game.context.tasks.result_now("Finding par", partial(_pars, cleared), key=("pars", cleared))
    standings = [RoomProgress(n, *totals, pars.get(levels[n - 1])) for n, totals in enumerate(all_totals, 1)]
    return [(world, list(rooms)) for world, rooms in groupby(standings, lambda room: levels[room.number - 1].world)]


def _totals(rooms: list[RoomProgress]) -> list[str]:
    cleared, won = sum(room.cleared for room in rooms), sum(room.stars for room in rooms)
    return [
        f"{cleared} of {len(rooms)}",
        f"{won} of {3 * len(rooms)}",
        str(sum(room.deaths for room in rooms)),
    ]


def map_page(game: Game, playlist: Playlist) -> GamePage:
    worlds = _worlds(game, playlist)
    if fault := game.context.store.fault:
        every = [Playlist(playlist.source, playlist.pack, n) for n in range(1, len(playlist.pack.levels) + 1)]
        return Page(
            playlist.pack.title,
            [f"No stars can be shown: {fault}."],
            [Choice(r.level.name, OpenPlaylist(r)) for r in every],
        )
    if game.context.capabilities.draws:
        return _drawn_map(game, playlist, worlds)
    if len(worlds) == 1:
        return _world_page(game, playlist, 0)
    open_room = next((room for _, rooms in worlds for room in rooms if not room.cleared), worlds[0][1][0])
    next_playlist = Playlist(playlist.source, playlist.pack, open_room.number)
    choices: list[GameChoice] = [
        Choice(f"Play room {open_room.number}, {next_playlist.level.name}", OpenPlaylist(next_playlist))
    ]
    for index, (name, rooms) in enumerate(worlds):
        page = partial(_world_page, game, playlist, index)
        choices.append(Choice(name or "Other rooms", OpenPage(page), _totals(rooms)))
    return Page(playlist.pack.title, [_PROMISE], choices, ("World", "Cleared", "Stars", "Deaths"))


def _drawn_map(game: Game, playlist: Playlist, worlds: list[tuple[str, list[RoomProgress]]]) -> GamePage:
    choices: list[GameChoice] = []
    map_rooms = []
    for name, rooms in worlds:
        won = _totals(rooms)[1]
        for room in rooms:
            chosen = Playlist(playlist.source, playlist.pack, room.number)
            choices.append(Choice(chosen.level.name, OpenPlaylist(chosen)))
            facts = f"Best {room.best or 'none'}, par {room.par or 'unknown'}. Deaths {room.deaths}."
            won_here = counted(room.stars, "star") if room.cleared else "not cleared"
            about = f"Room {room.number}, {chosen.level.name}: {won_here}. {facts}"
            map_rooms.append(MapRoom(f"{name or 'Rooms'}: {won} stars", room.number, room.stars, about))
    playing = game.session.playlist
    first = (
        playing.number - 1
        if playing.pack is playlist.pack
        else next((n for n, s in enumerate(map_rooms) if not s.stars), 0)
    )
    return Page(playlist.pack.title, (), choices, first_choice=first, map_rooms=map_rooms)


def _world_page(game: Game, playlist: Playlist, index: int) -> GamePage:
    name, rooms = _worlds(game, playlist)[index]
    choices: list[GameChoice] = []
    for room in rooms:
        chosen = Playlist(playlist.source, playlist.pack, room.number)
        won = counted(room.stars, "star") if room.cleared else "no"
        cells = [won, str(room.best or "none"), str(room.par or "unknown"), str(room.deaths)]
        choices.append(Choice(chosen.level.name, OpenPlaylist(chosen), cells))
    note = "Best is your fewest moves without a hint, at any pace. Par earns three stars."
    first = next((place for place, room in enumerate(rooms) if not room.cleared), 0)
    return Page(
        name or playlist.pack.title,
        [note],
        choices,
        ("Room", "Clear", "Best", "Par", "Deaths"),
        first_choice=first,
    )


def ends_a_world(playlist: Playlist) -> bool:
    levels, world = playlist.pack.levels, playlist.level.world
    return bool(world) and (playlist.number == len(levels) or levels[playlist.number].world != world)


def end_of_world_page(game: Game, playlist: Playlist, clear: str) -> GamePage:
    """A page for the end of a world, or of them all."""
    levels, world = playlist.pack.levels, playlist.level.world
    last = playlist.number == len(levels)
    worlds = _worlds(game, playlist)
    rooms = [room for name, some in worlds for room in some if last or name == world]
    cleared, won, deaths = _totals(rooms)
    whole = all(room.cleared for room in rooms)
    name = playlist.pack.title if last else world
    cheer = f"Every room of {name} is cleared!" if whole else f"You have reached the end of {name}."
    onward = "Every one of those deaths was announced." if last and deaths != "0" else ""
    to_the_map: GameChoice = Choice("The map", OpenPage(partial(map_page, game, playlist)))
    choices: list[GameChoice] = [
        to_the_map if last else Choice(f"On to {levels[playlist.number].world}", LeavePage.CLOSE)
    ]
    choices.append(Choice(f"Retry {playlist.level.name}", OpenPlaylist(playlist)))
    trophy = _TROPHY if game.context.capabilities.draws and whole else ()
    blocks: list[Block] = [
        *map(Heading, trophy),
        Heading(cheer),
        f"Rooms {cleared}. Stars {won}. Deaths {deaths}. {onward}".strip(),
    ]
    if game.context.capabilities.draws:
        blocks.append(f"{playlist.level.name}: {clear.lower()}.")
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
