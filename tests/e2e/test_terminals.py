"""The installed command in a real pty."""

import os
import random
import re
import shutil
import signal
import subprocess
import sys
from functools import reduce

import pytest

from tests.e2e.terminal import ARROWS, COMMAND, Terminal, environment
from tests.kit import WHOLE_GAME, exported
from tiltmaze_tui import load_pack, new_game, step

fronts = pytest.mark.parametrize("flags", [(), ("--plain",)], ids=["screen", "plain"])


def started(*arguments, **options):
    terminal = Terminal(*arguments, **options)
    terminal.expect("Row")
    return terminal


@pytest.mark.parametrize(("size", "by"), [((80, 24), "keys"), ((40, 20), "mouse")])
def test_a_newcomer_plays_to_a_thousand_and_the_best_is_kept(size, by):
    with started(size=size) as terminal:
        terminal.send(
            "".join(
                ARROWS[way] if by == "keys" else terminal.click_bytes(f" {way.capitalize()} ") for way in WHOLE_GAME
            )
        )
        terminal.expect("Score 1000", "Completed")
        terminal.send("q")
        assert terminal.ended() == 0
    with Terminal(size=size) as terminal:
        for label in ("Classic", "Play from the start"):
            terminal.click(label)
        terminal.expect("Score 0", "Best 1000")


@pytest.mark.slow
def test_plain_mode_appends_a_newline_and_then_each_sentence():
    with started("--plain") as terminal:
        terminal.send("d")
        terminal.until(lambda: terminal.output.endswith(b"help.\r\nRow 5, column 2. Open up, left, right."))
        terminal.tilt(WHOLE_GAME[1:])
        terminal.expect("Score 1000")
        assert b"\x1b" not in terminal.output


@pytest.mark.slow
@pytest.mark.parametrize("way", [{"TERM": "dumb"}, {"TILTMAZE_PLAIN": "1"}, {}], ids=["dumb", "variable", "setting"])
def test_plain_mode_is_chosen_before_textual_starts(home, way):
    home.mkdir()
    (home / "settings.toml").write_text("" if way else "plain = true")
    with started(PYTHONPROFILEIMPORTTIME=1, **way) as terminal:
        assert (
            b"\x1b" not in terminal.output
            and b"textual" not in terminal.output
            and b"tiltmaze_tui.plain" in terminal.output
        )


@fronts
@pytest.mark.parametrize("how", ["q", "\x03", signal.SIGTERM, signal.SIGHUP], ids=repr)
@pytest.mark.slow
def test_every_way_out_saves_and_restores_the_terminal(flags, how):
    with started(*flags) as terminal:
        terminal.send("dw?")
        terminal.expect("Tilt ")
        terminal.send(how) if isinstance(how, str) else terminal.process.send_signal(how)
        assert terminal.ended() == 0 and terminal.is_restored() and b"Traceback" not in terminal.output
    assert [run["valid_moves"] for run in exported()] == [2]


@pytest.mark.slow
@fronts
def test_a_crash_saves_restores_and_says_one_sentence(flags, home):
    sabotage = "import tiltmaze_tui.view.speech.cells as s, tiltmaze_tui.cli as c"
    sabotage += "; s.look = lambda *_: 1 / 0; c.main()"
    with started(*flags, program=(sys.executable, "-c", sabotage)) as terminal:
        terminal.send("dwe")
        assert terminal.ended() == 1 and terminal.is_restored()
        assert b"ZeroDivisionError" in terminal.output and b"Traceback" not in terminal.output
    assert "Traceback" in (home / "crash.log").read_text() and [run["valid_moves"] for run in exported()] == [2]


@pytest.mark.slow
@fronts
def test_a_lost_terminal_ends_the_game_even_without_a_signal(flags):
    # With a session of its own, the game is sent no SIGHUP.
    detach = "import subprocess, sys, signal; signal.signal(1, signal.SIG_IGN)"
    detach += "; subprocess.run(sys.argv[1:], start_new_session=True)"
    with started(*flags, program=(sys.executable, "-c", detach, COMMAND)) as terminal:
        terminal.send("d")
        terminal.expect("Row 5, column 2")
        terminal.hang_up()
        terminal.process.wait(30)
    assert [run["valid_moves"] for run in exported()] == [1]


