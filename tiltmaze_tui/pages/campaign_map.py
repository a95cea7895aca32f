"""The map of a pack of rooms: what is cleared, and how well."""

from functools import partial
from typing import NamedTuple

from ..engine.level import ROOM_RULES, Level
from ..english import counted
from ..game.game import Game
from ..game.input.commands import OpenPlaylist, ShowPage
from ..game.levels.par import par
from ..game.levels.playlists import Playlist, open_playlist
from ..game.progress import CAMPAIGNS, rooms_of
from ..game.worlds import RoomProgress, WorldProgress, index_of_world, worlds_of
from ..storage.levels.packs import SHIPPED
from ..storage.runs.run_store import StoreFault
from .page import MOST_CHOICES, Bar, Bars, Choice, LeavePage, OpenPage, Page, RoomTile, Tile, WorldTile
from .page_commands import GameChoice, GamePage, leads_to


class PackProgress(NamedTuple):
    """Of a whole pack, with the pars that its stars depend on."""

    rooms: list[RoomProgress]
    pars: dict[int, int | None]  # by a room's number

    @property
    def worlds(self) -> list[WorldProgress]:
        return worlds_of(self.rooms)

    def stars_in(self, *rooms: RoomProgress) -> int:
        return sum(room.totals.stars(self.pars.get(room.playlist.number)) for room in rooms)

    def stars_in_words(self, world: WorldProgress | None = None) -> str:
        rooms = world.rooms if world else self.rooms
        return f"{self.stars_in(*rooms)} of {3 * len(rooms)} stars"

    def share_of_the_stars(self, world: WorldProgress | None = None) -> float:
        rooms = world.rooms if world else self.rooms
        return self.stars_in(*rooms) / (3 * len(rooms))

    def bars_by_world(self) -> Bars:
        return Bars(
            [
                Bar(world.name, self.share_of_the_stars(world), self.stars_in_words(world).removesuffix(" stars"))
                for world in self.worlds
            ]
        )

    def summary(self, room: RoomProgress) -> str:
        """Its name and only what there is to tell, such as "Stopgap, par 8"."""
        (cleared, deaths, best), level, target = room.totals, room.playlist.level, self.pars.get(room.playlist.number)
        facts = (
            level.name,
            "an extra" if level.extra else "",
            "" if room.is_open else "shut",
            counted(self.stars_in(room), "star") if cleared else "",
            "begun" if room.is_begun else "",
            f"best {best}" if best else "",
            f"par {target}" if target and room.is_open else "",
            counted(deaths, "death") if deaths else "",
        )
        return ", ".join(filter(None, facts))


def _pars(levels: tuple[tuple[int, Level], ...]) -> dict[int, int | None]:
    return {number: par(ROOM_RULES, level) for number, level in levels}


def progress_in(game: Game, playlist: Playlist) -> PackProgress:
    """Raises StoreFault."""
    return progress_in_each(game, [playlist])[0]


def progress_in_the_campaigns(game: Game) -> list[PackProgress]:
    return progress_in_each(game, [open_playlist(name) for name in CAMPAIGNS])


def progress_in_each(game: Game, playlists: list[Playlist]) -> list[PackProgress]:
    game.context.await_records()
    return [_with_pars(game, rooms) for rooms in game.progress.rooms(playlists, game.context.settings["open_all"])]


def _with_pars(game: Game, rooms: list[RoomProgress]) -> PackProgress:
    playlist, playing = rooms[0].playlist, game.session.playlist.place
    rooms = [room._replace(is_open=True) if room.playlist.place == playing else room for room in rooms]
    if playlist.source in SHIPPED:
        return PackProgress(rooms, _pars(tuple(enumerate(playlist.pack.levels, 1))))
    # Each takes a search, so only those that stars depend on are found.
    cleared = tuple((room.playlist.number, room.playlist.level) for room in rooms if room.totals.cleared)
    return PackProgress(
        rooms, game.context.tasks.result_now("Finding par", partial(_pars, cleared), key=("pars", cleared))
    )


