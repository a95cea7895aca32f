"""By ear, nothing sounds like defeat unless it is one, one key teaches a room, and no key meets silence."""

import re
from functools import cache

import pytest

from tests.kit import OLD_PACK, PUZZLES, SHIPPED_ROOMS, obey, playlist_of, room
from tests.listeners import cells_heard
from tiltmaze_tui.engine.inputs import BY_WORD, MOVES, STEPS, Input
from tiltmaze_tui.engine.rooms.simulation import play_turn
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.plain.conversation import Conversation
from tiltmaze_tui.storage.levels.packs import recorded_routes

every_room = pytest.mark.parametrize("level", SHIPPED_ROOMS, ids=lambda level: level.name)


def test_a_way_out_of_two_moves_is_named_and_a_move_later_there_is_none(new_game):
    game = new_game(OLD_PACK, 18, front="plain")
    assert obey(game, "up", "up", "left").endswith("here, left, right. There is a way out, right first.")
    assert obey(game, "left").endswith("No escape.")


def test_a_tilt_that_brings_cover_is_not_called_a_safe_place(new_game):
    dart = {"kind": "dart", "at": [1, 1], "direction": "right", "trigger": [1, 5]}
    game = new_game(playlist_of(room("#...S.E ##.####", dart, marbles=[2, 3], jumps=0)), front="plain")
    assert obey(game, "wait").endswith("here, left, right. Tilting up keeps you here, which is safe.")
    assert "Tilting down keeps you here, without cover." in obey(game, "up")


@cache
def outlives(state, turns):
    if state.status != "playing" or not turns:
        return state.status != "dead"
    return any(outlives(play_turn(state, key)._replace(ticks=0, moves=0), turns - 1) for key in (*MOVES, Input.WAIT))


@pytest.mark.slow
@every_room
def test_no_escape_is_said_only_when_it_is_true_and_a_place_is_never_left_out(new_game, level):
    route, stream = recorded_routes()[level.version], SeededRandom(level.name)
    for followed in (len(route) - 1, *(stream.below(len(route)) for _ in range(2 * bool(level.traps)))):
        game = new_game(playlist_of(level), front="plain")
        obey(game, "restart")
        for number in range(followed + 8 * (followed < len(route) - 1)):
            key, before = route[number] if number < followed else stream.pick([*STEPS, Input.WAIT]), game.view()
            said, view, state = obey(game, key.word), game.view(), game.session.state
            if view.status != "playing":
                break
            assert number >= followed or not re.search("No escape|boxed|Every way|No way|Stranded|No single", said)
            assert "No escape" not in said or not outlives(state, 6), said
            if way_out := re.search(r"way out, ([\w ]+) first", said):
                assert outlives(play_turn(state, BY_WORD[way_out[1]]), 2), said
            assert view.ball == before.ball or said.startswith("R{}C{}.".format(*view.ball)), said
            assert not re.search(r"\bstays?\.|[Ss]core|[Rr]ow \d", said), said
            for ways in re.findall(r"Safe: ([\w, ]+)\.", said):
                assert all(play_turn(state, BY_WORD[way]).place != view.ball for way in ways.split(", ")), said
        game.close()


@every_room
def test_one_key_tells_every_cell_and_every_trap_and_it_alone_is_named_at_the_start(new_game, level):
    game = new_game(playlist_of(level), front="plain")
    assert [key for key in re.findall(r"Press (\w+)", game.said.text.replace(level.intro, "")) if len(key) == 1] == [
        "v"
    ]
    said, view = obey(game, "board"), game.view()
    heard, ground = cells_heard(said), view.ground
    for place in ((row, column) for row in range(1, ground.height + 1) for column in range(1, ground.width + 1)):
        things = [thing.kind for thing in view.things_at(place)]
        assert (place in heard) == (ground.at(place) != "#" or bool(things))
        assert all(kind in heard[place] for kind in things) and ("hole" in heard.get(place, "")) == (
            ground.at(place) == "O"
        )
    assert all(trap.traits.words.behaviour in said for trap in view.things if trap.traits)
    assert ("Hole" in obey(game, "things")) == ("O" in ground.flat)


def test_a_column_is_read_by_its_command_or_by_a_rows_key_twice(new_game):
    talk, column = (
        Conversation(game := new_game("puzzles", 4, front="plain")),
        "Column 2: floor at 1, 3 and 4; marble at 2.",
    )
    assert [talk.key("2")[0][:6] for _ in range(3)] == ["Row 2:", "Column", "Row 2:"]
    assert obey(game, "column 2") == column and "the board has 5 columns" in obey(game, "column 6")


def test_the_rules_are_only_those_of_this_room_and_saws_are_told_apart(new_game):
    obey(game := new_game("puzzles", 1, front="plain"), "traps")
    assert not re.search("plate|gate|trap|other pieces", " ".join(game.pages.top.blocks))
    obey(game := new_game("traps", 15, front="plain"), "traps")
    assert "It moves a cell every 2 turns, over R2C3 to R2C11." in game.pages.top.blocks[0]
    assert [line[:5] for line in game.pages.top.blocks] == ["Saw 1", "Saw 2", "Saw 3"]


def test_a_listener_goes_back_through_the_replies_and_hears_the_moves_so_far(new_game):
    talk = Conversation(new_game("puzzles", 4, front="plain"))
    said = [talk.key(key)[0] for key in ("right", "right", "down", "u")]
    assert [talk.key("g")[0] for _ in range(3)] == [said[3], f"1 back: {said[2]}", f"2 back: {said[1]}"]
    assert talk.key("z")[0].endswith("Moves so far: right 2 times.")


def test_a_bump_in_a_room_takes_a_few_words(new_game):
    curling = next(level for level in PUZZLES if level.name == "Curling")
    assert obey(new_game(playlist_of(curling), front="plain"), "up") == "Edge blocks up."


@pytest.mark.parametrize("pack", ["classic", "puzzles", "traps"])
def test_no_key_is_answered_by_silence(new_game, pack):
    talk, stream = Conversation(new_game(pack, front="plain")), SeededRandom(pack)
    keys = [
        *"omv;uyz?c.1p",
        "up",
        "down",
        "left",
        "right",
        "enter",
        "escape",
        "tab",
        "space",
        "f9",
        "home",
        "backspace",
    ]
    for _ in range(300):
        talk.controller.game.context.clock.now += 1000
        assert talk.key(key := stream.pick(keys))[0] or talk.controller.to_edit, key
        talk.controller.is_over, talk.controller.to_edit = False, None
