"""All that a game gives the ear. It only listens to the game, so sound cannot change play."""

from collections import deque

from ..control.controller import Controller
from .speech_engine import SpeechEngine
from .tone_player import TonePlayer


class AudioOutput:
    def __init__(self, tones: bool = False, speech: bool = False) -> None:
        self._tones = tones
        self.player: TonePlayer | None = None
        self.news: deque[str] = deque()
        self._speech = SpeechEngine(self.news.append) if speech else None

    def speak(self, text: str) -> None:
        if self._speech and text:
            self._speech.say(text)

    def follow(self, controller: Controller, announcement: str = "") -> None:
        game, sounds = controller.game, controller.take_sounds()
        if controller.hidden:
            return
        self.speak(announcement)
        # The sound library is a third of a maze's memory, so there it waits until the player shows that they listen.
        asked = game.context.by_ear or self.player or any(cue.sound == "beacon" for cue in sounds)
        wanted = game.room is not None or (sounds and asked)
        if self._tones and game.context.settings["sound"] and wanted:
            self.player = self.player or TonePlayer()
            self.player.prepare()
            for sound in sounds:
                self.player.play(sound)

    def close(self) -> None:
        for output in (self.player, self._speech):
            if output:
                output.close()
