"""The pages that follow a cleared room, a world and a whole campaign."""

from contextlib import suppress

from ..english import counted, with_spaces
from ..game.game import Game
from ..game.input.commands import AppCommand, Begin, OpenDaily, OpenPlaylist, ShowPage, WatchRoute
from ..game.levels.playlists import Playlist, open_playlist
from ..game.progress import PUZZLE_PACKS
from ..game.sessions.room import RoomSession
from ..records.record import kept_turns
from ..storage.runs.run_store import StoreFault
from .campaign_map import bars_by_world, map_page, rooms_on_the_map_of, stars_of
from .page import Block, Choice, Heading, LeavePage, Page, StarsWon, Trophy
from .page_commands import GameChoice, GamePage, leads_to


def clear_page(game: Game, room: RoomSession) -> GamePage:
    playlist, target, is_a_test = room.playlist, room.par.moves, game.context.test_play
    result = f"Cleared in {counted(room.state.moves, 'move')}." + (f" Par is {target}." if target else "")
    note = with_spaces("A hint leaves one star." if room.run.conditions.hinted else "", _world_so_far(game, playlist))
    choices: list[GameChoice | None] = [
        Choice("Back to the editor", AppCommand.QUIT) if is_a_test else _onward(game, playlist),
        Choice("Play it again" if room.stars == 3 else "Try for par", Begin.RESTART),
        Choice("Watch my route", WatchRoute(playlist, kept_turns(room.run.inputs))),
        watch_par(playlist) if target else None,
        leads_to("The map", map_page, game, playlist) if playlist.pack.levels[1:] and not is_a_test else None,
    ]
    blocks: list[Block] = [StarsWon(room.stars), Heading(result), note]
    return Page(playlist.level.name, list(filter(None, blocks)), list(filter(None, choices)), is_a_result=True)


def watch_par(playlist: Playlist) -> GameChoice:
    return Choice("Watch par (counts as a hint)", WatchRoute(playlist))


def _onward(game: Game, playlist: Playlist) -> GameChoice:
    if playlist.is_endless:
        return Choice("Next puzzle", Begin.NEXT_ROOM)
    if not playlist.is_last:
        following = playlist.following().level
        return Choice(f"Next: {following.world if ends_a_world(playlist) else following.name}", Begin.NEXT_ROOM)
    if playlist.pack.levels[1:]:
        return leads_to("The end", end_of_world_page, game, playlist, "")
    return Choice("Home", ShowPage.HOME)


def _world_so_far(game: Game, playlist: Playlist) -> str:
    world = playlist.level.world
    with suppress(StoreFault):
        if world and playlist.source:
            cleared = sum(room.level.world == world for room in game.progress.cleared_rooms(playlist))
            rooms = sum(level.world == world for level in playlist.pack.levels)
            return f"All of {world} is cleared!" if cleared == rooms else f"{world}: {cleared} of {rooms} cleared."
    return ""


def ends_a_world(playlist: Playlist) -> bool:
    levels, world = playlist.pack.levels, playlist.level.world
    return bool(world) and (playlist.number == len(levels) or levels[playlist.number].world != world)


def end_of_world_page(game: Game, playlist: Playlist, clear: str) -> GamePage:
    """Or of them all. `clear` tells of the room that has just been cleared, if no page has."""
    levels, world, is_last = playlist.pack.levels, playlist.level.world, playlist.is_last
    rooms = [room for room in rooms_on_the_map_of(game, playlist) if room.playlist.source == playlist.source]
    rooms = [room for room in rooms if is_last or room.playlist.level.world == world]
    cleared, deaths = sum(room.totals.cleared for room in rooms), sum(room.totals.deaths for room in rooms)
    name, draws = playlist.pack.title if is_last else world, game.context.capabilities.draws
    goes_on = is_last and playlist.source == PUZZLE_PACKS[0]
    cheer = f"Every room of {name} is cleared!" if cleared == len(rooms) else f"You have reached the end of {name}."
    cheer = "That was the first half." if goes_on else cheer
    totals = with_spaces(
        f"{cleared} of {len(rooms)} rooms, {stars_of(rooms)}.",
        f"Deaths {deaths}." if deaths else "",
        "Every one of those deaths was announced." if is_last and deaths else "",
    )
    blocks: list[Block] = [Trophy(), Heading(cheer), totals]
    if is_last and draws and world:
        blocks.append(bars_by_world(rooms))
    choices: list[GameChoice] = (
        [Choice(f"On to {levels[playlist.number].world}", LeavePage.CLOSE)] if not is_last else []
    )
    if goes_on:
        following = open_playlist(PUZZLE_PACKS[1])
        choices.append(Choice(f"On to {following.level.world}", OpenPlaylist(following)))
    if is_last:
        choices += [leads_to("The map", map_page, game, playlist), Choice("Today's daily", OpenDaily())]
    if clear:
        choices.append(Choice(f"Retry {playlist.level.name}", OpenPlaylist(playlist)))
    footer = f"{playlist.level.name}: {clear.lower()}." if clear and draws else ""
    title = "Halfway" if goes_on else "The end" if is_last else "World's end"
    return Page(title, [*blocks, *filter(None, [footer])], choices, passing=not is_last)
