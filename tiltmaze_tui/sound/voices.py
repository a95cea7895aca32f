"""All that a game gives the ear. It only listens to the game, so sound cannot change play."""

from ..play.game import Game
from .speaker import Speaker
from .speech import Speech


class Voices:
    def __init__(self, speaker: Speaker | None = None, speech: Speech | None = None) -> None:
        self._speaker, self._speech = speaker, speech

    def speak(self, text: str) -> None:
        if self._speech and text:
            self._speech.say(text)

    def follow(self, game: Game, announcement: str = "") -> None:
        sounds, game.sounds = game.sounds, []
        if game.boss:
            return
        self.speak(announcement)
        if self._speaker and game.around.settings["sound"] and game.session.run.conditions.game == "traps":
            self._speaker.prepare()
            for sound in sounds:
                self._speaker.play(sound)

    def close(self) -> None:
        for voice in (self._speaker, self._speech):
            if voice:
                voice.close()
