"""Brushes, rectangles, whole rooms, the verdict, Suggest and packs."""

from collections import Counter
from dataclasses import replace

import pytest
from textual import events
from textual.geometry import Offset

from tests.kit import PUZZLES, ROOT, SHIPPED_ROOMS, choose, finish, jumble_with_marbles, labels, obey, room, tiltmaze
from tests.tui.screen import SIZES, click, editor_app, keys, mouse, running, settle, words
from tiltmaze_tui import PackError, load_pack
from tiltmaze_tui.analysis.difficulty import as_hard_as
from tiltmaze_tui.analysis.redundant_parts import redundant_parts
from tiltmaze_tui.analysis.solver import moves_in, par_route
from tiltmaze_tui.analysis.tricks import needed_tricks
from tiltmaze_tui.control.activities import Activities
from tiltmaze_tui.control.editing.editor_controller import EditorController
from tiltmaze_tui.control.open_pages.unspoken_text import UnspokenText
from tiltmaze_tui.editor import area_edits
from tiltmaze_tui.editor.area_edits import Area
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.game.context import PLAIN, SCREEN
from tiltmaze_tui.game.input.commands import OpenShareCode
from tiltmaze_tui.game.settings import Settings
from tiltmaze_tui.generators.puzzles.suggestions import Suggester
from tiltmaze_tui.storage.levels.level_tables import level_from, level_table
from tiltmaze_tui.storage.levels.map_letters import lettered
from tiltmaze_tui.storage.levels.own_packs import stem_for
from tiltmaze_tui.storage.levels.pack_toml import pack_toml
from tiltmaze_tui.storage.levels.share_codes import decode, encode, encode_whole
from tiltmaze_tui.storage.text import InputError

AUTHORED = '''# Mine
format = 3

# The first
[[level]]
name = "One" # so far
map = """
    S * . C E
    c . > . #
    """
jumps = 0

# The second
[[level]]
name = "Two"
map = ["S$.O.E", "......"]
jumps = 0
'''


@pytest.fixture
def editor(tmp_path):
    (path := tmp_path / "p.toml").write_text(AUTHORED)
    return EditorController(path)


def press(editor, *pressed):
    for key in pressed:
        editor.press(key)
    return editor.announcement()


def menu(editor, *path):
    editor.press("m")
    choose(editor, *path)
    return editor.announcement()


def rows_of(editor):
    return lettered(editor.level)[0]


def done(editor):
    """Let the check or Suggest end."""
    verdict = editor.news()
    while editor.is_working:
        verdict = editor.news()
    return verdict


def opened(tmp_path, level, **options):
    (path := tmp_path / "one.toml").write_text(pack_toml(Pack("One", (level,), "count")))
    return EditorController(path, **options)


def test_pieces_come_first_and_traps_unfold_when_asked_for(editor):
    kinds = [brush.kind for brush in editor.canvas.brushes]
    assert kinds[:7] == ["marble", "bubble", "puck", "ramp", "gate", "gate", "plate"] and kinds[-1] == "traps"
    editor.choose_brush(len(kinds) - 1)
    assert len(editor.canvas.brushes) == len(kinds) + 10 and not editor.unsaved


def test_a_plate_is_a_brush_for_the_gate_with_its_letter_and_floor_erases(editor):
    editor.choose_brush(5)
    assert "The brush is now its plate" in press(editor, "down", "right", "enter")
    press(editor, "right", "right", "enter")
    assert rows_of(editor) == ["S*.AE", "aH>h#"] and press(editor, "shift+tab") == "Brush: plate A."
    press(editor, "up", "left", "enter")
    assert rows_of(editor)[0] == "S*aAE" and press(editor, ".") == "That takes away 1 plate. Press u to undo."


