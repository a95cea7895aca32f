"""A piece that is defined here, and nowhere in the source, works everywhere."""

from dataclasses import replace
from functools import reduce

import pytest

import tiltmaze_tui as tilt
from tests.analysis.reacting_bot import run_bot
from tests.greedy_bot import greedy_bot_clears
from tests.kit import obey, playlist_of, room, stored
from tests.tui.screen import click, editor_app, game_app, keys, running, words
from tiltmaze_tui.analysis.distances import moves_to_finish
from tiltmaze_tui.analysis.room_search import RoomSearch
from tiltmaze_tui.control.editing.editor_controller import EditorController
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.engine.pieces import PIECES
from tiltmaze_tui.engine.pieces.loose import LoosePiece
from tiltmaze_tui.engine.pieces.piece import Piece, PieceKey
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.world.things import Thing
from tiltmaze_tui.game.settings import Settings
from tiltmaze_tui.storage.levels import share_codes
from tiltmaze_tui.storage.runs.record_json import verified
from tiltmaze_tui.view.art.letters.layers import layer_of


class Chute(Piece):
    kind = "chute"
    behaviour = "can be crossed only the way that it points"
    faces = ("CHUTE", "R")
    file_key = "chute"
    keys = (PieceKey("direction", "direction"),)

    def lets_in(self, placed, direction):
        return direction == placed.option("direction")

    lets_out = lets_in


class Balloon(LoosePiece):
    kind = "balloon"
    behaviour = "floats against the tilt"
    faces = ("BALLOON", "o")
    file_key = "balloons"

    def heading(self, tilt):
        return {"up": "down", "down": "up", "left": "right", "right": "left"}[tilt]


PACK = """
[[level]]
name = "Downhill"
jumps = 0
map = "S....E"

[[level.chute]]  # the only way
at = [1, 3]
direction = "right"
"""


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    for piece in (Chute(), Balloon()):
        monkeypatch.setitem(PIECES, piece.kind, piece)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "chute.toml").write_text(PACK)
    return tmp_path / "chute.toml"


def played(pack, *commands):
    return reduce(tilt.step, commands, tilt.new_game(pack))


def test_it_loads_and_lets_the_ball_through_one_way_only(path):
    pack = tilt.load_pack(path)
    assert [(thing.id, thing.cells, thing.direction) for thing in played(pack).things] == [
        ("chute-1", ((1, 3),), "right")
    ]
    assert played(pack, *["right"] * 5).status == "completed"
    for steps in (2, 3):
        back = played(pack, *["right"] * steps, "left")
        assert (back.column, back.last_failure) == (1 + steps, "wall")


def test_it_is_solved_and_checked_though_no_move_leads_back_from_the_finish(path):
    pack = tilt.load_pack(path)
    assert tilt.solve(pack) == ["right"] * 5 and tilt.check(pack) == []
    assert greedy_bot_clears(RoomSearch(Room(pack.levels[0])))
    assert dict(moves_to_finish((ready := Room(pack.levels[0])).grid, ready.opening.ground))[ready.start] == 3
    assert run_bot(pack.levels[0], 0).end.status == "completed"


def test_turned_round_it_cannot_be_passed(path):
    path.write_text(PACK.replace('"right"', '"left"'))
    assert tilt.solve(pack := tilt.load_pack(path)) is None
    assert [problem.rule for problem in tilt.check(pack)] == ["finishable"]


def test_its_keys_are_checked(path):
    path.write_text(PACK.replace('"right"', '"rihgt"'))
    with pytest.raises(tilt.PackError, match="level 1: chute 1: direction cannot be rihgt; did you mean right"):
        tilt.load_pack(path)


def test_it_is_spoken_and_its_run_verifies(new_game, path):
    game = new_game(path, front="plain")
    assert "Chute, R1C3. Points right. Can be crossed only the way that it points." in obey(game, "things")
    assert "In this room: chute." in obey(game, "overview") and "chute pointing right" in obey(game, "look right")
    assert obey(game, "right", "right", "left") == "Chute blocks left."
    assert obey(game, "right", "right", "right").startswith("Cleared in 5 moves, par 5")
    assert verified(stored(game)[0]).outcome == "completed"


def test_it_strands(new_game):
    level = room("E.S..", chute=[{"at": [1, 4], "direction": "right"}], jumps=0)
    assert "Stranded" in obey(new_game(playlist_of(level), front="plain"), "right")


async def test_it_is_drawn_with_its_legend(new_game, path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with running(app := game_app(new_game(path))) as pilot:
        assert "CHUTE" in words(app) and ">" in words(app) and "&" not in words(app)
        await keys(pilot, "o")
        assert "CHUTE chute: can be crossed only the way that it points" in words(app)


async def test_it_is_painted_turned_and_saved_in_the_editor(path, home):
    async with running(editor_app(EditorController(path), Settings(home / "settings.toml"))) as pilot:
        await click(pilot, " chute ")
        await keys(pilot, "right", "space", "d", "w")
    assert path.read_text() == PACK + '\n[[level.chute]]\nat = [[1, 2]]\ndirection = "down"\n'


def test_it_is_shared_and_changes_the_levels_version(path):
    pack = tilt.load_pack(path)
    (level,) = tilt.load_pack(share_codes.encode(pack, pack.levels[0])).levels
    assert level == pack.levels[0] and level.version != replace(level, pieces=()).version


def test_it_holds_a_marble_too():
    pack = Pack("", (room("S.... ....E", chute=[{"at": [2, 3], "direction": "left"}], marbles=[2, 1]),))
    assert played(pack, "right", "right").things[-1].cells == ((2, 2),)


def test_a_loose_piece_rolls_its_own_way_and_never_through_the_ball(new_game):
    level = room("S...... ......E", balloons=[1, 4], marbles=[2, 1])
    game = new_game(playlist_of(level), front="plain")
    assert "Marble R2C2. Balloon R1C3." in obey(game, "right")
    obey(game, "right")
    assert game.view().ball == (1, 2) and [thing.cells for thing in game.view().loose] == [((2, 3),), ((1, 3),)]
    pack = Pack("", (level,))
    assert played(pack, *tilt.solve(pack)).status == "completed"


def test_a_kind_that_is_not_registered_is_an_error():
    with pytest.raises(LookupError, match="'lava' is not a registered piece"):
        layer_of(Thing("lava-1", "lava", ((1, 1),)))
