import pytest

from tests.kit import TRIALS, obey, pass_time, playlist_of, room, stored
from tiltmaze_tui.game.input.commands import ClickCell
from tiltmaze_tui.storage.runs.record_json import verified

BENDS = room("S..#... ##.#.#. ##....E ##.####")


def test_in_a_maze_a_click_goes_only_straight_or_over_visited_cells(new_game):
    game = new_game(playlist_of(BENDS), front="plain")
    assert "only straight, or over your own path" in obey(game, ClickCell((3, 7))) and game.view().moves == 0
    assert "only straight" in obey(game, "go")
    obey(game, ClickCell((1, 3)), ClickCell((3, 3)), ClickCell((3, 5)), ClickCell((1, 1)))
    assert (game.view().ball, game.view().moves, game.view().failures) == ((1, 1), 12, 0)
    assert "only straight" in obey(game, ClickCell((3, 6)))


def test_a_corridor_is_followed_round_its_bends_to_the_next_choice(new_game):
    game = new_game(playlist_of(BENDS), front="plain")
    assert obey(game, "follow right") == "4 moves. New down, right."
    assert obey(game, "follow", "down") == "1 move. Dead end. Open up."
    assert obey(game, "follow up") == "1 move. New right."
    assert obey(game, "follow left").startswith("That way is shut.") and game.view().failures == 0
    obey(game, "follow right", "follow right")
    assert verified(stored(game)[0]).valid_moves == 10 and game.view().status == "completed"


def test_travel_goes_to_the_chosen_thing_and_its_moves_count(new_game):
    game = new_game(playlist_of(room("..S.#E ......", gate=[{"at": [2, 5], "plates": [2, 1]}])), front="plain")
    assert obey(game, "go") == "In the way: gate A."
    while not obey(game, "next thing").startswith("Plate A"):
        pass
    assert obey(game, "go").startswith("3 moves. R2C1. Gate A, opens for good.")
    assert obey(game, "go") == "You are there."
    assert obey(game, "finish", "go").startswith("Cleared in 9 moves")


def test_travel_passes_a_distant_warning_and_never_enters_danger(new_game):
    level = room("S........E", {"kind": "spikes", "at": [[1, 7], [1, 8]], "offset_ms": 400, "strike_ms": 600})
    game = new_game(playlist_of(level), front="plain")
    assert obey(game, "go").startswith("5 moves; paused before danger, 4 to go. R1C6. Danger: spikes in 1 turn, right")
    assert obey(game, "go") == "No safe way for now: spikes in the way."
    assert obey(game, "wait on").startswith("Waited 1 turn. Spikes rise.")
    assert obey(game, "wait on").startswith("Waited 3 turns. Spikes drop.")


def test_neither_waiting_on_nor_travel_throws_a_timed_gate_away(new_game):
    game = new_game(
        playlist_of(room("S........E", gate=[{"at": [1, 9], "plates": [1, 2], "open_ms": 1000}])), front="plain"
    )
    assert obey(game, "right", "right", "wait on").startswith("Waited 1 turn.")
    assert obey(game, "go") == "Gate A, shuts in 4 turns, and travel would take 6."


def test_waiting_on_never_waits_on_a_mark_nor_for_ever(new_game):
    game = new_game(playlist_of(TRIALS["dart"]), front="plain")
    assert obey(game, "wait on") == "Nothing will change until you move."
    assert (
        obey(game, "jump right", "wait on").startswith("No time to wait. R2C3. Danger")
        and game.view().status == "playing"
    )


@pytest.mark.parametrize("pace", ["turns", "live"])
def test_on_screen_a_walk_is_made_move_by_move(new_game, pace):
    game = new_game(playlist_of(room("S......E ........", {"kind": "crumble", "at": [2, 1]})), chosen_pace=pace)
    game.obey(ClickCell((1, 6)))
    seen = {(pass_time(game, 20), game.view().ball[1])[1] for _ in range(70)}
    assert seen | {1, 2} == {1, 2, 3, 4, 5, 6} and verified(stored(game)[0]).valid_moves == 5


@pytest.mark.parametrize(("pace", "ball"), [("turns", (2, 6)), ("live", (2, 2))])
def test_a_key_during_a_walk_follows_it_by_turns_and_ends_it_live(new_game, pace, ball):
    game = new_game(playlist_of(room("S......E ........", {"kind": "crumble", "at": [2, 1]})), chosen_pace=pace)
    game.obey(ClickCell((1, 6)))
    pass_time(game, 60)
    game.obey("down")
    pass_time(game, 1000)
    assert game.view().ball == ball
