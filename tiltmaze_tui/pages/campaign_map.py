"""The map of a pack of rooms: what is cleared, and how well."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby
from typing import NamedTuple

from ..engine.level import ROOM_RULES, Level
from ..english import counted
from ..game.game import Game
from ..game.input.commands import OpenPlaylist
from ..game.levels.par import par
from ..game.levels.playlists import Playlist
from ..game.progress import RoomProgress, campaign_of
from ..records.stars import RoomTotals
from ..storage.levels.packs import SHIPPED
from ..storage.runs.run_store import StoreFault
from .page import Bar, Bars, Choice, MapRoom, OpenPage, Page
from .page_commands import GameChoice, GamePage


class RoomOnTheMap(NamedTuple):
    playlist: Playlist
    totals: RoomTotals
    is_begun: bool
    par: int | None

    @property
    def stars(self) -> int:
        return self.totals.stars(self.par)

    @property
    def summary(self) -> str:
        """Its name and only what there is to tell, such as "Stopgap, par 8"."""
        cleared, deaths, best = self.totals
        facts = (
            self.playlist.level.name,
            counted(self.stars, "star") if cleared else "",
            "begun" if self.is_begun else "",
            f"best {best}" if best else "",
            f"par {self.par}" if self.par else "",
            counted(deaths, "death") if deaths else "",
        )
        return ", ".join(filter(None, facts))


World = tuple[str, list[RoomOnTheMap]]


def _pars(levels: tuple[Level, ...]) -> dict[Level, int | None]:
    return {level: par(ROOM_RULES, level) for level in levels}


def rooms_on_the_map_of(game: Game, playlist: Playlist) -> list[RoomOnTheMap]:
    """Raises StoreFault."""
    return rooms_of_each(game, [playlist])[0]


def rooms_of_each(game: Game, playlists: Iterable[Playlist]) -> list[list[RoomOnTheMap]]:
    game.context.await_records()
    return [_with_pars(game, rooms) for rooms in game.progress.rooms(playlists)]


def _with_pars(game: Game, rooms: list[RoomProgress]) -> list[RoomOnTheMap]:
    if rooms[0].playlist.source in SHIPPED:
        pars = _pars(tuple(room.playlist.level for room in rooms))
    else:
        # Each takes a search, so only those that stars depend on are found.
        cleared = tuple(room.playlist.level for room in rooms if room.totals.cleared)
        pars = game.context.tasks.result_now("Finding par", partial(_pars, cleared), key=("pars", cleared))
    return [RoomOnTheMap(*room, pars.get(room.playlist.level)) for room in rooms]


def _worlds(game: Game, playlist: Playlist) -> list[World]:
    by_world = groupby(rooms_on_the_map_of(game, playlist), lambda room: room.playlist.level.world)
    return [(world, list(rooms)) for world, rooms in by_world]


def stars_of(rooms: list[RoomOnTheMap]) -> str:
    return f"{sum(room.stars for room in rooms)} of {3 * len(rooms)} stars"


def share_of_the_stars(rooms: list[RoomOnTheMap]) -> float:
    return sum(room.stars for room in rooms) / (3 * len(rooms))


def bars_by_world(rooms: list[RoomOnTheMap]) -> Bars:
    worlds = [(world, list(some)) for world, some in groupby(rooms, lambda room: room.playlist.level.world)]
    return Bars([Bar(world, share_of_the_stars(some), stars_of(some).removesuffix(" stars")) for world, some in worlds])


def map_page(game: Game, playlist: Playlist) -> GamePage:
    campaign = campaign_of(playlist)
    title = campaign[0].pack.title
    try:
        worlds = _worlds(game, playlist)
    except StoreFault as fault:
        every: list[GameChoice] = [Choice(room.level.name, OpenPlaylist(room)) for room in campaign]
        return Page(title, [f"No stars can be shown: {fault}."], every)
    if game.context.capabilities.draws:
        return _drawn_map(game, title, worlds)
    if len(worlds) == 1:
        return _world_page(game, playlist, 0)
    upcoming = game.progress.next_room(playlist)
    choices: list[GameChoice] = [Choice(f"Play room {upcoming.number}, {upcoming.level.name}", OpenPlaylist(upcoming))]
    for index, (name, some) in enumerate(worlds):
        page = partial(_world_page, game, playlist, index)
        choices.append(Choice(f"{name or 'Other rooms'}, {stars_of(some)}", OpenPage(page)))
    return Page(f"The map of {title}", (), choices)


def _drawn_map(game: Game, title: str, worlds: list[World]) -> GamePage:
    choices: list[GameChoice] = []
    map_rooms = []
    for name, rooms in worlds:
        for room in rooms:
            number = room.playlist.number
            choices.append(Choice(room.playlist.level.name, OpenPlaylist(room.playlist)))
            region = f"{name or 'Rooms'}: {stars_of(rooms)}"
            map_rooms.append(MapRoom(region, number, room.stars, f"Room {number}, {room.summary}."))
    every = [room for _, rooms in worlds for room in rooms]
    levels, playing = [room.playlist.level for room in every], game.session.playlist.level
    first = levels.index(playing if playing in levels else game.progress.next_room(every[0].playlist).level)
    return Page(title, (), choices, first_choice=first, map_rooms=map_rooms)


def _world_page(game: Game, playlist: Playlist, index: int) -> GamePage:
    name, rooms = _worlds(game, playlist)[index]
    choices: list[GameChoice] = [Choice(room.summary, OpenPlaylist(room.playlist)) for room in rooms]
    first = next((place for place, room in enumerate(rooms) if not room.totals.cleared), 0)
    return Page(name or playlist.pack.title, [f"{counted(len(rooms), 'room')}."], choices, first_choice=first)
