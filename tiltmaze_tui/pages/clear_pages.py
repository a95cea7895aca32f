"""The pages that follow a cleared room, a world and a whole campaign."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ..english import counted, with_spaces
from ..game.game import Game
from ..game.input.commands import AppCommand, Begin, OpenDaily, OpenPlaylist, ShowPage, WatchRoute
from ..game.levels.playlists import Playlist
from ..game.progress import OPENED_BY_PLAY
from ..game.sessions.room import RoomSession
from ..game.worlds import RoomProgress, WorldProgress, index_of_world
from ..records.record import kept_turns
from ..records.stars import COST_OF_A_HINT
from ..storage.runs.run_store import StoreFault
from .campaign_map import PackProgress, map_page, progress_in
from .page import Block, Choice, Heading, LeavePage, Page, StarsWon, Summit, Trophy
from .page_commands import GameChoice, GamePage, leads_to


def clear_page(game: Game, room: RoomSession) -> GamePage:
    playlist, target, is_a_test = room.playlist, room.par.moves, game.context.test_play
    result = f"Cleared in {counted(room.state.moves, 'move')}." + (f" Par is {target}." if target else "")
    note = with_spaces(COST_OF_A_HINT if room.run.conditions.hinted else "", _world_so_far(game, playlist))
    has_a_map = playlist.pack.levels[1:] and not is_a_test
    choices: list[GameChoice | None] = [
        Choice("Back to the editor", AppCommand.QUIT) if is_a_test else _onward(game, playlist),
        Choice("Play it again" if room.stars == 3 else "Try for par", Begin.RESTART),
        Choice("Watch my route", WatchRoute(playlist, kept_turns(room.run.inputs))),
        watch_par(playlist) if target else None,
        leads_to("The map", map_page, game, playlist) if has_a_map and not playlist.level.extra else None,
    ]
    blocks: list[Block] = [StarsWon(room.stars), Heading(result), note]
    return Page(playlist.level.name, list(filter(None, blocks)), list(filter(None, choices)), is_a_result=True)


def watch_par(playlist: Playlist) -> GameChoice:
    return Choice("Watch par (counts as a hint)", WatchRoute(playlist))


def _onward(game: Game, playlist: Playlist) -> GameChoice:
    if playlist.is_endless:
        return Choice("Next puzzle", Begin.NEXT_ROOM)
    if not playlist.is_last:
        following = game.next_after(playlist).level
        is_a_new_world = following.world and following.world != playlist.level.world
        return Choice(f"Next: {following.world if is_a_new_world else following.name}", Begin.NEXT_ROOM)
    if not playlist.pack.levels[1:]:
        return Choice("Home", ShowPage.HOME)
    if playlist.level.extra:
        return leads_to("The map", map_page, game, playlist)
    return leads_to("The end", ending_page, game, playlist, "")


def _world_so_far(game: Game, playlist: Playlist) -> str:
    with suppress(StoreFault):
        if playlist.level.world and playlist.source:
            worlds = game.progress.worlds(playlist)
            world = worlds[index_of_world(worlds, playlist.number)]
            if world.cleared == len(world.rooms):
                return f"All of {world.name} is cleared!"
            so_far = f"{world.name}: {world.cleared} of {len(world.rooms)} cleared."
            return with_spaces(so_far, _newly_opened(worlds, playlist))
    return ""


def news_of_the_worlds(game: Game, cleared: Playlist, following: Playlist) -> str:
    """For a listener, between two rooms: that a world has ended, or that the next has opened."""
    name, next_name = cleared.level.world, following.level.world
    if not (name and cleared.source):
        return ""
    if next_name == name:
        with suppress(StoreFault):
            if game.context.capabilities.keys and cleared.source == OPENED_BY_PLAY:
                return _newly_opened(game.progress.worlds(cleared), cleared)
        return ""
    extras = sum(level.extra for level in cleared.pack.levels if level.world == name)
    on_the_map = f", but for {counted(extras, 'extra')} on the map" if extras else ""
    return with_spaces(f"That is the end of {name}{on_the_map}.", f"On to {next_name}." if next_name else "")


def _newly_opened(worlds: list[WorldProgress], cleared: Playlist) -> str:
    world, *later = worlds[index_of_world(worlds, cleared.number) :]
    has_opened = later and cleared.source == OPENED_BY_PLAY and world.cleared == world.clears_to_go_on
    return f"The next world, {later[0].name}, is open." if has_opened else ""


def page_after(game: Game, playlist: Playlist, clear: str) -> Callable[[], GamePage] | None:
    """For a cleared room that ends its world, or its pack. `clear` tells of it, since no page has."""
    if playlist.level.extra:
        return partial(map_page, game, playlist, playlist)
    if not playlist.level.world:
        return None
    if playlist.is_last:
        return partial(ending_page, game, playlist, clear)
    if not game.context.capabilities.draws:
        return None  # `news_of_the_worlds` tells it, before the next room is
    following = game.next_after(playlist).level.world
    return partial(_end_of_world_page, game, playlist, clear, following) if following != playlist.level.world else None


def _totals(progress: PackProgress, world: WorldProgress | None) -> str:
    rooms = world.rooms if world else progress.rooms
    cleared, deaths = sum(room.totals.cleared for room in rooms), sum(room.totals.deaths for room in rooms)
    is_of_the_traps = not world and not any(room.playlist.level.is_puzzle for room in rooms)
    return with_spaces(
        f"{cleared} of {len(rooms)} rooms, {progress.stars_in_words(world)}.",
        f"Deaths {deaths}." if deaths else "",
        "Every one of those deaths was announced." if deaths and is_of_the_traps else "",
    )


def _cheer(name: str, rooms: list[RoomProgress]) -> Heading:
    is_whole = all(room.totals.cleared for room in rooms)
    return Heading(f"Every room of {name} is cleared!" if is_whole else f"You have reached the end of {name}.")


def _with_the_clear(page: GamePage, game: Game, playlist: Playlist, clear: str) -> GamePage:
    if not clear:
        return page
    told = [f"{playlist.level.name}: {clear.lower()}."] if game.context.capabilities.draws else []
    retry: GameChoice = Choice(f"Retry {playlist.level.name}", OpenPlaylist(playlist))
    return page._replace(blocks=[*page.blocks, *told], choices=[*page.choices, retry])


def _end_of_world_page(game: Game, playlist: Playlist, clear: str, following: str) -> GamePage:
    progress = progress_in(game, playlist)
    world = progress.worlds[index_of_world(progress.worlds, playlist.number)]
    blocks: list[Block] = [Trophy(), _cheer(world.name, world.rooms), _totals(progress, world)]
    page: GamePage = Page("World's end", blocks, [Choice(f"On to {following}", LeavePage.CLOSE)], passing=True)
    return _with_the_clear(page, game, playlist, clear)


def ending_page(game: Game, playlist: Playlist, clear: str) -> GamePage:
    progress = progress_in(game, playlist)
    extras = [room for room in progress.rooms if room.playlist.level.extra and not room.totals.cleared]
    totals = _totals(progress, None)
    blocks: list[Block] = [Trophy(), _cheer(playlist.pack.title, progress.rooms), totals]
    if playlist.source == "puzzles":
        blocks[:2] = [Summit(), Heading("The ball has reached the summit!")]
        if all(room.totals.cleared or room.playlist.level.extra for room in progress.rooms):
            blocks[2] = f"The whole main way is cleared. {totals}"
    elif game.context.capabilities.draws and playlist.level.world:
        blocks.append(progress.bars_by_world())
    choices: list[GameChoice] = [leads_to("The map", map_page, game, playlist), Choice("Today's daily", OpenDaily())]
    if extras:
        choices[0] = leads_to(f"The extras: {len(extras)} to clear", map_page, game, playlist, extras[0].playlist)
    return _with_the_clear(Page("The end", blocks, choices), game, playlist, clear)
