"""What Prism's own notes ask of a program, against a stand-in for Prism. The real one is in tests/e2e."""

import sys
import threading
from types import SimpleNamespace

import pytest

from tiltmaze_tui.plain.interactive import doubles
from tiltmaze_tui.sound import tone_player
from tiltmaze_tui.sound.speech_engine import SpeechEngine


class Prism:
    PrismError = ConnectionError

    def __init__(self, has_braille=True):
        self.calls, self.life, self._has_braille = [], 0, has_braille
        self.Context = lambda: self

    def create_best(self):
        life, made_on = self.life, threading.current_thread()
        if life < 0:
            raise ConnectionError

        def send(way):
            def call(text, interrupt):
                assert threading.current_thread() is made_on
                if life != self.life:
                    raise ConnectionError
                self.calls.append((way, text, threading.current_thread() is threading.main_thread()))

            return call

        features = SimpleNamespace(supports_output=self._has_braille)
        return SimpleNamespace(output=send("output"), speak=send("speak"), features=features)


@pytest.mark.parametrize(("platform", "on_main_thread"), [("darwin", True), ("win32", False)])
@pytest.mark.parametrize(("has_braille", "way"), [(True, "output"), (False, "speak")])
def test_speech_reaches_braille_and_a_restarted_screen_reader(monkeypatch, platform, on_main_thread, has_braille, way):
    monkeypatch.setitem(sys.modules, "prism", prism := Prism(has_braille))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        speech = SpeechEngine(pytest.fail)
    prism.life += 1
    speech.say("Row 1.")
    speech.close()
    assert prism.calls == [(way, "Row 1.", on_main_thread)]


@pytest.mark.parametrize(
    ("spacing", "platform", "variables", "double"),
    [
        ("auto", "win32", [], True),
        ("auto", "linux", ["WSL_DISTRO_NAME"], True),
        ("auto", "linux", ["VTE_VERSION"], True),
        ("auto", "linux", [], False),
        ("single", "win32", [], False),
        ("double", "darwin", [], True),
    ],
)
def test_spacing_is_double_by_itself_where_a_screen_reader_would_repeat_lines(spacing, platform, variables, double):
    assert doubles(spacing, platform, variables) is double


def test_speech_that_fails_is_told_of_once(monkeypatch):
    monkeypatch.setitem(sys.modules, "prism", prism := Prism())
    speech = SpeechEngine((news := []).append)
    prism.life = -1
    for _ in range(3):
        speech.say("Row 1.")
    speech.close()
    assert len(news) == 1 and news[0].startswith("Speech has failed.")


def test_a_sound_device_that_has_stopped_is_opened_again(monkeypatch):
    monkeypatch.setattr(tone_player, "_BETWEEN_TRIES_S", 0)
    player = tone_player.TonePlayer("NULL")
    player.prepare().join()
    player._device.stop()
    assert not player.ready
    player.prepare().join()
    assert player.ready
    player.close()