@pytest.mark.parametrize(
    ("choice", "onward", "rows"),
    [
        ("Move it", ["right", "enter"], ["S.*AE", "a..>#"]),
        ("Copy it", ["right", "right", "enter"], ["S*.*E", "a.>.>"]),
        ("Fill it with wall", [], ["S##AE", "a##.#"]),
        ("Clear it", [], ["S..AE", "a...#"]),
    ],
)
def test_a_rectangle_is_edited_as_one_undo(tmp_path, choice, onward, rows):
    editor = opened(tmp_path, room("S*.AE a.>.#", jumps=0))
    press(editor, "right")
    menu(editor, "Select", "Select a rectangle")
    assert press(editor, "right", "down").endswith("2 rows by 2 columns.") and len(editor.tool.cells) == 4
    press(editor, "enter")
    assert editor.pages.top.blocks == ["It holds 1 marble and 1 ramp."]
    choose(editor, choice)
    said = press(editor, *onward)
    if choice in ("Move it", "Copy it"):  # each lands on the gate, which takes its plate with it
        assert "takes away 1 gate and 1 plate" in said
        rows = [row.replace("A", ".").replace("a", ".") for row in rows]
    assert rows_of(editor) == rows and editor.tool is None
    press(editor, "u")
    assert not editor.unsaved


def test_a_move_takes_links_along_and_a_copy_makes_its_own():
    level, left = room("SaA... .....E", jumps=0), Area.between((1, 2), (1, 3))
    assert lettered(area_edits.moved(level, left, (2, 2)))[0] == ["S.....", ".aA..E"]
    assert lettered(area_edits.copied(level, left, (2, 2)))[0] == ["SaA...", ".bB..E"]
    with pytest.raises(InputError, match="cut off the start or the finish"):
        area_edits.moved(level, left, (2, 5))
    with pytest.raises(InputError, match="past the edge"):
        area_edits.copied(level, left, (1, 6))


def test_a_side_is_changed_from_the_menu_and_what_it_cuts_off_is_named(editor):
    menu(editor, "Select", "Add a row", "Add at the left", "Add at the top")
    assert rows_of(editor) == ["......", ".S*.AE", ".a.>.#"] and editor.pages.remark == "3 rows, 6 columns."
    editor.pages.close()
    menu(editor, "Select", "Remove a row", "Remove the bottom")
    assert editor.pages.remark == "2 rows, 6 columns. That takes away 1 plate and 1 ramp. Press u to undo."
    choose(editor, "Remove the right")
    assert "cut off the start or the finish" in editor.pages.remark


def test_a_rectangle_holds_only_what_lies_in_it():
    level = room("SaA*.. .....E", jumps=0)
    held = [area_edits.what_it_holds(level, Area.between((1, column), (2, column))) for column in range(1, 5)]
    assert held == ["", "1 plate", "1 gate", "1 marble"]


@pytest.mark.parametrize("way", range(8))
def test_the_cursor_stays_on_its_cell_as_the_room_turns(editor, way):
    press(editor, "right")
    editor.canvas.turn_the_room(way)
    assert (editor.canvas.cursor,) == editor.level.places_of("marble")


def test_comments_letters_and_layout_survive_turning_resizing_and_reordering(editor):
    menu(editor, "Select", "Turn it clockwise")
    menu(editor, "The pack", "Levels: 2", "One", "Move it later")
    editor.pages.close()
    press(editor, "[", "shift+down", "w")
    first, second = AUTHORED.removeprefix("# Mine\nformat = 3\n\n").split("\n\n")
    first = first.replace("    S * . C E\n    c . > . #\n", "    c S\n    . *\n    v .\n    . C\n    # E\n")
    second = second.replace('"......"]', '"......", "......"]')
    assert editor.file.path.read_text() == f"# Mine\nformat = 3\n\n{second}\n{first}\n"


def small_enough(level):
    """Without the traps whose states are too many to search in an open room."""
    traps = [trap for trap in level.traps if trap.kind not in ("echo", "crumble", "sentry", "flood")]
    return replace(level, traps=tuple(traps[:2]))


@pytest.mark.parametrize("seed", range(16))
def test_a_turned_or_mirrored_room_has_the_same_par(seed):
    stream = SeededRandom("turning", seed)
    level = (
        stream.pick(SHIPPED_ROOMS[:11] + SHIPPED_ROOMS[47:]) if seed % 2 else small_enough(jumble_with_marbles(stream))
    )
    whole = area_edits.turned_whole(area_edits.turned_whole(level, stream.pick([1, 3, 4, 6])), stream.pick([0, 1, 4]))
    routes = [par_route("traps", each) for each in (level, whole)]
    assert len({route and moves_in(route) for route in routes}) == 1 and level_from(level_table(whole), 1) == whole


