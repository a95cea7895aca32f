"""Marbles as things like any other."""

from dataclasses import replace

import pytest

from tests.kit import ROOT, json_objects, obey, playlist_of, room
from tiltmaze_tui import PackError, load_pack
from tiltmaze_tui.control.editing.editor_controller import EditorController
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.game.input.commands import ClickCell
from tiltmaze_tui.storage.levels import share_codes
from tiltmaze_tui.storage.levels.pack_toml import pack_toml
from tiltmaze_tui.storage.levels.packs import parse_pack

YARD = room("S...# ..O.. ....E", marbles=[[2, 2], [1, 4], [3, 1]], jumps=1, gate=[{"at": [2, 5], "plates": [3, 2]}])


@pytest.mark.parametrize(
    ("commands", "said"),
    [
        (["right"], "R1C2. Marble 3, R3C2. Marble 1 plugs the hole at R2C3. Gate A, opens for good."),
        (["up"], "Marble 1, R1C2. Marble 3, R2C1. Open"),
        (["jump right"], "That was the last jump."),
        (["jump right", "jump down"], "No jumps remain."),
        (["status"], "1 jump to spare."),
        (["things"], "Marble 1, R2C2."),
        (["up", "replay"], "Ball stays at R1C1. Marble 1 rolls to R1C2."),
    ],
)
def test_by_ear_a_turn_says_which_marbles_rolled(new_game, commands, said):
    assert said in obey(new_game(playlist_of(YARD), front="plain"), *commands)


def test_a_ball_behind_a_marble_is_told_that_it_is_shielded(new_game):
    dart = {"kind": "dart", "at": [1, 1], "direction": "right", "trigger": [1, 5]}
    game = new_game(playlist_of(room("#...S.E ##.####", dart, marbles=[2, 3], jumps=0)), front="plain")
    assert "shields" not in obey(game, "wait")
    assert obey(game, "up").startswith("Marble R1C3. Marble shields you from the dart.")
    assert "Dart fires" in obey(game, "wait", "wait") and game.view().status == "playing"


def test_marbles_are_in_the_json_and_the_sounds(new_game):
    before, after = json_objects(new_game(playlist_of(YARD), front="json"), ["right"])
    assert [thing["cells"] for thing in before["things"] if thing["kind"] == "marble"] == [[[2, 2]], [[1, 4]], [[3, 1]]]
    assert (before["map"][1], after["map"][1], after["jumps_left"]) == ("..O.#", ".....", 1)
    assert [(event["kind"], event["thing"]) for event in after["events"]] == [
        *[("stepped", None), ("rolled", "marble-1"), ("hole filled", "marble-1"), ("gone", "marble-1")],
        *[("stuck", "marble-2"), ("rolled", "marble-3"), ("pressed", "plate-a1"), ("opened", "gate-1")],
    ]
    obey(game := new_game(playlist_of(YARD)), "right")
    assert {cue.sound for cue in game.take_sounds()} == {"step", "roll", "drop", "clack", "plate", "gate"}


def test_a_puzzle_goes_by_turns_with_free_undo_whatever_the_pace_of_traps(new_game):
    game = new_game(playlist_of(YARD), chosen_pace="live")
    assert obey(game, "right", "undo").startswith("Undone") and len(game.view().loose) == 3
    assert obey(game, "pace").startswith("Live") and game.session.live


def test_a_refused_jump_costs_no_turn_and_travel_spends_no_jump(new_game):
    game = new_game(playlist_of(room("S.O..E", jumps=0), room("S.O..E", jumps=1)), front="plain")
    assert obey(game, "jump right") == obey(game, "jump") == "This room allows no jumps." and not game.session.run.begun
    game.open(game.session.playlist.following())
    game.obey(ClickCell((1, 5)))
    assert (game.view().ball, game.view().jumps) == ((1, 1), 1)


def test_hints_say_where_a_marble_must_go(new_game):
    game = new_game(playlist_of(room("S..O.E", marbles=[1, 2], jumps=0)), front="plain")
    assert "the hole for a marble" in obey(game, "hint")
    assert obey(game, "hint").startswith("Get the ball to R1C3. On the way, plug the hole at R1C4.")


def test_a_marble_that_is_wasted_strands_the_ball(new_game):
    game = new_game(playlist_of(room("S..O.E #O####", marbles=[1, 2], jumps=0)), front="plain")
    assert "Stranded" in obey(game, "down")


def test_a_puzzle_is_written_in_format_2_and_a_room_of_format_1_still_in_that():
    pack = Pack("Yard", (YARD,))
    assert parse_pack(pack_toml(pack), "") == pack == share_codes.decode(code := share_codes.encode(pack, YARD))
    assert pack_toml(pack).startswith("format = 2\n") and code.startswith("tilt4-")
    told = replace(YARD, intro="Too much for a short code.")
    assert share_codes.encode(pack, told).startswith("tilt2-")
    old = load_pack(ROOT / "tests/golden/pack-1.toml")
    assert "format" not in pack_toml(old) and share_codes.encode(old, old.levels[0]).startswith("tilt1-")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('format = 1\n[[level]]\nmap = "S.E"\njumps = 0', "it uses what format 1 does not have; write format = 2"),
        ('[[level]]\nmap = "S#E"\nmarbles = [1, 2]', "level 1: marbles: row 1, column 2 is a wall, not open floor"),
        ('[[level]]\nmap = "S.E"\njumps = -1', "level 1: jumps must be at least 0"),
        (
            '[[level]]\nmap = "S.E"\nmarbles = [1, 2]\ngate = [{at = [1, 2], plates = [1, 1]}]',
            "level 1: row 1, column 2 is taken by another piece",
        ),
    ],
)
def test_a_bad_puzzle_is_refused_with_its_cause(text, cause):
    with pytest.raises(PackError, match=cause):
        parse_pack(text, "")


def test_the_editor_paints_marbles_and_raises_the_format(tmp_path):
    (path := tmp_path / "p.toml").write_text('# Mine\nformat = 1\n\n[[level]]\nmap = "S...E"\n')
    editor = EditorController(path)
    for key in ("right", "*", "right", "*", "*", "right", "*", "#", "w"):
        editor.press(key)
    assert load_pack(path).levels[0].places_of("marble") == ((1, 2),)
    assert path.read_text().startswith("# Mine\nformat = 2\n")
