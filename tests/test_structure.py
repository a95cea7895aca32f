"""Rules of the source that import-linter cannot see."""

import ast
import inspect
import re
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest
from textual.app import App
from textual.screen import Screen
from textual.widgets import Button

from tests.kit import ROOT
from tiltmaze_tui.engine.pieces import PIECES
from tiltmaze_tui.engine.traps import TRAPS
from tiltmaze_tui.storage.levels.packs import SHIPPED, load_pack

SOURCE = ROOT / "tiltmaze_tui"


@cache
def nodes_in(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def nodes(folder, *but):
    for path in folder.rglob("*.py"):
        if not set(but) & set(path.parts):
            yield from ((path.name, node) for node in nodes_in(path))


def test_only_the_kinds_own_files_the_generator_and_the_share_codes_name_a_kind():
    names = {*TRAPS, *(kind.__name__ for kind in TRAPS.values())}

    def named(*but):
        found = ((file, getattr(n, "value", getattr(n, "name", None))) for file, n in nodes(SOURCE, *but))
        return {(file, name) for file, name in found if isinstance(name, str) and name in names}

    assert named("traps", "trap_rooms.py", "compact_codes.py") == set() != named("traps")


def test_textuals_private_names_are_used_only_in_compat():
    classes = {base for widget in (App, Screen, Button) for base in widget.__mro__ if "textual" in base.__module__}
    private = {name for base in classes for name in re.findall(r"(?:def |self\.)(_[a-z]\w*)", inspect.getsource(base))}

    def used(*but):
        found = nodes(SOURCE / "tui", *but)
        return {(file, name) for file, n in found if (name := getattr(n, "attr", getattr(n, "name", ""))) in private}

    assert used("compat") == set() != used()


def test_a_piped_game_loads_neither_textual_nor_numpy():
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import tiltmaze_tui.cli as c; c.main()"
    loaded = subprocess.run([sys.executable, "-c", script], input="right\n", capture_output=True, text=True).stdout
    assert "engine.classic" in loaded and re.findall("numpy|textual", loaded) == []


def test_imports_are_at_the_top_but_for_whole_features_and_the_platforms_own():
    functions = (node for _, node in nodes(SOURCE) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef))
    imports = (
        node for function in functions for node in ast.walk(function) if isinstance(node, ast.Import | ast.ImportFrom)
    )
    modules = {(getattr(node, "module", None) or node.names[0].name).split(".")[0] for node in imports}
    assert modules == {
        "tui",
        "screens",
        "editing",
        "exhaustive",
        "analysis",  # the fairness checker
        "generators",
        "puzzles",
        "charset_normalizer",
        "miniaudio",
        "prism",
        "ctypes",
        "compat",
        "host",
        "filelock",
        "pyperclip",
        "tomlkit",
    }


def test_only_the_pieces_own_package_imports_a_kind_of_piece():
    kinds = {type(piece).__module__.rpartition(".")[2] for piece in PIECES.values()}

    def importers(*but):
        imports = ((file, n.module) for file, n in nodes(SOURCE, *but) if isinstance(n, ast.ImportFrom) and n.module)
        return {file for file, module in imports if module.rpartition(".")[2] in kinds}

    assert importers("pieces") == set() != importers()


def test_no_two_classes_have_one_name():
    names = Counter(node.name for _, node in nodes(SOURCE) if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_pack_is_what_its_file_gives_when_read_as_a_users(name):
    assert load_pack(name) == load_pack(ROOT / "levels" / f"{name}.toml")
