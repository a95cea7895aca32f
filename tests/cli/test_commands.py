import ast
import json
import subprocess
import sys

import pytest

from tests.e2e.terminal import COMMAND, Terminal, environment
from tests.kit import ROOT, WHOLE_GAME, exported, tiltmaze
from tiltmaze_tui.sound.speech_engine import SpeechEngine

NETWORK_CLIENTS = {
    "socket",
    "ssl",
    "http",
    "urllib",
    "urllib3",
    "requests",
    "httpx",
    "aiohttp",
    "ftplib",
    "smtplib",
    "xmlrpc",
    "webbrowser",
}


def objects(*arguments, lines):
    return [json.loads(line) for line in tiltmaze("play", *arguments, "--json", lines=lines).stdout.splitlines()]


def test_json_prints_one_object_a_line_and_says_what_plain_mode_says():
    lines = ["", "north", "q", *WHOLE_GAME, "up", "help", "restart"]
    states = objects(lines=lines)
    assert len(states) == len(lines) + 1
    assert {key: value for key, value in states[0].items() if key != "say"} == {
        "status": "playing",
        "level": 1,
        "levels": 5,
        "completed_levels": 0,
        "score": 0,
        "row": 5,
        "column": 1,
        "moves": 0,
        "failures": 0,
        "last_failure": None,
        "map": ["...OE", ".#...", "...O#", "O.#..", "S...O"],
    }
    assert [index for index, state in enumerate(states) if "map" in state] == [0, 11, 19, 27, 35, 44]
    assert (states[-2]["status"], states[-2]["score"], states[-1]["score"]) == ("completed", 1000, 0)
    assert tiltmaze(lines=WHOLE_GAME).stdout.splitlines() == [state["say"] for state in [states[0], *states[4:42]]]


def test_json_among_traps():
    states = objects("trials", "--level", 4, lines=["jump right", "wait", "wait", "wait", "right", "jump-right"])
    assert states[1]["warnings"] == [
        {"mark": "dust", "cells": [[2, 6], [2, 7]], "fires_in_ms": 420, "age_ms": 180, "thing": "rockfall-1"}
    ]
    assert (states[4]["hazards"], states[4]["map"][1], "map" in states[5]) == ([[2, 6], [2, 7]], "S....##..E", False)
    assert objects("trials", "--level", 4, lines=["right"] * 6)[-1]["status"] == "dead"


def test_solve_and_check(tmp_path):
    (shut := tmp_path / "shut.txt").write_text("S#E")
    assert [level["steps"] for level in json.loads(tiltmaze("solve", "classic", "--json").stdout)["levels"]] == [
        8,
        8,
        8,
        8,
        6,
    ]
    solved, checked, played = (
        tiltmaze("solve", shut, "--json"),
        tiltmaze("check", "classic", shut, "--json"),
        tiltmaze("play", shut),
    )
    assert (solved.returncode, checked.returncode, played.returncode) == (1, 1, 1)
    assert json.loads(solved.stdout)["levels"][0]["steps"] is None and "cannot be reached" in played.stderr
    verdict = json.loads(checked.stdout)
    assert (verdict["ok"], [(problem["level"], problem["rule"]) for problem in verdict["problems"]]) == (
        False,
        [(1, "finishable")],
    )


def test_a_check_that_is_cut_short_does_not_pass():
    with Terminal("check", *["traps"] * 20) as terminal:
        terminal.expect("Checking")
        terminal.process.terminate()
        assert terminal.ended() == 1


def test_check_shows_a_progress_bar_on_a_terminal():
    with Terminal("check", "classic") as terminal:
        assert terminal.ended() == 0 and b"Checking" in terminal.output and b"0 problems" in terminal.output


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("play clasic", "did you mean classic?"),
        ("play classic --level 6", "has no level 6"),
        ("play trials --pace live", "needs a terminal"),
        ("solve no/such.txt", "no/such.txt: cannot be read: no such file"),
        ("check tests", "is a directory"),
        ("runs show beef", "there is no run beef"),
        ("runs import README.md", "not valid JSON at line 1"),
        ("generate --size 3x3", "size must be from 5x5"),
        ("generate --size 40x40 --traps", "to 16x18"),
        ("edit new.toml", "needs a terminal"),
    ],
)
def test_bad_arguments_get_one_sentence_and_exit_2(arguments, complaint):
    result = tiltmaze(*arguments.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1) and complaint in result.stderr


@pytest.mark.slow
def test_the_runs_commands(tmp_path):
    tiltmaze(lines=[*WHOLE_GAME, "restart", "left", "up"])
    tiltmaze("play", "--level", 5, "--practice", lines=["up"])
    whole, short, partial = (run["id"] for run in exported())
    listed = tiltmaze("runs", "list", "--details").stdout
    assert all(
        word in listed
        for word in (whole, "Completion", "Contact rate", "Duration", "50%", "Classic, from level 5, practice")
    )
    assert json.loads(tiltmaze("runs", "list", "--json").stdout)[1]["contact_rate"] == [2, 40]
    assert "The Last Drop: moves 6, shortest 6" in tiltmaze("runs", "show", whole[:8], "--plain").stdout
    alike, unlike = tiltmaze("runs", "compare", whole, short), tiltmaze("runs", "compare", whole, partial)
    assert (alike.returncode, unlike.returncode) == (0, 1) and "deadlocked" in alike.stdout
    assert [line.split(":")[0] for line in unlike.stdout.splitlines()[1:]] == ["Levels", "Starting level", "Assists"]
    assert tiltmaze("runs", "replay", whole).stdout.splitlines()[-1].endswith("Completed. Score 1000.")
    (tmp_path / "good.json").write_text(json.dumps(runs := exported()))
    (tmp_path / "bad.json").write_text(json.dumps([runs[0], runs[1] | {"score": 200}]))
    good, bad = (tiltmaze("runs", "verify", tmp_path / name) for name in ("good.json", "bad.json"))
    assert (good.returncode, bad.returncode) == (0, 1) and f"record 2 ({short}): score is 200" in bad.stderr


