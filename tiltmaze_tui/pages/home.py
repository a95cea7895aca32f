"""The home screen, and the menu of each game under it."""

from collections.abc import Callable
from contextlib import suppress

from ..engine.level import ROOM_RULES
from ..engine.timeline import begin
from ..game.game import Game
from ..game.input.commands import Begin, OpenDaily, OpenPlaylist, ShowPage, TakeUp
from ..game.levels import daily
from ..game.levels.playlists import Playlist, open_playlist
from ..records.places import EndlessStage, GamePlace, PackLevel
from ..storage.levels.dailies import FIRST_DAILY, daily_pack
from ..storage.runs.run_store import StoreFault
from ..view.snapshot import view_of
from . import campaign_map, sharing
from .pack_lists import PackKind, levels_page, make_page, packs_page
from .page import Block, Choice, LeavePage, Page, TitlePicture
from .page_commands import GameChoice, GamePage, leads_to


def home_page(game: Game) -> GamePage:
    context, picture = game.context, _title_picture(game)
    blocks: list[Block] = [picture]
    games: list[GameChoice] = [
        Choice("Daily", OpenDaily()),
        leads_to("Puzzles", _puzzles_page, game),
        leads_to("Traps", _traps_page, game),
        leads_to("Classic", _classic_page, game),
    ]
    try:
        games = [
            choice._replace(cells=[text], share=share)
            for choice, (text, share) in zip(games, _progress(game), strict=True)
        ]
        onward = _continue(game)
    except StoreFault as fault:
        onward, blocks = _back_to_the_level(game), [f"No progress can be shown: {fault}."]
    choices: list[GameChoice] = [
        onward,
        *games,
        *(
            [leads_to("Make", make_page, game, progress="your own levels")]
            * (context.capabilities.keys and not context.host)
        ),
        Choice("Records", ShowPage.HISTORY),
        Choice("Settings", ShowPage.SETTINGS),
        Choice("Help", ShowPage.HELP),
    ]
    return Page("Home", blocks, choices, columns=("", ""))


def _title_picture(game: Game) -> TitlePicture:
    today = game.context.clock.today()
    if today < FIRST_DAILY or not game.context.capabilities.draws:
        return TitlePicture()
    return TitlePicture(view_of(begin(ROOM_RULES, daily_pack(today)).state), daily.name_of(today))


def _progress(game: Game) -> list[tuple[str, float | None]]:
    """In the daily, the puzzles, the traps and Classic: in words, and as a share where there is one."""
    campaigns = campaign_map.progress_in_the_campaigns(game)
    return [
        (_daily_progress(game), None),
        *((progress.stars_in_words(), progress.share_of_the_stars()) for progress in campaigns),
        ("finished" if game.progress.has_finished_classic() else "5 mazes", None),
    ]


def _back_to_the_level(game: Game) -> GameChoice:
    return Choice("Continue", LeavePage.CLOSE, [game.session.card().name])


def _continue(game: Game) -> GameChoice:
    """The level under the pages, unless it is finished or was never asked for."""
    if not game.is_a_stand_in and game.session.run.state.status != "completed":
        return _back_to_the_level(game)
    upcoming = game.progress.next_to_play()
    if isinstance(upcoming, Playlist):
        return Choice("Continue", OpenPlaylist(upcoming), [upcoming.level.name])
    return Choice("Continue", TakeUp(upcoming.id), [game.progress.position_of(upcoming).level.name])


def _to_go_on_with(game: Game, is_wanted: Callable[[GamePlace], bool]) -> list[GameChoice]:
    """The newest unfinished run in such a place, if there is one."""
    with suppress(StoreFault):
        if run := game.progress.unfinished_run(is_wanted):
            return [Choice(f"Go on with {game.progress.position_of(run).level.name}", TakeUp(run.id))]
    return []


def _daily_progress(game: Game) -> str:
    finished, today = game.context.store.finished_days(), game.context.clock.today()
    state, streak = "done" if today in finished else "new", daily.streak(finished, today)
    return f"{state}, streak {streak}" if streak else f"{state} today"


def _rooms_choices(game: Game, source: str) -> list[GameChoice]:
    playlist = open_playlist(source)
    the_map = leads_to("The map", campaign_map.map_page, game, playlist)
    try:
        game.context.await_records()
        upcoming = game.progress.next_room(playlist)
    except StoreFault:
        return [the_map]  # which tells of it
    return [Choice(f"Play room {upcoming.number}, {upcoming.level.name}", OpenPlaylist(upcoming)), the_map]


def _packs_choices(game: Game, kind: PackKind) -> list[GameChoice]:
    packs = "This host's packs" if game.context.host else "Your packs"
    return [leads_to(packs, packs_page, game, kind), leads_to("Play a share code", sharing.code_page)]


def _puzzles_page(game: Game) -> GamePage:
    endless = _to_go_on_with(game, lambda place: isinstance(place, EndlessStage) and place.kind == "puzzles")
    endless.insert(0, Choice("Endless puzzles", Begin.ENDLESS_PUZZLES))
    about = "Every tilt moves the pieces too. Take your time: undo is free."
    return Page("Puzzles", [about], [*_rooms_choices(game, "puzzles"), *endless, *_packs_choices(game, "puzzles")])


def _traps_page(game: Game) -> GamePage:
    trials = leads_to("Trials: one room for each trap", levels_page, game, open_playlist("trials"))
    about = "Every trap warns before it fires. Get off the marked cells."
    return Page("Traps", [about], [*_rooms_choices(game, "traps"), trials, *_packs_choices(game, "traps")])


def _classic_page(game: Game) -> GamePage:
    choices: list[GameChoice] = [
        *_to_go_on_with(game, lambda place: place == PackLevel("classic")),
        Choice("Play from the start", Begin.CLASSIC),
        leads_to("Choose a level", levels_page, game, open_playlist("classic")),
        Choice("Endless mazes", Begin.ENDLESS),
        *_to_go_on_with(game, lambda place: isinstance(place, EndlessStage) and place.kind == "mazes"),
    ]
    return Page("Classic", ["Five small mazes, with no timer."], [*choices, *_packs_choices(game, "mazes")])