@pytest.mark.parametrize("seed", range(30))
def test_any_edit_of_an_area_gives_a_room_that_loads(seed):
    stream = SeededRandom("areas", seed)
    level = jumble_with_marbles(stream)
    for _ in range(12):
        one, other, corner = (
            (1 + stream.below(level.grid.height), 1 + stream.below(level.grid.width)) for _ in range(3)
        )
        area, side = Area.between(one, other), stream.pick(["top", "bottom", "left", "right"])
        edit, *arguments = stream.pick(
            [
                (area_edits.moved, area, corner),
                (area_edits.copied, area, corner),
                (area_edits.filled, area, stream.pick(".#O")),
                (area_edits.with_side_changed, side, stream.pick([1, -1])),
            ]
        )
        try:
            level = edit(level, *arguments)
        except InputError:
            continue
        assert level_from(level_table(level), 1) == level


def test_by_ear_the_keys_of_play_read_the_room_and_a_paint_is_said_once(tmp_path):
    editor = opened(tmp_path, room("S*.AE a.O.#", jumps=0), capabilities=PLAIN)
    assert press(editor, "2") == "Row 2: plate A at 1; floor at 2 and 4; hole at 3."
    assert press(editor, "2") == "Column 2: marble at 1; floor at 2." and "Hole, R2C3." in press(editor, ";")
    assert press(editor, "v").startswith("2 rows, 5 columns.") and press(editor, "f9").startswith("No command")
    assert press(editor, "down", "right", "#") == "R2C2: wall." and "R2C2" not in done(editor)


def test_the_verdict_gives_par_hardness_tricks_and_needless_parts_and_every_piece_has_a_way(tmp_path):
    editor = opened(tmp_path, room("S*.O.E ###### %.....", jumps=0))
    assert done(editor) == (
        "Par 5, as hard to guess as the campaign's gentle rooms. Not needed: the bubble at R3C1. "
        "Tricks: marble plugs a hole. Check: passes."
    )
    assert editor.ways_in_a_room()[1, 3] == [("ball", 0, "lr"), ("marble", 1, "lr")]
    menu(editor, "Suggest", "Each piece's way")
    assert editor.pages.top.blocks[0] == "Moves: right, right, right, right and right."
    assert editor.pages.top.blocks[2:4] == ["Marble: R1C2, R1C3 and R1C4.", "Bubble: R3C1."]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("S*#a# ..A.E", "the gate at R2C3 never opens"),
        ("Sh..HE", "the gate at R1C5 opens, but the ball never gets into it"),
        ("S.O.E *####", "the ball gets no nearer than R1C2"),
    ],
)
def test_a_room_that_cannot_be_finished_is_told_why(tmp_path, rows, cause):
    assert f"The finish cannot be reached: {cause}." in done(opened(tmp_path, room(rows, jumps=0)))


def test_a_straight_way_is_called_a_walk_and_a_needless_piece_plays_no_trick(tmp_path):
    assert done(opened(tmp_path, room("S.....E *......", jumps=0))).startswith("Par 6, a plain walk. Not needed")
    verdict = done(opened(tmp_path, room("S*O.E ##### O%###", jumps=0)))
    assert "Not needed: the bubble at R3C2. Tricks: marble plugs a hole. Check" in verdict


def test_no_suggestion_leaves_one_more_piece_with_nothing_to_do():
    def idle_pieces(level, par):
        return sum("marble" in part for part in redundant_parts(level, par))

    level = room("..... .#.O. S*..E .#.O. .....", jumps=0)
    found = (suggester := Suggester(level)).try_some_more()
    assert found and idle_pieces(level, suggester.par) == 0
    assert [each.change for each in found if idle_pieces(each.level, each.par)] == []


def test_giving_up_on_the_suggestions_puts_the_cursor_back(tmp_path):
    cursor = (editor := opened(tmp_path, PUZZLES[24])).canvas.cursor
    menu(editor, "Suggest", "Suggest a change")
    done(editor)
    assert editor.canvas.cursor != cursor
    assert press(editor, "escape").endswith(": start.") and editor.canvas.cursor == cursor


