"""Conditions 8 and 9 of docs/fairness.md, and playback."""

import threading
from itertools import combinations

import numpy as np
import pytest

from tests.kit import TRIALS, obey, pass_time, playlist_of, room
from tiltmaze_tui.engine.traps import TRAPS
from tiltmaze_tui.sound.audio_output import AudioOutput
from tiltmaze_tui.sound.tone_player import TonePlayer
from tiltmaze_tui.sound.tones import RATE, TONES, WARNINGS, Tone, samples_of, synthesise
from tiltmaze_tui.view.sound_cues import FURTHEST, SoundCue

MOST_ALIKE = 0.6
LEAST_KEPT = 0.25
PLACES = range(-FURTHEST, FURTHEST + 1)


def through_a_phone(tone, up):
    """Fourth-order slopes below 500 Hz and above 6 kHz. Gives the sound, and the share of its energy that is left."""
    wave = np.zeros(8192)
    samples = synthesise(tone, up)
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
    """Among all pairs of two sounds, each at every pitch that its place can give it."""
    heard = {(name, up): through_a_phone(tone, up) for name, tone in tones.items() for up in PLACES}
    prints = {key: spectrogram(wave) for key, (wave, _) in heard.items()}
    alike = {(a[0], b[0]) for a, b in combinations(prints, 2) if a[0] != b[0] and prints[a] @ prints[b] > MOST_ALIKE}
    return sorted(alike) + sorted({name for (name, _), (_, kept) in heard.items() if kept < LEAST_KEPT})


def test_the_ten_sounds_stay_apart_through_a_phones_speaker_wherever_they_are():
    assert set(WARNINGS) == {kind.traits.sound for kind in TRAPS.values()}
    assert faults(WARNINGS) == []


def test_a_sound_too_like_another_or_too_deep_is_rejected():
    assert ("hum", "beep") in faults(WARNINGS | {"beep": TONES["hum"]._replace(start_hz=800, end_hz=800)})
    assert "rumble" in faults(WARNINGS | {"rumble": Tone(90, 60, 300)})


def test_a_sound_reaches_the_devices_very_next_block():
    heard, blocks = threading.Event(), []

    class Tapped(TonePlayer):
        def mix(self):
            mixer = super().mix()
            wanted = yield next(mixer)
            while True:
                if not blocks:
                    self._waiting.append(SoundCue("beep"))
                blocks.append(mixer.send(wanted))
                heard.set()
                wanted = yield blocks[-1]

    speaker = Tapped("NULL")
    speaker.prepare().join()
    assert speaker.ready and heard.wait(30)
    speaker.close()
    left = np.array(blocks[0][::2])
    assert len(left) <= RATE * 0.02 and np.allclose(left, np.array(samples_of("beep")[: len(left)]) * 0.5**0.5, atol=1)


def test_without_a_device_there_is_silence_and_no_fuss(capfd):
    speaker = TonePlayer("AAUDIO")  # Android's
    speaker.prepare().join()
    speaker.play(SoundCue("beep"))
    speaker.close()
    assert not speaker.ready and capfd.readouterr() == ("", "")


class Recorder(TonePlayer):
    def __init__(self, meddle=lambda: None):
        super().__init__("NULL")
        self.played, self._meddle = [], meddle

    def play(self, cue):
        self.played.append(cue.sound)
        self._meddle()
        super().play(cue)


def states_with(new_game, kind, sound, meddling=False):
    game = new_game(playlist_of(TRIALS[kind]))
    game.context.settings.values["sound"] = sound
    speaker = Recorder(lambda: meddling and game.obey("left"))
    audio, states = AudioOutput(tones=True), []
    audio.player = speaker
    for tick in range(140):
        if tick % 10 == 0 and tick < 70:
            game.obey("right")
        pass_time(game, 20)
        audio.follow(game)
        states.append(game.session.state)
    audio.close()
    return states, speaker.played


@pytest.mark.parametrize("kind", TRIALS)
def test_sound_on_or_off_gives_the_same_states(new_game, kind):
    (on, played), (off, muted) = states_with(new_game, kind, True), states_with(new_game, kind, False)
    assert on == off and TRAPS[kind].traits.sound in played and muted == []


def test_a_speaker_that_touched_the_game_would_be_caught(new_game):
    assert states_with(new_game, "dart", True, meddling=True)[0] != states_with(new_game, "dart", False)[0]


def rendered(cues):
    """The left and right channels, as the device is given them."""
    speaker = TonePlayer()
    speaker._waiting.extend(cues)
    next(mixer := speaker.mix())
    return np.array(mixer.send(RATE // 2), float).reshape(-1, 2).T


def pan_and_pitch(cues):
    """Decibels by which the right is louder, and the mean frequency."""
    left, right = rendered(cues)
    power = abs(np.fft.rfft(left + right)) ** 2
    hertz = np.fft.rfftfreq(len(left), 1 / RATE)
    return 10 * np.log10((right**2).sum() / (left**2).sum()), (power * hertz).sum() / power.sum()


@pytest.mark.parametrize("name", [*WARNINGS, "plate", "gate", "bump", "beacon"])
def test_a_sound_is_panned_to_its_side_and_pitched_to_its_height(name):
    pans = [pan_and_pitch([SoundCue(name, right=right)])[0] for right in PLACES]
    pitches = [pan_and_pitch([SoundCue(name, up=up)])[1] for up in PLACES]
    assert min(np.diff(pans)) > 3 and abs(pans[FURTHEST]) < 0.1 and min(np.diff(np.log2(pitches))) > 0.5 / 12


@pytest.mark.parametrize(("rows", "side", "height"), [("..E ... S..", 1, 1), ("..S ... E..", -1, -1), ("S E", 0, -1)])
def test_a_key_sounds_the_finish_from_where_it_lies(new_game, rows, side, height):
    game = new_game(playlist_of(room(rows)))
    assert obey(game, "sound").startswith("Finish, ")
    home, beacon = (pan_and_pitch([cue]) for cue in game.take_sounds())
    assert (np.sign(round(beacon[0])), np.sign(round((beacon[1] - home[1]) / 50))) == (side, height)


def test_each_cue_comes_with_its_words(new_game):
    level = room(
        "S...E .....", {"kind": "saw", "at": [2, 1], "direction": "up"}, gate=[{"at": [1, 4], "plates": [1, 2]}]
    )
    game = new_game(playlist_of(level), front="plain")
    for command, sounds, said in (
        ("up", ["bump"], "Edge blocks up."),
        ("right", ["step", "plate", "gate"], "Gate A, opens for good."),
        ("jump right", ["step", "plate"], "R1C4."),
        ("right", ["step", "clear"], "Cleared"),
        ("restart", [], "Restarted."),
        ("down", ["step", "death"], "Dead."),
    ):
        assert said in obey(game, command)
        assert [cue.sound for cue in game.take_sounds() if cue.sound not in WARNINGS] == sounds
