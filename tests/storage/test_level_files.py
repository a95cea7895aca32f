import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tiltmaze_tui import PackError, load_pack, solve
from tiltmaze_tui.engine.pieces import piece
from tiltmaze_tui.engine.placements import placement
from tiltmaze_tui.storage.levels.level_tables import level_from, level_table
from tiltmaze_tui.storage.levels.packs import parse_pack
from tiltmaze_tui.storage.release import VERSION
from tiltmaze_tui.storage.text import decode

ROWS = ("S.#..", ".O#.#", ".....", "#.O.E")
GRID = "\n".join(ROWS) + "\n"
PACK = f'title = "T"\n\n[[level]]\nname = "N"\nmap = """\n{GRID}"""\n'
ROOM = '[[level]]\nmap = "S..#E"\n[[level.trap]]\n'

encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
line_ends = st.sampled_from(["\n", "\r\n", "\r", "\r\r\n"])


def rows_of(text):
    return parse_pack(text, "file").levels[0].rows


@given(
    separator=st.sampled_from(["", " ", ",", ", ", ";", "\t", "\xa0", "|"]),
    lower=st.booleans(),
    indent=st.sampled_from(["", "  ", "    "]),
    tail=st.sampled_from(["", "  "]),
    title=st.sampled_from(
        ["", "Caf\xe9 labyrinth\n", "# Moose\n\n", "My maze\n=======\n", "\n\n", "Maze, first try\n\n"]
    ),
    note=st.sampled_from(["", "\n\n\n", "\n\nDrawn in a hurry\n", "\n\x1a"]),
    fence=st.booleans(),
    gap=st.sampled_from(["\n", "\n\n"]),
    encoding=encodings,
    line_end=line_ends,
)
def test_any_mixture_of_habits_reads_like_the_clean_grid(
    separator, lower, indent, tail, title, note, fence, gap, encoding, line_end
):
    body = gap.join(indent + separator.join(row.lower() if lower else row) + tail for row in ROWS)
    text = title + (f"```text\n{body}\n```" if fence else body) + note
    assert rows_of(decode(text.replace("\n", line_end).encode(encoding))) == ROWS


@given(
    st.sampled_from(",;\t"),
    st.sampled_from(["", "."]),
    st.sampled_from(["", '"']),
    st.booleans(),
    st.booleans(),
    line_ends,
)
def test_sheets_read_like_the_clean_grid(delimiter, floor, quote, titled, margin, line_end):
    cells = [[""] * margin + [floor if letter == "." else letter for letter in row] + [""] * margin for row in ROWS]
    blank = [""] * len(cells[0])
    sheet = [["My maze", *blank[1:]], blank] * titled + cells + [blank] * margin
    text = "".join(delimiter.join(quote + cell + quote for cell in row) + line_end for row in sheet)
    assert rows_of(decode(text.encode())) == ROWS