def test_suggest_repairs_a_room_that_cannot_be_finished(tmp_path):
    menu(editor := opened(tmp_path, room("S.O.E *####", jumps=0)), "Suggest", "Suggest a change")
    done(editor)
    assert ", a repair, par " in editor.announcement() and press(editor, "enter").startswith("Taken")
    assert "Check: passes" in done(editor) and editor.level.places_of("marble")


def test_a_gate_that_has_lost_its_plate_is_named_first_and_a_verdict_is_not_repeated(editor):
    press(editor, "down")
    menu(editor, "Select", "Remove a row", "Remove the cursor's row", "Done")
    assert rows_of(editor)[0].startswith("S*.") and done(editor).startswith("The gate at R1C4 has no plate but the")
    press(editor, "u", "y")
    assert done(editor) == ""


def test_what_a_page_has_done_is_said_as_it_closes_and_only_then(tmp_path):
    editor = opened(tmp_path, room("S*..E", jumps=0), capabilities=PLAIN)
    unspoken = UnspokenText(editor.pages, editor.welcome_back)

    def hear(key):
        editor.press(key)
        return unspoken.take(editor.sayings, editor.announcement())

    assert [hear(key) for key in ("N", "x", "enter")][-1] == "Named x."
    assert [hear(key) for key in ("m", "escape")][-1] == "Back in the editor. R1C1: start."


def test_the_solvers_page_gives_the_verdict_once_it_has_come(tmp_path):
    editor = opened(tmp_path, room("S*.O.E", jumps=0), capabilities=PLAIN)
    menu(editor, "Suggest")
    assert editor.pages.top.blocks == ["Still checking."]
    done(editor)
    assert editor.pages.remark.startswith("Par 5") and "Step through the solution" in labels(editor)


def test_the_key_that_saves_works_in_the_menu_and_a_refused_answer_is_asked_for_again(editor):
    assert press(editor, "shift+down", "m", "w") == "Saved as p.toml." and not editor.unsaved
    menu(editor, "Name and settings", "Jumps", "So many")
    editor.page_input.enter("many")
    assert editor.pages.remark.endswith(" The line is empty again.")


def test_a_save_from_the_menu_that_fails_says_so(editor, monkeypatch):
    def fail(*_):
        raise InputError("it cannot be saved")

    monkeypatch.setattr(editor.file, "save", fail)
    assert press(editor, "shift+down", "m", "w") == "It cannot be saved." and editor.pages.top is None


def test_an_inner_column_is_removed_and_what_lies_beyond_it_closes_up():
    assert lettered(area_edits.with_line_changed(room("S*.AE a.>.#"), "column", 3, -1))[0] == ["S*AE", "a..#"]


def test_an_undo_names_the_cell_that_it_changed_and_the_signs_of_the_brushes_paint(tmp_path):
    editor = opened(tmp_path, room("S*..E .....", jumps=0), capabilities=PLAIN)
    assert press(editor, "down", "%") == "R2C1: bubble. That is now the brush."
    assert press(editor, "right", "u") == "Undone. R2C1: floor." and press(editor, "y") == "Redone. R2C1: bubble."
    press(editor, "|", "right", "R", "right", "_")
    assert rows_of(editor)[1] == "%A>a."


@pytest.mark.slow
def test_most_of_the_campaigns_rooms_are_judged_to_be_like_those_at_their_place():
    places = {"gentle rooms": (0, 1, 2), "middle rooms": (4, 5), "last rooms": (6, 7), "extras": (8, 9)}
    for band, some in places.items():
        judged = Counter(as_hard_as(Room.of(level)) for index, level in enumerate(PUZZLES) if index % 10 in some)
        assert judged.most_common(1)[0][0] == band, judged