@pytest.mark.slow
@fronts
def test_ctrl_z_and_fg(flags):
    with Terminal("--norc", "-i", program=("bash",), PS1="shell> ", HISTFILE="") as terminal:
        terminal.send(f"{COMMAND} {' '.join(flags)}\n")
        terminal.expect("Row 5, column 1")
        terminal.send("\x1a")
        terminal.expect("Stopped")
        terminal.send("printf '\\033[2J\\033[H'; echo $((6*7))back\n")
        terminal.expect("42back")
        terminal.send("fg\n")
        terminal.expect(*("tiltmaze --plain",) if flags else ("BALL", "END", "Restart"))
        terminal.send("d")
        terminal.expect("Row 5, column 2")
        terminal.send("q")
        terminal.until(lambda: terminal.output.endswith(b"shell> "))


@pytest.mark.slow
@fronts
def test_stray_bytes_change_nothing(flags):
    with started(*flags) as terminal:
        terminal.send(b"\xe9\xff\xfe\x00\x1b[M \x84%\x1b[M#\x84%\xc3\x1b[<999;1;1M\x1b[99999999999u\x1b[27;9~")
        terminal.settle(0.4)
        terminal.send("di")
        terminal.expect("Row 5, column 2. Moves 1. Failures 0.")


@pytest.mark.slow
def test_quick_presses_a_double_click_and_a_name_that_looks_like_markup(tmp_path):
    name = "[/b] [END] [@click=app.quit]x"
    (path := tmp_path / "p.toml").write_text(f'[[level]]\nname = "{name}\\u001b[2J"\nmap = "S{"." * 40}E"')
    with started("play", path) as terminal:
        terminal.expect(name)
        before = terminal.screen.buffer[terminal.find("BALL")[1]].copy()
        terminal.send(terminal.click_bytes("BALL") * 2)
        terminal.settle()
        assert terminal.screen.buffer[terminal.find("BALL")[1]] == before
        terminal.send("\t" * 4 + "\r " * 10 + terminal.click_bytes(" Right ") * 3 + "d")
        terminal.expect("Moves 24")
        assert b"\x1b[2J" not in terminal.output


@pytest.mark.slow
def test_an_old_style_mouse_report_is_a_click():
    with started() as terminal:
        x, y = terminal.find("Right")
        terminal.send(b"\x1b[M %c%c\x1b[M#%c%c" % (x + 33, y + 33, x + 33, y + 33))
        terminal.expect("Moves 1")


@pytest.mark.slow
@fronts
def test_a_burst_of_two_thousand_mixed_keys_is_applied_exactly_and_in_order(flags, tmp_path):
    grid = "\n".join(["S" + "." * 8, *["..#..O..."] * 3, "." * 9, "#" * 8 + ".", "#" * 8 + "E"])
    (path := tmp_path / "yard.toml").write_text(f'failures = "count"\n[[level]]\nmap = """\n{grid}"""')
    chance, ways, keys = random.Random(4), [], ""
    with started("play", path, *flags) as terminal:
        while len(ways) < 2000:
            way = chance.choice(["up", "up", "down", "left", "left", "right"])
            spellings = [ARROWS[way], *{"up": "wk", "down": "sj", "left": "ah", "right": "dl"}[way]]
            spellings += [] if flags else [terminal.click_bytes(f" {way.capitalize()} ")] if len(ways) % 50 == 0 else []
            ways.append(way)
            keys += spellings[-1] if len(spellings) > 3 else chance.choice(spellings)
            # Keys sent while the focus is elsewhere, or the game is hidden, must do nothing.
            keys += {500: "bddb", 1000: "" if flags else "\tdd\x1b[Z", 1500: "" if flags else "mssm"}.get(len(ways), "")
        terminal.send(keys + "q")
        assert terminal.ended() == 0
    (run,) = exported()
    assert run["observations"]["inputs"] == "".join(way[0] for way in ways)
    assert run["valid_moves"] == reduce(step, ways, new_game(load_pack(path))).moves