@given(encodings, line_ends, st.sampled_from(["", "    "]), st.booleans())
def test_packs_as_people_save_them(encoding, line_end, indent, fence):
    text = "".join(indent + line for line in PACK.splitlines(keepends=True))
    text = f"```toml\n{text}```\n" if fence else text
    assert parse_pack(decode(text.replace("\n", line_end).encode(encoding)), "") == parse_pack(PACK, "")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("#####\n#S  #\n# # #\n#  E#\n#####\n", ("#####", "#S..#", "#.#.#", "#..E#", "#####")),
        ("  S#  \n      \n  ##E \n", ("S#.", "...", "##E")),
        ("S\u2026E\n#.#.#", ("S...E", "#.#.#")),
        ('"S.#",,\n"..E",,\n', ("S.#", "..E")),
        ("sep=;\nS;;#\n;;E\n", ("S.#", "..E")),
        ("A,B,C\nS,,#\n,,\n#,,E\n", ("S.#", "...", "#.E")),
        ("| S | . | # |\n|---|---|---|\n| . | . | E |\n", ("S.#", "..E")),
        ("S,,#\n   \n,,E\n", ("S.#", "..E")),
        ("S\n.\nE", ("S", ".", "E")),
        ("S,,E", ("S.E",)),
        ("\tS.#\n\t..E\n", ("S.#", "..E")),
        ("S.#\n    ..E\n", ("S.#", "..E")),
    ],
)
def test_other_habits(text, rows):
    assert rows_of(text) == rows


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "the file is empty"),
        ("Just a note\n", "there is no grid"),
        ("S...\n..\n...E\n", "line 2 has 2 cells, the others 4"),
        ("S..\n.0.\n..E\n", "line 2, column 2 is the digit 0; a hole is the letter O"),
        ("..#x\nS..E\n", "line 1, column 4 is an unknown letter"),
        ("S..E\n..#x\n", "line 2, column 4 is an unknown letter"),
        ("S,.,.\n.,##,E\n", "row 2, column 2 holds more than one letter"),
        ("Title\n\nS.S\n..E\n", "two starts: line 3, column 1 and line 3, column 3"),
        ("S..\n", "there is no finish"),
        ("E..\n", "there is no start"),
        ("S,#,E\n,#,\n,,\n", "line 3 is empty, and as floor it would change the route"),
        ("S" + "." * 1000 + "E", "the limit is 1000 by 1000"),
        ("S\n" + ".\n" * 6000 + "E", "limit of 1000 rows"),
        (PACK.replace("map", "mpa"), "level 1: unknown key mpa; did you mean map?"),
        (PACK.replace(".O#", ".0#"), "level 1: map: line 7, column 2 is the digit 0"),
        (PACK.replace('"T"', "\u201cT\u201d"), "write quotes as straight ones"),
        (PACK.replace("[[level]]", "[level]"), "begin each with the line [[level]]"),
        (PACK.replace('"N"', "5"), "name must be text"),
        ("format = 5\nnew = 1\n" + PACK, f"the pack is in format 5, and tiltmaze {VERSION} reads formats 1 to 4"),
        ('failures = "cuont"\n' + PACK, "did you mean count?"),
        ("title = " + "[" * 5000, "nested too deeply"),
        ('title = "x"\n' + "a." * 50_000 + "b = 1", "nested too deeply"),
        (ROOM + 'kind = "spikes"\nwarning_ms = 80\nat = [1, 2]', "trap 1 (spikes): warning_ms must be at least 100"),
        (ROOM + 'kind = "spikes"\nwarning_ms = 610\nat = [1, 2]', "warning_ms must be a multiple of 20"),
        (ROOM + 'kind = "spike"\nwarning_ms = 600', "did you mean spikes?"),
        (ROOM + 'kind = "spikes"\nwarning_ms = 600\nat = [1, 4]', "at: row 1, column 4 is a wall, not open floor"),
        (ROOM + 'kind = "spikes"\nwarning_ms = 600\nat = [2, 1]', "row 2, column 1 is off the map"),
        (ROOM + 'kind = "spikes"\nwarning_ms = 600\nat = ["1", 2]', "at must be [row, column]"),
        (ROOM + 'kind = "rockfall"\nwarning_ms = 600\nat = [1, 2]', "the key trigger is missing"),
    ],
    ids=lambda value: ascii(value[-24:]),
)
def test_a_refusal_names_the_cause_and_the_place(tmp_path, text, complaint):
    path = tmp_path / "level.txt"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(PackError, match=f"level.txt: .*{re.escape(complaint)}"):
        load_pack(path)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [(b"S" * (8 * 2**20 + 1), "limit of 8 MB"), (b"PK\x03\x04\x00\x00xl", "not a text file")],
    ids=["big", "zip"],
)
def test_files_that_are_no_level(tmp_path, data, complaint):
    (tmp_path / "f").write_bytes(data)
    with pytest.raises(PackError, match=complaint):
        load_pack(tmp_path / "f")


