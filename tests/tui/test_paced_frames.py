import pyte

from tiltmaze_tui.tui.paced_frames import in_pieces


def shown(*writes):
    stream = pyte.Stream(screen := pyte.Screen(80, 24))
    for text in writes:
        stream.feed(text)
    return screen


def test_each_piece_is_small_and_leaves_the_cursor_where_it_was_and_the_picture_is_the_same():
    frame = "".join(f"\x1b[{y};1H" + f"\x1b[38;2;{y};0;0m▄" * 50 for y in range(1, 19)) + "\x1b[20;4H"
    pieces = in_pieces(frame, (3, 19), is_a_new_screen=True)
    assert len(pieces) > 3 and max(len(piece.encode()) for piece in pieces) < 4095
    assert {(shown(piece).cursor.x, shown(piece).cursor.y) for piece in pieces} == {(3, 19)}
    assert shown(*pieces).buffer == shown(frame).buffer
    assert shown(*(piece for piece in pieces if "38;2" not in piece)).display == shown(frame).display