@pytest.mark.parametrize("number", [8, 25, 47, pytest.param(57, marks=pytest.mark.slow)])
def test_each_suggestion_changes_one_thing_has_the_par_that_it_says_and_keeps_the_trick(number):
    level = PUZZLES[number - 1]
    suggester, par = Suggester(level), len(par_route("traps", level))
    found = suggester.try_some_more()
    assert found and {"harder", "easier"} & {each.aim for each in found}
    for aim, _, changed, said in found:
        route = par_route("traps", changed)
        assert len(route) == said and {"harder": said > par, "easier": said < par, "tidier": said == par}[aim]
        assert sum(a != b for a, b in zip(*("".join(lettered(each)[0]) for each in (level, changed)), strict=True)) <= 2
        assert {trick for trick in level.uses if "-" in trick[:-2]} <= set(needed_tricks(Room.of(changed), route))


def test_suggest_shows_each_change_and_one_key_takes_it_and_one_undoes_it(tmp_path):
    editor = opened(tmp_path, PUZZLES[24])
    menu(editor, "Suggest", "Suggest a change")
    done(editor)
    first = editor.announcement()
    assert first.startswith("1 of") and ", harder, par from 12 to " in first and editor.tool.cells
    assert press(editor, "tab").startswith("2 of") and not editor.unsaved
    shown = editor.view().ground, editor.view().loose
    assert press(editor, "enter").startswith("Taken") and (editor.view().ground, editor.view().loose) == shown
    assert editor.unsaved and press(editor, "u").startswith("Undone") and not editor.unsaved


def test_tab_goes_round_the_suggestions_and_space_tries_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr("tiltmaze_tui.generators.puzzles.suggestions._WORK_AT_A_TIME", 1)
    menu(editor := opened(tmp_path, PUZZLES[24]), "Suggest", "Suggest a change")
    done(editor)
    first, progress = editor.announcement(), editor.tool.progress
    assert first.startswith("1 of 1,") and press(editor, "tab") == first
    assert press(editor, "space").startswith("Trying more.") and done(editor) == "" and editor.tool.progress != progress


def test_a_rectangle_is_shown_where_it_is_carried_and_changes_nothing_until_it_is_put_down(editor):
    press(editor, "right")
    menu(editor, "Select", "Select a rectangle")
    press(editor, "enter")
    choose(editor, "Move it")
    press(editor, "down")
    assert editor.view().loose[0].cells == ((2, 2),) and not editor.unsaved
    press(editor, "escape")
    assert editor.view().loose[0].cells == ((1, 2),)


def test_suggest_shows_its_progress_can_be_cancelled_and_names_what_it_cannot_do(tmp_path, slowed):
    _, stopped = slowed(Suggester, "try_some_more")
    menu(editor := opened(tmp_path, PUZZLES[24]), "Suggest", "Suggest a change")
    assert press(editor, "down").startswith("Suggest has tried 0 of ")
    assert press(editor, "escape").startswith("Nothing is changed.") and stopped.wait(30) and editor.tool is None
    assert "no trap, rubble or jump" in menu(opened(tmp_path, PUZZLES[60]), "Suggest", "Suggest a change")


def test_a_packs_levels_are_duplicated_deleted_and_opened(editor):
    menu(editor, "The pack", "Levels: 2", "Two", "Duplicate")
    assert [tile.level.name for tile in editor.pages.top.tiles] == ["One", "Two", "Two again"]
    choose(editor, "One", "Delete it", "Two again", "Open it")
    assert editor.announcement() == "Level 2 of 2, Two again." and editor.pages.top is None


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_a_mouse_picks_a_brush_by_its_picture_and_moves_a_rectangle(editor, home, size):
    async with running(app := editor_app(editor, Settings(home / "settings.toml")), size) as pilot:
        await settle(pilot)
        editor.choose_brush(1)
        await keys(pilot, "right")
        await mouse(pilot, app.main.query_one("#brushes").region.offset + Offset(1, 1), events.Click)
        assert editor.canvas.brush.kind == "marble"
        for label in ("menu", "Select, turn", "Select a rectangle"):
            await click(pilot, label)
        await mouse(pilot, app.main.board.screen_offset_of((1, 2)), events.MouseDown)
        await click(pilot, "Move it")
        await mouse(pilot, app.main.board.screen_offset_of((2, 2)), events.MouseDown)
        assert editor.level.places_of("marble") == ((2, 2),) and "Moved to row 2, column 2." in words(app)


