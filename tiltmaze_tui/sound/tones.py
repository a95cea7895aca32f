"""The sounds, synthesised. The ten warnings differ in pitch and rhythm within a small speaker's range."""

import math
from array import array
from functools import cache
from typing import NamedTuple

from ..engine.seeded_random import SeededRandom
from ..view.sound_cues import FURTHEST

RATE = 22050
_PEAK = 14000
_FADE = 44  # samples at each end of a note, so that it does not pop


class Tone(NamedTuple):
    start_hz: int
    end_hz: int
    note_ms: int
    notes: int = 1
    gap_ms: int = 0
    roughness: float = 0.0  # how far the pitch wanders at random, which turns a note into noise
    decay: float = 0.0
    buzz: float = 0.0  # strength of the overtones
    lead_ms: int = 0  # of silence
    semitones: float = 1  # higher for each step up the board


WARNINGS = {
    "snick": Tone(3200, 5200, 70, roughness=0.1, decay=1.5),
    "crackle": Tone(2600, 2600, 14, notes=8, gap_ms=14, roughness=0.9, decay=2),
    "creak": Tone(620, 1050, 280, roughness=0.05, buzz=0.7),
    "patter": Tone(1500, 1300, 22, notes=4, gap_ms=50, roughness=0.25, decay=2),
    "click": Tone(2100, 1900, 18, decay=3),
    "rumble": Tone(540, 480, 300, roughness=0.8),
    "hum": Tone(780, 780, 160, buzz=0.15),
    "beep": Tone(1760, 1760, 60, notes=2, gap_ms=50),
    "gurgle": Tone(1350, 950, 60, notes=4, gap_ms=5),
    "footsteps": Tone(560, 440, 40, notes=2, gap_ms=90, decay=3),
}
TONES = WARNINGS | {
    "step": Tone(330, 300, 14, decay=5),
    "bump": Tone(190, 130, 70, decay=3, buzz=0.6),
    "roll": Tone(420, 470, 90, roughness=0.2, decay=1, lead_ms=30),
    "fizz": Tone(900, 1700, 35, notes=2, gap_ms=10, decay=2, lead_ms=30),
    "slide": Tone(1900, 1300, 150, roughness=0.5, decay=1.5, lead_ms=30),
    "rattle": Tone(500, 700, 16, notes=3, gap_ms=14, decay=3, buzz=0.5),
    "clack": Tone(1150, 1000, 16, decay=4, buzz=0.4, lead_ms=130),
    "drop": Tone(700, 240, 130, decay=1.5, lead_ms=120),
    "plate": Tone(900, 600, 50, decay=2, buzz=0.3),
    "gate": Tone(260, 520, 110, notes=2, gap_ms=10, buzz=0.9),
    "clear": Tone(780, 1320, 90, notes=3, gap_ms=15),
    "death": Tone(620, 140, 420, buzz=0.5, decay=1),
    "home": Tone(880, 880, 90),
    "beacon": Tone(880, 880, 160, lead_ms=150, semitones=4),
}


def synthesise(tone: Tone, up: int = 0) -> "array[int]":
    stream, samples = SeededRandom("tone"), array("h", [0] * (tone.lead_ms * RATE // 1000))
    pitch = 2 ** (up * tone.semitones / 12)
    length = tone.note_ms * RATE // 1000
    for _ in range(tone.notes):
        phase = wander = 0.0
        for index in range(length):
            along = index / length
            if index % 16 == 0:
                wander = tone.roughness * (stream.below(2001) / 1000 - 1)
            phase += math.tau * pitch * (tone.start_hz + (tone.end_hz - tone.start_hz) * along) * (1 + wander) / RATE
            wave = (math.sin(phase) + tone.buzz * (math.sin(2 * phase) + math.sin(3 * phase))) / (1 + 2 * tone.buzz)
            loudness = math.exp(-tone.decay * along) * min(1, index / _FADE, (length - index) / _FADE)
            samples.append(int(_PEAK * loudness * wave))
        samples.extend([0] * (tone.gap_ms * RATE // 1000))
    return samples


@cache
def samples_of(name: str, up: int = 0) -> "array[int]":
    return synthesise(TONES[name], up)


def gains(right: int) -> tuple[float, float]:
    """Of the left and right channels, at the same power wherever the sound is."""
    angle = math.pi / 4 * (1 + 0.85 * right / FURTHEST)
    return math.cos(angle), math.sin(angle)
