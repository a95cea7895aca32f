"""Rules of the source that import-linter cannot see."""

import ast
import inspect
import re
import runpy
import subprocess
import sys

import pytest
from textual.app import App
from textual.screen import Screen
from textual.widgets import Button

from tests.kit import ROOT
from tiltmaze_tui.engine.traps.kinds import KINDS
from tiltmaze_tui.storage.levels.packs import SHIPPED, load_pack

SOURCE = ROOT / "tiltmaze_tui"


def nodes(folder, *but):
    for path in folder.rglob("*.py"):
        if not set(but) & set(path.parts):
            yield from ((path.name, node) for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def test_only_the_kinds_own_files_and_the_frozen_recipes_name_a_kind():
    names = {*KINDS, *(kind.__name__ for kind in KINDS.values())}

    def named(*but):
        found = ((file, getattr(n, "value", getattr(n, "name", None))) for file, n in nodes(SOURCE, *but))
        return {(file, name) for file, name in found if isinstance(name, str) and name in names}

    assert named("kinds", "version_1", "version_2") == set() != named("kinds")


def test_textuals_private_names_are_used_only_in_compat():
    classes = {base for widget in (App, Screen, Button) for base in widget.__mro__ if "textual" in base.__module__}
    private = {name for base in classes for name in re.findall(r"(?:def |self\.)(_[a-z]\w*)", inspect.getsource(base))}

    def used(*but):
        found = nodes(SOURCE / "tui", *but)
        return {(file, name) for file, n in found if (name := getattr(n, "attr", getattr(n, "name", ""))) in private}

    assert used("compat") == set() != used()


def test_a_maze_starts_without_the_traps_the_searches_or_openssl():
    script = "import sys; from tiltmaze_tui.cli import main; main(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], input="right\n", capture_output=True, text=True).stdout
    unwanted = r"traps\.kinds|traps\.room|explorer|heapq|numpy|textual|hashlib|pages\.page"
    assert "engine.classic" in loaded and re.findall(unwanted, loaded) == []


@pytest.mark.parametrize("missing", [(), ("_sha256",), ("_sha256", "_sha2")])
def test_the_hash_is_sha256_whichever_modules_a_python_has(monkeypatch, missing):
    for name in missing:
        monkeypatch.setitem(sys.modules, name, None)
    sha256 = runpy.run_path(SOURCE / "engine/hashing.py")["sha256"]
    assert sha256(b"abc").hex() == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"  # FIPS 180


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_pack_is_what_its_file_gives_when_read_as_a_users(name):
    assert load_pack(name) == load_pack(ROOT / "levels" / f"{name}.toml")