def test_a_title_names_the_file_among_ones_own_packs_and_the_author_is_shown_and_shared(home, new_game):
    editor = EditorController(home / "levels/My puzzle 1.toml", as_a_puzzle=True)
    for label, text in (("Title", "Ice / Fire"), ("Author", "Quill")):
        menu(editor, "The pack", label)
        editor.page_input.enter(text)
        editor.pages.close()
    assert press(editor, "w") == "Saved as Ice Fire.toml."
    press(editor, "right", "*", "w")
    editor.close()
    (path,) = (home / "levels").iterdir()
    assert load_pack(path) == editor.state.pack and decode(encode(load_pack(path), editor.level)).author == "Quill"
    assert new_game(path).said.text.startswith("Ice / Fire, by Quill.")
    assert [stem_for(title) for title in ("../..", "CON", "a" * 99)] == ["Pack", "CON pack", "a" * 60]


def test_change_it_in_make_copies_the_room_among_ones_own_packs(home, new_game):
    obey(game := new_game("puzzles", 21), "right", "menu")
    choose(game, "Results, sharing", "Change it in Make")
    activities = Activities(game.controller, game.context.settings, SCREEN)
    activities.follow()
    (level,) = load_pack(home / "levels/Curling.toml").levels
    assert level.version == PUZZLES[20].version and activities.top.level == level
    activities.close()


def test_a_copy_is_used_again_until_it_is_changed_and_two_are_then_told_apart(home, new_game):
    def change_it(*pressed):
        obey(game, "menu")
        choose(game, "Results, sharing", "Change it in Make")
        activities.follow()
        press(activities.top, *pressed)
        activities.follow()
        return game.pages.remark, len(list((home / "levels").glob("*.toml")))

    game = new_game("puzzles", 21)
    activities = Activities(game.controller, game.context.settings, SCREEN)
    assert change_it("q") == ("", 1)
    assert change_it("shift+down", "q", "down", "enter") == ("Saved as Curling.toml.", 1)
    assert change_it("q") == ("", 2)
    obey(game, "home")
    choose(game, "Make")
    assert labels(game)[3:] == ["Edit Curling", "Edit Curling1"]


@pytest.mark.parametrize("world", range(8))
def test_ten_puzzles_with_all_their_words_fit_a_chat_message(world):
    pack = Pack("Ten", PUZZLES[10 * world : 10 * world + 10], "count", author="Quill")
    assert len(code := encode_whole(pack)) <= 2000 and decode(code) == pack


def test_a_whole_pack_has_a_checksum_a_limit_and_a_golden_code():
    code = tiltmaze("share", "classic", "--all").stdout.strip()
    assert load_pack(code) == load_pack("classic")
    for mistyped in (code.replace("tilt5", "tilt3"), code[:-9] + ("a" if code[-9] != "a" else "b") + code[-8:]):
        with pytest.raises(PackError, match="mistyped"):
            decode(mistyped)
    with pytest.raises(PackError, match="a code can hold 100 levels, and this pack has 101"):
        encode_whole(Pack("Long", PUZZLES[:1] * 101))
    golden = decode((ROOT / "tests/golden/code-5.txt").read_text())
    assert (
        golden
        == replace(load_pack(ROOT / "tests/golden/pack-4.toml"), author="Quill")
        == load_pack(ROOT / "tests/golden/pack-4-author.toml")
    )


@pytest.mark.parametrize("front", ["screen", "plain"])
def test_a_code_that_was_played_is_kept_with_its_stars_until_it_is_removed(new_game, front):
    code, game = encode_whole(Pack("Gift", PUZZLES[:2], "count", author="Quill")), new_game(front=front)
    for _ in range(2):
        game.obey(OpenShareCode(code))
    finish(game)
    obey(game, "home")
    choose(game, "Puzzles", "Your packs")
    assert labels(game) == ["Gift, by Quill (a code, 3 of 6 stars)"]
    choose(game, "Gift", "Remove it", "Keep it", "Remove it", "Remove it")
    assert labels(game) == [] and game.pages.remark.startswith("Removed.")
