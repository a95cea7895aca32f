"""All that a game gives the ear. It only listens to the game, so sound cannot change play."""

from typing import TYPE_CHECKING

from ..pages.game_router import GameRouter

if TYPE_CHECKING:
    from .speaker import Speaker
    from .speech import Speech


class Voices:
    """Each voice is imported only when it is needed."""

    def __init__(self, tones: bool = False, speech: bool = False) -> None:
        self._tones = tones
        self.speaker: Speaker | None = None
        self._speech: Speech | None = None
        if speech:
            from . import speech as engine

            self._speech = engine.Speech()

    def speak(self, text: str) -> None:
        if self._speech and text:
            self._speech.say(text)

    def follow(self, router: GameRouter, announcement: str = "") -> None:
        game, sounds = router.game, router.take_sounds()
        if router.hidden:
            return
        self.speak(announcement)
        # The sound library is a third of a maze's memory, so there it waits until the player shows that they listen.
        asked = game.around.by_ear or self.speaker or any(cue.sound == "beacon" for cue in sounds)
        wanted = game.session.run.conditions.game == "traps" or (sounds and asked)
        if self._tones and game.around.settings["sound"] and wanted:
            if self.speaker is None:
                from . import speaker

                self.speaker = speaker.Speaker()
            self.speaker.prepare()
            for sound in sounds:
                self.speaker.play(sound)

    def close(self) -> None:
        for voice in (self.speaker, self._speech):
            if voice:
                voice.close()