@pytest.mark.slow
def test_a_key_typed_before_the_first_frame_counts():
    with Terminal() as terminal:
        terminal.tilt(["right"])
        terminal.expect("Moves 1")


@pytest.mark.slow
def test_plain_mode_gives_a_long_page_a_screenful_at_a_time():
    with started("--plain", size=(80, 8)) as terminal:
        terminal.send("m")
        terminal.expect("Menu.", "Press space for 4 more lines.")
        terminal.send(" 7")
        terminal.until(lambda: terminal.output.endswith(b"goes back.\r\n7. Quit"))


@pytest.mark.slow
def test_a_storm_of_resizes():
    chance = random.Random(1)
    with started() as terminal:
        for _ in range(60):
            terminal.resize(chance.randint(1, 200), chance.randint(1, 60))
            terminal.read(0.005)
        terminal.resize(40, 20)
        terminal.until(lambda: any(line.startswith(" Row 5, column 1") for line in terminal.lines))
        terminal.send("d")
        terminal.expect("Moves 1", "BALL", "Restart")


def signal_a_side_thread(terminal, number):
    """Linux may hand a signal to any thread, and prefers the one whose id is given."""
    terminal.settle()
    pid = terminal.process.pid
    os.kill(max(int(thread) for thread in os.listdir(f"/proc/{pid}/task") if int(thread) != pid), number)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it needs the ids of threads")
def test_an_idle_game_hears_every_signal_and_redraws_a_window_that_came_back_to_its_size():
    with started() as terminal:
        terminal.settle()
        before = terminal.text
        terminal.screen.erase_in_display(2)  # as shrinking does
        signal_a_side_thread(terminal, signal.SIGWINCH)
        terminal.until(lambda: terminal.text == before)
        signal_a_side_thread(terminal, signal.SIGTERM)
        terminal.ended()
        assert terminal.is_restored()


def test_no_color_sends_no_colour():
    with started(NO_COLOR=1) as terminal:
        terminal.send("d\t?")
        terminal.expect("Help")
        codes = {int(code) for codes in re.findall(rb"\x1b\[([\d;]+)m", terminal.output) for code in codes.split(b";")}
        assert codes <= {0, 1, 4, 7, 39, 49}


@pytest.mark.slow
@pytest.mark.parametrize("locale", [{"LANG": "C"}, {"LC_ALL": "de_DE.ISO-8859-1"}], ids=str)
def test_a_locale_without_utf8_gets_only_ascii(tmp_path, locale):
    (tmp_path / "m.txt").write_text("Caf\xe9 \u8ff7\u8def\n\nS....E", encoding="utf-8")
    with started("play", tmp_path / "m.txt", **locale) as terminal:
        terminal.expect("Cafe ????")
        terminal.send("dt\x1b[B\x1b[B\r")
        terminal.click("Every room played")
        terminal.click("0 points")
        terminal.expect("oldest first")
        assert terminal.output.isascii() and b"\\u" not in terminal.output


@pytest.mark.slow
def test_the_boss_key_swaps_the_windows_title_and_the_cursor_follows_the_ball():
    with started() as terminal:
        terminal.send("db")
        terminal.until(lambda: "make" in terminal.text and terminal.screen.title.startswith("make"))
        terminal.send("b")
        terminal.until(lambda: "Moves 1" in terminal.text and terminal.screen.title == "tiltmaze")
        x, y = terminal.find("BALL")
        terminal.until(lambda: terminal.cursor == (x + 1, y))


