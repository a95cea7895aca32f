"""The examples in the docs are run."""

import re
import shlex
import subprocess
from dataclasses import replace

import pytest

from tests.e2e.terminal import COMMAND, environment
from tests.kit import ROOT, room
from tiltmaze_tui.analysis.solver import solve
from tiltmaze_tui.engine.level import ROOM_RULES
from tiltmaze_tui.engine.pieces import PIECES
from tiltmaze_tui.engine.traps import TRAPS
from tiltmaze_tui.game.input.command_table import COMMANDS
from tiltmaze_tui.game.settings import OPTIONS, Settings

PAGES = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}


def test_the_level_tutorial_does_what_it_says(tmp_path):
    steps, ran = r"```(\w+) ?(\S*)\n(.*?)```|Change the warning to `(warning_ms = \d+)`", 0
    for language, name, body, change in re.findall(steps, PAGES["levels.md"], re.DOTALL):
        if name:
            (file := tmp_path / name).write_text(body)
        elif change:
            file.write_text(re.sub(r"warning_ms = \d+", change, file.read_text()))
        elif language == "console":
            command, _, printed = body.partition("\n")
            arguments = shlex.split(command.removeprefix("$ tiltmaze"))
            result = subprocess.run(
                [COMMAND, *arguments], cwd=tmp_path, env=environment(), capture_output=True, text=True
            )
            assert result.stdout == printed
            ran += 1
    assert ran == 5


@pytest.mark.parametrize("number", range(4))
def test_each_library_example_prints_what_it_says(capsys, number):
    example = re.findall(r"```python\n(.*?)```", PAGES["library.md"], re.DOTALL)[number]
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print.*# (.*)", example)


def test_the_settings_example_is_valid(tmp_path):
    (tmp_path / "s.toml").write_text(re.search(r"```toml\n(.*?)```", PAGES["reference.md"], re.DOTALL)[1])
    settings = Settings(tmp_path / "s.toml")
    assert settings.problems == [] and settings.keymap.chosen


def test_every_setting_command_and_trap_kind_is_documented():
    names = [
        *OPTIONS,
        *(name for name in COMMANDS if not name.startswith(("row ", "column ", "jump ", "follow ", "look "))),
    ]
    assert [name for name in names if f"`{name}`" not in PAGES["reference.md"]] == []
    assert [kind for kind in TRAPS if f"| `{kind}` |" not in PAGES["levels.md"]] == []


def test_links_lead_somewhere():
    for name, text in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        assert [link for link in re.findall(r"\]\(([^)#]+)", text) if not (folder / link).exists()] == []


def test_the_example_piece_works(monkeypatch):
    exec(re.search(r"```python\n(.*?)```", PAGES["development.md"], re.DOTALL)[1], names := {})
    monkeypatch.setitem(PIECES, "ledge", names["Ledge"]())
    level = room("E#. .S.", ledges=[2, 1], jumps=0)
    assert solve(ROOM_RULES, level) is None and solve(ROOM_RULES, replace(level, pieces=()))
