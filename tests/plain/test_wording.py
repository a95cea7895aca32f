"""The wording, as transcripts to read. After a change that is meant: python -m tests.plain.test_wording"""

import tempfile
from pathlib import Path

import pytest

from tests.kit import FakeClock, Sitting
from tiltmaze_tui.game.context import PLAIN, GameContext
from tiltmaze_tui.game.game import Game
from tiltmaze_tui.game.levels.playlists import open_playlist
from tiltmaze_tui.game.settings import Settings
from tiltmaze_tui.plain.conversation import Conversation
from tiltmaze_tui.storage.runs.run_store import RunStore

FOLDER = Path(__file__).with_name("wording")
SCRIPTS = {
    "traps-1": "ssdssd>0",
    "traps-4": "0;]]\\",
    "traps-7": "dddwwsae2wzu,d",
    "traps-11": "wwwsddddddwwawwdassz",
    "traps-12": "nnnwd...De",
    "traps-21": "SddWDDDDSdSS",
    "traps-27": "AAawws...o",
    "traps-32": "dwwaz*=-:s:",
    "classic-1": "0'w'd,wf",
}


def transcript(name, home):
    pack, number = name.split("-")
    context = GameContext(RunStore(home), Settings(home / "settings.toml"), PLAIN, FakeClock())
    talk = Conversation(Sitting(Game(context, open_playlist(pack, int(number)))))
    replies = [talk.opening(), *(f"[{key}] {talk.key(key)[0]}" for key in SCRIPTS[name])]
    context.store.close()
    return "\n".join(replies) + "\n"


@pytest.mark.parametrize("name", SCRIPTS)
def test_the_wording_is_as_written_down(name, home):
    assert transcript(name, home) == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


if __name__ == "__main__":
    for name in SCRIPTS:
        with tempfile.TemporaryDirectory() as scratch:
            (FOLDER / f"{name}.txt").write_text(transcript(name, Path(scratch)), encoding="utf-8")
