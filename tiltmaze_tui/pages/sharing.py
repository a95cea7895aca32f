"""Giving a level to a friend as a code, and playing one that a friend gave."""

from ..game.game import Game
from ..game.input.commands import OpenShareCode
from ..game.levels.playlists import share_code
from ..storage.levels.share_codes import code_within
from .page import Choice, CopyableText, CopyText, LeavePage, Page, TextQuestion
from .page_commands import GameChoice, GamePage

HOW_TO_PLAY_A_CODE = "A friend can paste it into the game, or run: tiltmaze play CODE"


def code_page() -> GamePage:
    return Page("Play a share code", ["Paste the code, then press Enter."], question=TextQuestion(OpenShareCode))


def offer_of(pasted: str) -> GamePage | None:
    """For a share code, also in the middle of a message. None if there is none."""
    if not (code := code_within(pasted)):
        return None
    choices: list[GameChoice] = [Choice("Play it", OpenShareCode(code)), Choice("Not now", LeavePage.CLOSE)]
    return Page("A share code", ["You pasted a share code."], choices)


def share_page(game: Game) -> GamePage:
    code = share_code(game.session.playlist.pack, game.session.run.state.level)
    choices: list[GameChoice] = [Choice("Copy the code", CopyText(code))] if game.context.capabilities.keys else []
    return Page("Share code", [HOW_TO_PLAY_A_CODE, CopyableText(code)], choices)
