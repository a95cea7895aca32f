"""The player's own packs, or a host's: to play, and to edit."""

from functools import partial
from itertools import count
from pathlib import Path
from typing import Literal

from ..engine.level import ROOMS, Pack
from ..english import counted
from ..game.game import Game
from ..game.input.commands import OpenPlaylist
from ..game.levels.playlists import Playlist, open_playlist
from ..storage.folders import levels_folder
from ..storage.levels.kept_copies import files_with_kept_copies, kept_copies
from ..storage.levels.packs import load_pack, user_pack_files
from ..storage.text import InputError, printable
from . import campaign_map, sharing
from .page import Choice, OpenPage, Page
from .page_commands import GameChoice, GamePage, OpenEditor, leads_to

PackKind = Literal["puzzles", "traps", "mazes"]


def levels_page(game: Game, playlist: Playlist) -> GamePage:
    if playlist.pack.game == ROOMS:
        return campaign_map.map_page(game, playlist)
    choices: list[GameChoice] = [
        Choice(level.name, OpenPlaylist(Playlist(playlist.source, playlist.pack, number)))
        for number, level in enumerate(playlist.pack.levels, 1)
    ]
    return Page(playlist.pack.title, ["A run from a later level is ranked apart from full ones."], choices)


def _kind_of(pack: Pack) -> PackKind:
    return "puzzles" if any(level.is_puzzle for level in pack.levels) else "traps" if pack.game == ROOMS else "mazes"


def packs_page(game: Game, kind: PackKind) -> GamePage:
    host = game.context.host
    paths = user_pack_files(host.packs if host else levels_folder())
    choices = [choice for path in paths if (choice := _to_play(game, path, kind))]
    if host:
        return Page("This host's packs", [] if choices else ["There are none."], choices)
    return Page("Your packs", [f"The {kind} in {printable(str(levels_folder()))} are listed here."], choices)


def _to_play(game: Game, path: Path, kind: PackKind) -> GameChoice | None:
    """A broken file is listed under every kind."""
    host = game.context.host
    try:
        pack = load_pack(path)
    except InputError as error:
        if host:
            return None  # its fault would name a path, and is for the host to mend
        cause = str(error).removeprefix(printable(str(path)) + ": ")
        return Choice(f"{printable(path.name)} is broken: {cause}", OpenPlaylist(str(path)))
    if _kind_of(pack) != kind:
        return None
    label, has_one_level = f"{_name_of(pack, path)} ({counted(len(pack.levels), 'level')})", len(pack.levels) == 1
    if host:
        playlist = Playlist(str(path), pack)  # as it was read just now, so that no later fault can name the file
        return Choice(label, OpenPlaylist(playlist)) if has_one_level else leads_to(label, levels_page, game, playlist)
    if has_one_level:
        return Choice(label, OpenPlaylist(str(path)))
    opened = partial(game.context.tasks.result_now, "Opening", partial(open_playlist, str(path)), key=(path, pack))
    return Choice(label, OpenPage(lambda: levels_page(game, opened())))


def make_page() -> GamePage:
    folder = levels_folder()
    choices: list[GameChoice] = [
        Choice("A new puzzle", OpenEditor(_unused_path(folder, "My puzzle"))),
        Choice("A new maze or trap room", OpenEditor(_unused_path(folder, "My maze"), as_a_puzzle=False)),
        leads_to("Play a share code", sharing.code_page),
    ]
    # A file that was never saved is there as its kept copy, which the editor then offers.
    paths = sorted({*user_pack_files(folder), *files_with_kept_copies(folder)})
    own: list[GameChoice] = [Choice(f"Edit {_name_of_file(path)}", OpenEditor(path)) for path in paths]
    about = "To play what you save, choose Your packs under Puzzles, Traps or Classic."
    return Page("Make", [about], [*choices, *own])


def _name_of(pack: Pack, path: Path) -> str:
    """An untitled pack of one level goes by the name that its author gave the level."""
    is_untitled, (first, *others) = pack.title == printable(path.stem), pack.levels
    return first.name if is_untitled and not others and first.name != "Level 1" else pack.title


def _name_of_file(path: Path) -> str:
    try:
        return _name_of(load_pack(path), path)
    except InputError:
        return printable(path.stem)  # the editor says what is wrong with it


def _unused_path(folder: Path, stem: str) -> Path:
    paths = (folder / f"{stem} {number}.toml" for number in count(1))
    return next(path for path in paths if not path.exists() and not kept_copies(path))
