from tiltmaze_tui.engine.search import cheapest_first, rings_around

MOVES_FROM = {"a": [("r", "c", 1), ("d", "b", 1)], "b": [("r", "d", 1)], "c": [("d", "d", 1)], "d": [("l", "e", 5)]}


def found(tie_break=None):
    return {
        reached.cell: ("".join(reached.route()), reached.cost)
        for reached in cheapest_first("a", lambda cell: MOVES_FROM.get(cell, []), tie_break)
    }


def test_of_two_equal_ways_the_first_found_wins_unless_a_tie_break_is_given():
    assert list(found().items()) == [
        ("a", ("", 0)),
        ("c", ("r", 1)),
        ("b", ("d", 1)),
        ("d", ("rd", 2)),
        ("e", ("rdl", 7)),
    ]
    assert found(lambda reached: reached.cell)["d"] == ("dr", 2)


def test_rings_hold_each_cell_once_at_its_distance_from_the_nearest_start_in_the_order_found():
    rings = rings_around([5, 1], lambda cell: [other for other in (cell + 1, cell - 1) if 0 <= other <= 8])
    assert list(rings) == [[5, 1], [6, 4, 2, 0], [7, 3], [8]]
    assert list(rings_around([], lambda cell: [cell + 1])) == []
