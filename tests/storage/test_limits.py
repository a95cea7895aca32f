"""Each limit of a file at its very edge, and the checks on what a level may hold."""

import base64
import json
import re
import tracemalloc
import zlib

import pytest

from tests.kit import room
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.storage.levels import share_codes
from tiltmaze_tui.storage.levels.editable_pack import EditablePack
from tiltmaze_tui.storage.levels.level_tables import level_from
from tiltmaze_tui.storage.levels.packs import load_pack, parse_pack
from tiltmaze_tui.storage.settings_file import read_settings
from tiltmaze_tui.storage.text import InputError, decode, read_bytes

SPIKES = {"kind": "spikes", "at": [1, 2]}
MINE = {"kind": "mine", "at": [1, 2]}
GATE = {"at": [1, 4], "plates": [1, 3]}
LEVEL = '[[level]]\nmap = """\nS.E\n"""\n'


def refused(complaint):
    return pytest.raises(InputError, match=re.escape(complaint))


@pytest.mark.parametrize(
    ("trap", "key", "least", "most", "step"),
    [
        (SPIKES, "warning_ms", 100, 5000, 20),
        (SPIKES, "strike_ms", 200, 60_000, 20),
        (SPIKES, "period_ms", 200, 60_000, 20),
        (SPIKES, "offset_ms", 0, 60_000, 20),
        ({"kind": "echo"}, "delay_ms", 200, 60_000, 20),
        (MINE, "reach", 1, 20, 1),
    ],
)
def test_a_traps_numbers_are_taken_up_to_their_limits_and_no_further(trap, key, least, most, step):
    for value in (least, most):
        assert getattr(room("S...E", trap | {key: value}).traps[0], key) == value
    with refused(f"{key} must be at least {least}"):
        room("S...E", trap | {key: least - step})
    with refused(f"{key} must be at most {most}"):
        room("S...E", trap | {key: most + step})


def test_a_room_holds_a_hundred_traps_and_gates_together():
    assert len(room("S...E", *[SPIKES] * 99, gate=[GATE]).traps) == 99
    with refused("at most 100 traps and gates"):
        room("S...E", *[SPIKES] * 99, gate=[GATE] * 2)


@pytest.mark.parametrize(
    ("traps", "keys", "complaint"),
    [
        ([MINE | {"at": [[1, 2], [1, 3]]}], {}, "trap 1 (mine): at must be one cell"),
        ([MINE | {"reach": True}], {}, "reach must be a whole number"),
        ([MINE | {"period_ms": 400}], {}, "trap 1 (mine): unknown key period_ms"),
        ([{"knid": "mine"}], {}, "trap 1: unknown key knid"),
        ([{"at": [1, 2]}], {}, "trap 1: the key kind is missing"),
        ([SPIKES], {"gate": [GATE | {"at": [1, 2]}]}, "row 1, column 2 has both a gate and a trap"),
        ([], {"gate": [GATE, {"at": [1, 2]}]}, "gate 2: the key plates is missing"),
        ([], {"gate": [{"plates": [1, 2]}]}, "gate 1: the key at is missing"),
        ([], {"gate": [GATE | {"plates": [1, 4]}]}, "a gate cannot stand on its own plate"),
        ([], {"gate": [GATE | {"open": 200}]}, "unknown key open"),
        ([], {"gate": [5]}, "expected a table"),
        ([], {"rubble": [1, 2]}, "rubble: row 1, column 2 is open floor, not a wall"),
        ([], {"nmae": "x"}, "unknown key nmae"),
    ],
)
def test_a_room_that_cannot_be_is_refused_with_the_cause(traps, keys, complaint):
    with refused(complaint):
        room("S...E", *traps, **keys)


def test_a_choice_ignores_case_and_a_level_keeps_its_world_and_rubble():
    level = room("S.#E", {"kind": " Mine", "at": [1, 2]}, world="Caves", rubble=[1, 3])
    assert (level.traps[0].kind, level.world, level.places_of("rubble")) == ("mine", "Caves", ((1, 3),))


@pytest.mark.parametrize(
    ("separator", "size"), [("", (1, 1000)), (",", (1, 1000)), ("\n", (1000, 1))], ids=["row", "sheet", "column"]
)
def test_a_side_may_be_a_thousand_cells_and_no_more(separator, size):
    grid = parse_pack(separator.join("S" + "." * 998 + "E"), "").levels[0].grid
    assert (grid.height, grid.width) == size
    with refused("the limit is 1000 by 1000"):
        parse_pack(separator.join("S" + "." * 999 + "E"), "")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("S" + "," * 2001 + "E", "limit of 1000 columns"),
        ("S.S\n..E", "two starts"),
        ("SSS\n..E", "3 starts"),
        ("S.\n...\n..E", "line 1 has 2 cells, the others 3"),
        ("S...\n...\n..E", "line 1 has 4 cells, the others 3"),
        ("S . .\n. q E", "line 2, column 2 is an unknown letter"),
        ("S,.,.\n.,q,E", "line 2, column 2 is an unknown letter"),
        ("S,,#\n,x,E", "line 2, column 2 is an unknown letter"),
        (",S,#\n,#,#\n,E,#", "column 1 is empty"),
        ("#,S,\n#,#,\n#,E,", "column 3 is empty"),
        ("titel = 'x'\n" + LEVEL, "unknown key titel"),
        (LEVEL * 2 + LEVEL.replace(".", "0"), "level 3: map: line 11, column 2"),
    ],
    ids=lambda value: ascii(value[-24:]),
)
def test_a_bad_grid_or_pack_is_refused_at_the_right_place(text, complaint):
    with refused(complaint):
        parse_pack(text, "")


