"""The direct write, held to a terminal emulator."""

import pyte
from hypothesis import given
from hypothesis import strategies as st

from tiltmaze_tui.tui.board.painter import Painter

INKS = {"text": "default", "bad": "red", "good": "green"}
PENS = {"text": "\x1b[m", "bad": "\x1b[0;31m", "good": "\x1b[0;32m"}
RUNS = st.tuples(st.sampled_from(["", "a", "ab", "  ", "abab", "b    b", "é"]), st.sampled_from(list(INKS)))
ROWS = st.lists(RUNS, max_size=6)


@given(st.lists(st.tuples(ROWS, st.booleans()), max_size=5), ROWS, ROWS, st.integers(1, 20))
def test_the_terminal_ends_with_the_last_row_and_nothing_beside_it_changes(changes, head, tail, width):
    painter, screen, old = Painter(), pyte.Screen(30, 3), []
    for middle, send in [*changes, ([], False), (head[::-1], True)]:
        new = [*head, *middle, *tail]
        painter.change(4, 1, width, old, new)
        old = new
        if send:
            pyte.Stream(screen).feed(painter.flush(PENS.get))
    cells = [(letter, INKS[ink]) for text, ink in old for letter in text][:width]
    blank = [(" ", "default")]
    assert [screen.buffer[1][x][:2] for x in range(30)] == (blank * 4 + cells + blank * 30)[:30]
    assert not painter and screen.display[0] == screen.display[2] == " " * 30


def test_only_what_changed_is_sent_and_a_short_gap_is_repeated():
    painter = Painter()
    painter.change(
        0, 0, 40, [("Row 1, 2 and then 3", "text"), ("!", "bad")], [("Row 4, 5 and then 6", "text"), ("!", "bad")]
    )
    assert painter.flush(PENS.get) == "\x1b[m\x1b[1;5H4, 5\x1b[10C6\x1b[m"


@given(st.lists(st.tuples(st.booleans(), st.integers(16, 18), st.integers(16, 18)), min_size=1, max_size=8))
def test_a_pen_that_changes_in_part_gives_the_same_cells_as_a_whole_one(pens):
    inks = [f"\x1b[0;{'1;' * bold}38;5;{ink};48;5;{paper}m" for bold, ink, paper in pens]
    painter, screen, whole = Painter(), pyte.Screen(9, 1), pyte.Screen(9, 1)
    painter.change(0, 0, len(inks), [], [("x", ink) for ink in inks])
    pyte.Stream(screen).feed(sent := painter.flush(str))
    pyte.Stream(whole).feed("x".join([*inks, ""]))
    assert screen.buffer[0] == whole.buffer[0] and sent.count("[0;") <= 2
