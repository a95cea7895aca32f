"""The player's own packs, or a host's: to play, and to edit."""

from collections import Counter
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Literal

from ..analysis.budget import raise_if_cancelled
from ..engine.level import ROOM_RULES, Pack
from ..english import counted
from ..game.game import Game
from ..game.input.commands import OpenPlaylist
from ..game.levels.playlists import Playlist, open_playlist
from ..records.places import PackLevel
from ..storage.folders import levels_folder
from ..storage.levels.kept_copies import files_with_abandoned_copies
from ..storage.levels.own_packs import codes_folder
from ..storage.levels.packs import load_pack, user_pack_files
from ..storage.runs.run_store import StoreFault
from ..storage.text import InputError, printable, stamp_of
from . import campaign_map, sharing
from .page import Choice, LeavePage, OpenPage, Page
from .page_commands import GameChoice, GamePage, OpenEditor, RemoveCode, leads_to

PackKind = Literal["puzzles", "traps", "mazes"]


def levels_page(game: Game, playlist: Playlist) -> GamePage:
    if playlist.pack.game == ROOM_RULES:
        return campaign_map.map_page(game, playlist)
    choices: list[GameChoice] = [
        Choice(level.name, OpenPlaylist(playlist.at_level(number)))
        for number, level in enumerate(playlist.pack.levels, 1)
    ]
    return Page(playlist.pack.title, ["A run from a later level is ranked apart from full ones."], choices)


def _kind_of(pack: Pack) -> PackKind:
    return (
        "puzzles" if any(level.is_puzzle for level in pack.levels) else "traps" if pack.game == ROOM_RULES else "mazes"
    )


@lru_cache(maxsize=4096)
def _pack_or_fault(path: Path, _stamp: object) -> Pack | str:
    raise_if_cancelled()
    try:
        return load_pack(path)
    except InputError as error:
        return str(error).removeprefix(printable(str(path)) + ": ")


def _packs_at(game: Game, paths: list[Path]) -> dict[Path, Pack | str]:
    """Or why one cannot be read. A file is read again only once it has changed."""
    stamps = tuple((path, stamp_of(path)) for path in paths)
    return game.context.tasks.result_now(
        "Reading the packs", lambda: {path: _pack_or_fault(path, stamp) for path, stamp in stamps}, key=stamps
    )


def packs_page(game: Game, kind: PackKind) -> GamePage:
    host = game.context.host
    packs = _packs_at(game, user_pack_files(host.packs if host else levels_folder()))
    names = _names_of(packs)
    choices = [choice for path, pack in packs.items() if (choice := _to_play(game, path, pack, names[path], kind))]
    if host:
        return Page("This host's packs", [] if choices else ["There are none."], choices)
    choices += _codes(game, kind)
    about = f"The {kind} in {printable(str(levels_folder()))} are listed here, and the codes that you have played."
    return Page("Your packs", [about if choices else f"There are none yet. {about}"], choices)


def _codes(game: Game, kind: PackKind) -> list[GameChoice]:
    packs = _packs_at(game, user_pack_files(codes_folder())).items()
    kept = [
        Playlist(PackLevel(str(path)), pack, file_stamp=stamp_of(path))
        for path, pack in packs
        if isinstance(pack, Pack) and _kind_of(pack) == kind
    ]
    stars = [""] * len(kept)
    if kept and kind != "mazes":
        with suppress(StoreFault):
            stars = [f", {progress.stars_in_words()}" for progress in campaign_map.progress_in_each(game, kept)]
    return [
        leads_to(
            f"{_by_its_author(playlist.pack, _name_of_a_code(playlist.pack))} (a code{won})", _code_page, game, playlist
        )
        for playlist, won in zip(kept, stars, strict=True)
    ]


def _name_of_a_code(pack: Pack) -> str:
    return pack.title if pack.levels[1:] else pack.levels[0].name


def _by_its_author(pack: Pack, name: str) -> str:
    return f"{name}, by {pack.author}" if pack.author else name


def _code_page(game: Game, playlist: Playlist) -> GamePage:
    play: GameChoice = (
        leads_to("Its levels", levels_page, game, playlist)
        if playlist.pack.levels[1:]
        else Choice("Play it", OpenPlaylist(playlist))
    )
    return Page(_name_of_a_code(playlist.pack), (), [play, leads_to("Remove it", _before_removing, playlist)])


def _before_removing(playlist: Playlist) -> GamePage:
    choices: list[GameChoice] = [
        Choice("Keep it", LeavePage.BACK),
        Choice("Remove it", RemoveCode(Path(playlist.source))),
    ]
    return Page("Remove it?", ["You would need its code to play it again. Its runs stay under Records."], choices)


def _to_play(game: Game, path: Path, pack: Pack | str, name: str, kind: PackKind) -> GameChoice | None:
    """A broken file is listed under every kind. On a host it is left out, since its fault could name a path."""
    host = game.context.host
    if isinstance(pack, str):
        return None if host else Choice(f"{printable(path.name)} is broken: {pack}", OpenPlaylist(str(path)))
    if _kind_of(pack) != kind:
        return None
    label = f"{_by_its_author(pack, name)} ({counted(len(pack.levels), 'level')})"
    has_one_level = len(pack.levels) == 1
    if host:
        playlist = Playlist(PackLevel(str(path)), pack)  # as it was read, so that no later fault can name the file
        return Choice(label, OpenPlaylist(playlist)) if has_one_level else leads_to(label, levels_page, game, playlist)
    if has_one_level:
        return Choice(label, OpenPlaylist(str(path)))
    opened = partial(game.context.tasks.result_now, "Opening", partial(open_playlist, str(path)), key=(path, pack))
    return Choice(label, OpenPage(lambda: levels_page(game, opened())))


def make_page(game: Game) -> GamePage:
    choices: list[GameChoice] = [
        Choice("A new puzzle", OpenEditor()),
        Choice("A new maze or trap room", OpenEditor(as_a_puzzle=False)),
        leads_to("Play a share code", sharing.code_page),
    ]
    # A file that was never saved is there as its kept copy, which the editor then offers.
    paths = sorted({*user_pack_files(levels_folder()), *files_with_abandoned_copies(levels_folder())})
    names = _names_of(_packs_at(game, paths))
    own: list[GameChoice] = [Choice(f"Edit {name}", OpenEditor(path)) for path, name in names.items()]
    about = "To play what you save, choose Your packs under Puzzles, Traps or Classic."
    return Page("Make", [about], [*choices, *own])


def _names_of(packs: dict[Path, Pack | str]) -> dict[Path, str]:
    """One that is broken, or whose name another has too, goes by its file's."""
    names = {path: _name_of(pack, path) for path, pack in packs.items() if isinstance(pack, Pack)}
    times = Counter(names.values())
    return {path: names[path] if times[names.get(path, "")] == 1 else printable(path.stem) for path in packs}


def _name_of(pack: Pack, path: Path) -> str:
    """An untitled pack of one level goes by the name that its author gave the level."""
    is_untitled, (first, *others) = pack.title == printable(path.stem), pack.levels
    return first.name if is_untitled and not others and first.name != "Level 1" else pack.title