def map_page(game: Game, playlist: Playlist, at: Playlist | None = None) -> GamePage:
    """It opens at that room, or at the one that is being played, or at the next to clear."""
    title, playing = playlist.pack.title, game.session.playlist
    try:
        progress, upcoming = progress_in(game, playlist), game.progress.next_room(playlist)
    except StoreFault as fault:
        every: list[GameChoice] = [Choice(room.level.name, OpenPlaylist(room)) for room in rooms_of(playlist)]
        return Page(title, [f"No stars can be shown: {fault}."], every)
    worlds = progress.worlds
    if game.context.capabilities.draws or len(worlds) == 1 or at:
        number = (at or (playing if playing.pack == playlist.pack else upcoming)).number
        return _world_page(game, playlist, index_of_world(worlds, number), number)
    choices: list[GameChoice] = [Choice(f"Play room {upcoming.number}, {upcoming.level.name}", OpenPlaylist(upcoming))]
    for index, world in enumerate(worlds):
        choices.append(Choice(_world_in_words(progress, world), OpenPage(partial(_world_page, game, playlist, index))))
    return Page(f"The map of {title}", (), choices)


def _is_open(world: WorldProgress) -> bool:
    return any(room.is_open for room in world.rooms)


def _world_in_words(progress: PackProgress, world: WorldProgress) -> str:
    return f"{world.name or 'Other rooms'}, {progress.stars_in_words(world) if _is_open(world) else 'shut'}"


def _world_page(game: Game, playlist: Playlist, index: int, number: int | None = None) -> GamePage:
    """The cursor is on the room with that number, or else on the world's tab, or in a list on the next room."""
    progress = progress_in(game, playlist)
    worlds, draws = progress.worlds, game.context.capabilities.draws
    world = worlds[index]
    name, numbers = world.name or playlist.pack.title, [room.playlist.number for room in world.rooms]
    choices: list[GameChoice] = [
        Choice(
            room.playlist.level.name if draws else progress.summary(room),
            OpenPlaylist(room.playlist) if room.is_open else OpenPage(partial(_shut_page, worlds[index - 1], world)),
        )
        for room in world.rooms
    ]
    if not draws:
        return _as_a_list(name, world, choices, number if len(worlds) > 1 else None)
    tabs, tab_choices = _tabs(game, progress, index) if worlds[1:] else ([], [])
    tiles: list[Tile] = [
        RoomTile(
            n,
            progress.stars_in(room),
            f"Room {n}, {progress.summary(room)}.",
            room.playlist.level,
            room.is_begun,
            room.is_open,
        )
        for n, room in zip(numbers, world.rooms, strict=True)
    ]
    first = len(tabs) + numbers.index(number) if number in numbers else index
    title = f"{name}: {progress.stars_in_words(world)}"
    return Page(title, (), tab_choices + choices, first_choice=first, tiles=tabs + tiles)


def _as_a_list(name: str, world: WorldProgress, choices: list[GameChoice], number: int | None) -> GamePage:
    """The extras are one step further in, where the list would otherwise be too long."""
    rooms = list(zip(world.rooms, choices, strict=True))
    extras = [choice for room, choice in rooms if room.playlist.level.extra and len(rooms) > MOST_CHOICES]
    listed = [(room, choice) for room, choice in rooms if choice not in extras]
    wanted = (room.playlist.number == number if number else not room.totals.cleared for room, _ in listed)
    first = next((place for place, is_wanted in enumerate(wanted) if is_wanted), len(listed) if extras else 0)
    further = [leads_to(counted(len(extras), "extra"), Page, f"The extras of {name}", (), extras)] if extras else []
    about = f"{counted(len(listed), 'room')}."
    return Page(name, [about], [*(choice for _, choice in listed), *further], first_choice=first)


def _tabs(game: Game, progress: PackProgress, shown: int) -> tuple[list[Tile], list[GameChoice]]:
    tiles, choices = list[Tile](), list[GameChoice]()
    for index, world in enumerate(progress.worlds):
        first, about = world.rooms[0].playlist, f"World {index + 1}, {_world_in_words(progress, world)}."
        tiles.append(WorldTile(index + 1, about, first.level.material, _is_open(world), index == shown))
        choices.append(Choice(world.name, OpenPage(partial(_world_page, game, first, index), in_its_place=True)))
    return tiles, choices


def _shut_page(before: WorldProgress, world: WorldProgress) -> GamePage:
    more = counted(before.clears_to_go_on - before.cleared, "more room")
    text = f"Clear {more} in {before.name} to open it. A setting, under Traps and puzzles, opens every world."
    return Page(
        f"Not yet open: {world.name}", [text], [Choice("Back", LeavePage.BACK), Choice("Settings", ShowPage.SETTINGS)]
    )