@given(st.text(' \t\n,;|"SE#O.x=[]`', max_size=40))
def test_no_text_raises_anything_but_a_refusal(text):
    try:
        rows = rows_of(text)
    except PackError as error:
        assert str(error)
    else:
        assert len({len(row) for row in rows}) == 1 and "".join(rows).count("S") == "".join(rows).count("E") == 1


def test_names_lose_control_characters_and_nothing_else():
    pack = parse_pack(PACK.replace('"N"', '"[/b] =1 \\u8ff7\\u001b[2J\\u009b\\u202e!"'), "")
    assert pack.levels[0].name == "[/b] =1 \u8ff7 [2J  !"


def test_the_largest_maze_is_solved(tmp_path):
    rows = ["." * 1000 if row % 2 == 0 else "#" * 999 + "." if row % 4 == 1 else "." + "#" * 999 for row in range(1000)]
    (tmp_path / "big.txt").write_text("S" + "\n".join(rows)[1:-1000] + "E" + "#" * 999)
    assert len(solve(load_pack(tmp_path / "big.txt"))) == 500 * 999 + 999


def in_a_pack(rows):
    return '[[level]]\nname = "file"\nmap = """\n' + "\n".join(rows) + '\n"""\n'


@pytest.mark.parametrize("between", ["", " ", ",", "\t"])
@pytest.mark.parametrize("rows", [("S...E", ".....", "$.*.%"), ("ABab&", "S.<.E", "*%$v^"), ("S.H.E", "h....")])
def test_a_bare_grid_with_pieces_is_the_room_that_it_is_in_a_pack(rows, between):
    pack = parse_pack("\n".join(between.join(row) for row in rows), "file")
    assert pack == parse_pack(in_a_pack(rows), "file") and pack.levels[0].pieces and not pack.how_read


@pytest.mark.parametrize("wrap", [in_a_pack, "\n".join], ids=["pack", "bare"])
@pytest.mark.parametrize("is_first", [False, True])
@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("*%$V.", "column 4 is an unknown letter, 'V'"),
        ("VVVVV", "'V'"),
        ("*.%$ ", "has 4 cells"),
        ("Aa", "has 2 cells"),
    ],
)
def test_a_faulty_first_or_last_row_is_refused_and_never_dropped(wrap, is_first, row, complaint):
    with pytest.raises(PackError, match=complaint):
        parse_pack(wrap([row, "S...E", "....."] if is_first else ["S...E", ".....", row]), "file")


def test_in_a_pack_every_line_is_a_row_and_the_short_one_is_blamed():
    with pytest.raises(PackError, match="line 4, column 1 is an unknown letter, 'M'"):
        parse_pack(in_a_pack(["My maze", "", "S...E"]), "")
    with pytest.raises(PackError, match="line 6 has 4 cells"):
        parse_pack(in_a_pack(["S.A.E", "#####", "$..a"]), "")


def test_each_line_that_is_left_out_is_named():
    pack = parse_pack(f"Hello\n\n{GRID}Drawn in a hurry\n", "")
    assert pack.how_read == 'Left out of the map: line 1 ("Hello") and line 7 ("Drawn in a hurry").'


def test_a_map_of_marbles_is_refused_without_making_them_all(monkeypatch):
    made = []
    monkeypatch.setattr(piece, "placement", lambda *given: made.append(given) or placement(*given))
    with pytest.raises(PackError, match="marbles need a room of at most 1000 cells"):
        parse_pack(in_a_pack(["SE" + "*" * 298, *["*" * 300] * 299]), "")
    assert len(made) == 10


def test_a_record_holds_a_map_with_any_number_of_ramps():
    (level,) = parse_pack(in_a_pack(["S" + ">" * 150 + "E"]), "").levels
    assert level_from(level_table(level), 1) == level
