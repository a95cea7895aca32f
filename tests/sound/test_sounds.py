"""Conditions 8 and 9 of docs/fairness.md, and playback."""

import threading
from itertools import combinations

import numpy as np
import pytest

from tests.kit import TRIALS, course_of, pass_time
from tiltmaze_tui.engine.traps.kinds import KINDS
from tiltmaze_tui.sound.speaker import Speaker
from tiltmaze_tui.sound.tones import RATE, TONES, Tone, samples_of, synthesise
from tiltmaze_tui.sound.voices import Voices

MOST_ALIKE = 0.6
LEAST_KEPT = 0.25


def through_a_phone(tone):
    """Fourth-order slopes below 500 Hz and above 6 kHz. Gives the sound, and the share of its energy that is left."""
    wave = np.zeros(8192)
    samples = synthesise(tone)
    wave[: len(samples)] = samples
    hertz = np.maximum(np.fft.rfftfreq(len(wave), 1 / RATE), 1)
    heard = np.fft.irfft(np.fft.rfft(wave) / np.sqrt((1 + (500 / hertz) ** 8) * (1 + (hertz / 6000) ** 8)))
    return heard, (heard**2).sum() / (wave**2).sum()


def spectrogram(wave):
    """Third-octave bands by frames of 23 ms, scaled to length 1, so that loudness plays no part."""
    power = abs(np.fft.rfft(wave.reshape(-1, 512) * np.hanning(512))) ** 2
    band = np.floor(3 * np.log2(np.maximum(np.fft.rfftfreq(512, 1 / RATE), 200) / 200)).astype(int)
    bands = np.sqrt(np.stack([power[:, band == n].sum(axis=1) for n in range(band.max() + 1)]))
    return bands.ravel() / np.linalg.norm(bands)


def faults(tones):
    heard = {name: through_a_phone(tone) for name, tone in tones.items()}
    prints = {name: spectrogram(wave) for name, (wave, _) in heard.items()}
    alike = [(a, b) for a, b in combinations(prints, 2) if prints[a] @ prints[b] > MOST_ALIKE]
    return alike + [name for name, (_, kept) in heard.items() if kept < LEAST_KEPT]


def test_the_ten_sounds_stay_apart_through_a_phones_speaker():
    assert set(TONES) == {kind.traits.sound for kind in KINDS.values()}
    assert faults(TONES) == []


def test_a_sound_too_like_another_or_too_deep_is_rejected():
    assert ("hum", "beep") in faults(TONES | {"beep": TONES["hum"]._replace(start_hz=720, end_hz=720)})
    assert "rumble" in faults(TONES | {"rumble": Tone(90, 60, 300)})


def test_a_sound_reaches_the_devices_very_next_block():
    heard, blocks = threading.Event(), []

    class Tapped(Speaker):
        def mix(self):
            mixer = super().mix()
            wanted = yield next(mixer)
            while True:
                if not blocks:
                    self._waiting.append("beep")
                blocks.append(mixer.send(wanted))
                heard.set()
                wanted = yield blocks[-1]

    speaker = Tapped("NULL")
    speaker.prepare().join()
    assert speaker.ready and heard.wait(30)
    speaker.close()
    assert len(blocks[0]) <= RATE * 0.02 and blocks[0] == samples_of("beep")[: len(blocks[0])]


def test_without_a_device_there_is_silence_and_no_fuss(capfd):
    speaker = Speaker("AAUDIO")  # Android's
    speaker.prepare().join()
    speaker.play("beep")
    speaker.close()
    assert not speaker.ready and capfd.readouterr() == ("", "")


class Recorder(Speaker):
    def __init__(self, meddle=lambda: None):
        super().__init__("NULL")
        self.played, self._meddle = [], meddle

    def play(self, name):
        self.played.append(name)
        self._meddle()
        super().play(name)


def states_with(new_game, kind, sound, meddling=False):
    game = new_game(course_of(TRIALS[kind]))
    game.around.settings.values["sound"] = sound
    speaker = Recorder(lambda: meddling and game.obey("left"))
    voices, states = Voices(tones=True), []
    voices.speaker = speaker
    for tick in range(140):
        if tick % 10 == 0 and tick < 70:
            game.obey("right")
        pass_time(game, 20)
        voices.follow(game)
        states.append(game.session.state)
    voices.close()
    return states, speaker.played


@pytest.mark.parametrize("kind", TRIALS)
def test_sound_on_or_off_gives_the_same_states(new_game, kind):
    (on, played), (off, muted) = states_with(new_game, kind, True), states_with(new_game, kind, False)
    assert on == off and KINDS[kind].traits.sound in played and muted == []


def test_a_speaker_that_touched_the_game_would_be_caught(new_game):
    assert states_with(new_game, "dart", True, meddling=True)[0] != states_with(new_game, "dart", False)[0]