def test_rules_give_the_value_that_the_game_scores():
    classic = json.loads(tiltmaze("rules", "--json").stdout)["rubrics"][0]
    assert {row["event"]: row["value"] for row in classic["rows"] if row["value"]} == {"finish": 200}
    assert "Finish: valid, 200 points" in tiltmaze("rules").stdout


def test_help_names_plain_mode_first():
    assert "--plain" in tiltmaze("--help").stdout.split("\n\n")[1]


def test_the_package_imports_no_network_client():
    for path in (ROOT / "tiltmaze_tui").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
        assert not {name.split(".")[0] for name in names} & NETWORK_CLIENTS, path


WATCHED = """
import os, socket, sys
def watch(event, details):
    # asyncio wakes itself through a pair of local sockets, which reach nothing else.
    if event.startswith("socket.") and not (event == "socket.__new__" and details[1] == socket.AF_UNIX):
        os._exit(99)
sys.addaudithook(watch)
"""


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), ("--plain",)])
def test_playing_opens_no_network_socket(flags):
    assert subprocess.run([sys.executable, "-c", WATCHED + "socket.socket()"]).returncode == 99
    with Terminal(
        *flags, program=(sys.executable, "-c", WATCHED + "from tiltmaze_tui.cli import main; main()")
    ) as terminal:
        terminal.expect("Row")
        terminal.tilt(WHOLE_GAME)
        terminal.send("tq")
        assert terminal.ended() == 0
    assert exported()[0]["score"] == 1000


def test_check_says_which_proof_each_room_got_and_its_commands_can_be_piped_into_play(tmp_path):
    trap = '[[level.trap]]\nkind = "trapdoor"\nwarning_ms = 240\nat = [2, 3]\ntrigger = [1, 3]\n'
    (path := tmp_path / "my room.toml").write_text(f'[[level]]\nmap = ["S..##", "##.##", "##..E"]\n{trap}' * 4)
    verdict = json.loads(tiltmaze("check", path, "--json").stdout)
    assert [(level["level"], level["proof"]) for level in verdict["levels"]] == [
        (n, "every beat") for n in (1, 2, 3, 4)
    ]
    assert verdict["problems"][3]["commands"] == ["jump right", "down"] and verdict["levels"][0]["states"] > 10
    line = tiltmaze("check", path).stdout.splitlines()[1].replace("| tiltmaze", f"| {COMMAND}")
    assert "Dead." in subprocess.run(line, shell=True, capture_output=True, text=True, env=environment()).stdout


@pytest.mark.slow
def test_a_reader_that_leaves_early_is_no_fault():
    tiltmaze("play", lines=["right", "restart"] * 60)
    for command in ("runs export", "runs export --format csv", "runs list --limit 0", "solve classic", "--help"):
        done = subprocess.run(f"{COMMAND} {command} | true", shell=True, capture_output=True, env=environment())
        assert done.stderr == b""


def test_a_dash_is_standard_input():
    assert tiltmaze("solve", "-", lines=["S.E"]).stdout == "1. Maze: 2 steps: right, right\n"
    assert "standard input: there is no finish" in tiltmaze("check", "-", lines=["S.."]).stderr
    tiltmaze("play", lines=["right"])
    export = tiltmaze("runs", "export").stdout
    assert tiltmaze("runs", "verify", "-", lines=[export]).stdout == "Verified 1 of 1 record.\n"
    assert tiltmaze("runs", "import", "-", lines=[export]).stdout == "Imported 0 runs; 1 already stored.\n"
    with Terminal("-c", f"echo S.E | {COMMAND} play - --plain", program=("sh",)) as terminal:
        terminal.expect("Row 1, column 1")
        terminal.send("dd")
        terminal.expect("Score 200")


def test_a_mistyped_command_gets_a_suggestion_and_help_is_a_command():
    assert "did you mean play?" in tiltmaze("paly").stderr and "did you mean play traps?" in tiltmaze("traps").stderr
    for words in ((), ("runs", "export")):
        shown = tiltmaze("help", *words)
        assert (shown.returncode, shown.stdout) == (0, tiltmaze(*words, "--help").stdout)


def test_csv_for_excel_has_a_byte_order_mark_whatever_the_locale(tmp_path):
    (tmp_path / "Лабиринт.txt").write_text("S.E")
    tiltmaze("play", tmp_path / "Лабиринт.txt", lines=["right"])
    command = [COMMAND, "runs", "export", "--format", "csv", "--excel"]
    data = subprocess.run(command, capture_output=True, env=environment(PYTHONIOENCODING="ascii")).stdout
    assert data.startswith(b"\xef\xbb\xbfid,") and data.endswith(b"\r\n") and "Лабиринт".encode() in data


@pytest.mark.parametrize(
    ("receipt", "advice"), [("pipx_metadata.json", "pipx inject"), ("uv-receipt.toml", "uv tool"), ("x", "-m pip")]
)
def test_the_advice_for_speech_suits_the_installer(tmp_path, monkeypatch, receipt, advice):
    (tmp_path / receipt).touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setitem(sys.modules, "prism", None)
    with pytest.raises(ValueError, match=advice):
        SpeechEngine(print)