@pytest.mark.parametrize(
    ("settings", "most_bytes"), [('board = "letters"', 300), ("motion = false", 1500), ("", 8000)], ids=str
)
@pytest.mark.slow
def test_a_move_takes_few_bytes_and_an_idle_game_none(home, settings, most_bytes):
    home.mkdir()
    (home / "settings.toml").write_text(settings)
    with started(COLORTERM=None) as terminal:
        for moves, way in enumerate(WHOLE_GAME[:7], 1):
            terminal.settle(0.3 if moves == 1 else 0.05)
            before = len(terminal.output)
            terminal.tilt([way])
            terminal.expect(f"Moves {moves}")
            terminal.settle(0.2)
            assert len(terminal.output) - before <= most_bytes
        assert terminal.read(1.2) == b""


@pytest.mark.slow
@fronts
def test_live_traps_run_by_themselves(flags):
    with Terminal("play", "trials", "--level", 5, "--pace", "live", *flags) as terminal:
        terminal.expect("Dart")
        terminal.send("D")
        terminal.expect("The lane showed for 600 ms")
        assert b"ALSA" not in terminal.output


@pytest.mark.slow
def test_losing_the_terminals_focus_stops_live_play(letters):
    with started("play", "trials") as terminal:
        terminal.send(".")
        terminal.expect("^2^")  # time is running; the legend shows a 3 from the start
        terminal.send("\x1b[O")
        terminal.expect("stopped")
        terminal.send("\x1b[Id")
        terminal.expect("Moves 1")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_inside_tmux():
    tmux = ["tmux", "-u", "-f", os.devnull, "-L", f"tiltmaze-test-{os.getpid()}"]
    try:
        with started("new-session", COMMAND, program=tmux, size=(80, 25)) as terminal:
            terminal.tilt(WHOLE_GAME[:-1])
            terminal.click(" Right ")
            terminal.expect("Score 1000")
    finally:
        subprocess.run([*tmux, "kill-server"], env=environment(), capture_output=True)


@pytest.mark.slow
def test_the_editor_test_plays_and_keeps_unsaved_work_when_it_is_ended(tmp_path):
    with Terminal("edit", tmp_path / "new.toml") as terminal:
        terminal.expect("A new file.")
        terminal.send("\x1b[C#")
        terminal.expect("Shortest route: 8 steps. Check: passes.")
        terminal.send("p")
        terminal.expect("Test play")
        terminal.send("q")
        terminal.expect("(unsaved)")
        terminal.process.terminate()
        assert terminal.ended() == 0 and terminal.is_restored()
    assert load_pack(tmp_path / "new.toml.unsaved").levels[0].rows[2] == "S#....E" and exported() == []


ENDLESS_HINT = """
import time
from tiltmaze_tui.cli import main
from tiltmaze_tui.game.sessions.session import Session
Session.hint_search = lambda _: lambda: time.sleep(1000)
main()
"""


@pytest.mark.slow
def test_a_slow_hint_in_a_test_play_can_be_cancelled_too(tmp_path):
    with Terminal("edit", tmp_path / "new.toml", program=[sys.executable, "-c", ENDLESS_HINT]) as terminal:
        for shown, key in (("new file", "p"), ("Test play", "n"), ("Looking for a hint", "\x1b")):
            terminal.expect(shown)
            terminal.send(key)
        terminal.expect("Cancelled.")


@pytest.mark.slow
def test_the_editor_plays_a_counter_example_and_the_solution(tmp_path):
    trap = '[[level.trap]]\nkind = "trapdoor"\nwarning_ms = 240\nat = [2, 3]\ntrigger = [1, 3]'
    (path := tmp_path / "p.toml").write_text(f'[[level]]\nmap = ["S..##", "##.##", "##..E"]\n{trap}')
    with Terminal("edit", path) as terminal:
        for key, end in (("c", "Dead."), ("v", "Completed.")):
            terminal.expect("(trapdoor) leaves no way")
            terminal.send(key)
            terminal.expect(end)
            terminal.send("q")
        terminal.expect("(trapdoor) leaves no way")