def test_the_lines_of_a_listed_map_count_from_one():
    with refused("line 2, column 1"):
        level_from({"map": ["S.E", "0.."]}, 1)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("S.#\n..E", "file"),
        ("== My maze ==\nS.#\n..E", "My maze"),
        ("Sees 1\n\nS.#\n\n..E", "Sees 1"),
        ("S.#,,\n..E,,", "file"),
        ('"S", ".", "#"\n".", ".", "E"', "file"),
        ('title\xa0=\xa0"A\xa0B"\n[[level]]\n\xa0map = ["S.#", "..E"]', "A\xa0B"),
        ('[[level]]\nmap = ["S.#", "..E"]', "file"),
    ],
)
def test_a_pack_takes_its_title_from_its_text_or_else_its_file(tmp_path, text, title):
    (path := tmp_path / "file.txt").write_text(text, encoding="utf-8")
    pack = load_pack(path)
    assert (pack.title, pack.levels[0].rows) == (title, ("S.#", "..E"))


def test_a_mistyped_first_row_of_a_double_spaced_grid_is_no_title():
    with refused("line 1, column 2 is an unknown letter"):
        parse_pack(".x.\n\nS.#\n\n..E", "")


@pytest.mark.parametrize(
    ("data", "text"), [(b"S.E\n\0\0", "S.E\n"), (b"S.E\x1a", "S.E"), (b"caf\xe9\x81", "caf\xe9\x81")]
)
def test_padding_is_dropped_and_no_byte_is_too_strange_to_decode(data, text):
    assert decode(data) == text


def test_a_file_of_exactly_the_limit_is_read(tmp_path):
    (path := tmp_path / "file").write_bytes(b"12345")
    assert read_bytes(path, 5) == b"12345"
    with refused("larger than the limit"):
        read_bytes(path, 4)


@pytest.mark.parametrize("read", [read_settings, EditablePack])
def test_settings_and_a_pack_to_edit_are_held_to_the_size_limit(tmp_path, read):
    (path := tmp_path / "big.toml").write_bytes(b"#" * (8 * 2**20 + 1))
    with refused("limit of 8 MB"):
        read(path)


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("clasic", "did you mean classic?"),
        ("clasic.txt", "cannot be read: no such file"),
        ("folder/clasic", "cannot be read: no such file"),
    ],
)
def test_only_a_missing_bare_name_is_taken_for_a_shipped_pack(tmp_path, monkeypatch, source, complaint):
    monkeypatch.chdir(tmp_path)
    with refused(complaint):
        load_pack(source)


@pytest.mark.parametrize("name", ["maze", "tilted", "tilt1-2.txt"])
def test_a_file_may_have_a_bare_name_or_one_like_a_share_code(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text("S.E")
    assert load_pack(name).levels[0].rows == ("S.E",)


def code_of(text):
    packed = zlib.compress(text.encode(), wbits=-15)
    body = base64.b32encode(zlib.crc32(packed).to_bytes(4) + packed).decode().rstrip("=")
    return f"tilt1-{len(body)}-{body}"


def test_a_share_code_unpacks_to_two_megabytes_and_to_known_keys_only():
    table = {"title": "T", "game": "classic", "failures": "count", "level": {"map": "S.E"}}
    assert share_codes.decode(code_of(json.dumps(table).ljust(2 * 2**20))) == Pack("T", (room("S.E"),), "count")
    with refused("size limit"):
        share_codes.decode(code_of(json.dumps(table).ljust(2 * 2**20 + 1)))
    with refused("unknown key extra"):
        share_codes.decode(code_of(json.dumps(table | {"extra": 1})))


@pytest.mark.parametrize(
    ("code", "complaint"),
    [("tilt1-4-ab1d", "character 11 cannot be '1'"), ("tilt1-2-abc", "too long"), ("tilt1-", "cut short or mistyped")],
)
def test_a_bad_share_code_names_its_fault(code, complaint):
    with refused(complaint):
        share_codes.decode(code)


def test_a_file_or_a_code_far_over_its_limit_is_never_held_in_memory(tmp_path):
    with (path := tmp_path / "huge.txt").open("wb") as file:
        file.truncate(32 * 2**20)
    for read, source in ((load_pack, path), (share_codes.decode, code_of(" " * 16 * 2**20))):
        tracemalloc.start()
        try:
            with refused("limit"):
                read(source)
            assert tracemalloc.get_traced_memory()[1] < 12 * 2**20
        finally:
            tracemalloc.stop()


@pytest.mark.parametrize(
    "text", ["S.E\n", "S..#\r\n.#.E\r\nO...\r\n", "#\tS\t#\n.\t.\tE\n", "\xa35\nS.E\n", "S\u2026E\n"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_grid_too_small_to_look_like_prose_is_read_rightly(text, encoding):
    assert decode(text.encode(encoding)) == text.replace("\r", "")
