"""A listener can follow every piece, and no sentence misleads."""

import re
import shutil
import subprocess
from statistics import median

import pytest

from tests.kit import OLD_PACK, OLD_PUZZLES, PUZZLES, SHIPPED_ROOMS, obey, playlist_of, room
from tests.piece_listener import PieceListener, position_in
from tiltmaze_tui.analysis.solver import par_route
from tiltmaze_tui.engine.inputs import STEPS
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.search import cheapest_first
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.english import with_letters_spoken
from tiltmaze_tui.game.input.commands import WatchRun
from tiltmaze_tui.plain.conversation import Conversation
from tiltmaze_tui.storage.levels.packs import recorded_routes
from tiltmaze_tui.view.events import EventKind

WITH_PIECES = [level for level in SHIPPED_ROOMS if Room.of(level).loose]
WORDS = {"U": "up", "D": "down", "L": "left", "R": "right"}


@pytest.fixture
def after(new_game):
    """A shipped room after some tilts."""

    def play(pack, number, tilts=""):
        game = new_game(pack, number, front="plain")
        obey(game, *(WORDS[tilt] for tilt in tilts))
        return game

    return play


@pytest.mark.parametrize("verbosity", ["full", pytest.param("brief", marks=pytest.mark.slow)])
@pytest.mark.parametrize("level", WITH_PIECES, ids=lambda level: level.name)
def test_a_listener_agrees_with_the_engine_after_every_turn_undo_redo_and_restart(new_game, level, verbosity):
    game, listener, stream = (
        new_game(playlist_of(level), front="plain"),
        PieceListener(),
        SeededRandom(level.name, verbosity),
    )
    game.context.settings.values["verbosity"] = verbosity
    listener.hear(game.said.text)
    solution = [key.word for key in recorded_routes()[level.version][:-1]]
    at_random = (
        stream.pick([*WORDS.values(), *WORDS.values(), "wait", "jump left", "undo", "undo", "redo"]) for _ in range(40)
    )
    for command in (*solution, *["undo"] * len(solution), "redo", "redo", "restart", *at_random):
        said = obey(game, command)
        if game.view().status != "playing":
            said = obey(game, "undo" if game.view().status == "dead" else "restart")
        listener.hear(said)
        assert listener.position == position_in(game.view()), (command, said)


@pytest.mark.parametrize("level", WITH_PIECES[::3], ids=lambda level: level.name)
def test_a_listener_follows_a_replay_forwards_and_back(new_game, level):
    game, listener = new_game(playlist_of(level), front="plain"), PieceListener()
    obey(game, *(key.word for key in recorded_routes()[level.version][:-1]))
    listener.hear(obey(game, WatchRun(game.latest_record())))
    for step in ["right"] * 30 + ["left"] * 5:
        listener.hear(said := obey(game, step))
        assert listener.position == position_in(game.view()), said


@pytest.mark.slow
def test_a_puzzles_turn_takes_a_median_of_eleven_words_or_less(new_game):
    counts = []
    for level in WITH_PIECES:
        game = new_game(playlist_of(level), front="plain")
        counts += [len(obey(game, key.word).split()) for key in recorded_routes()[level.version][:-1]]
    assert median(counts) <= 11


def test_two_undos_say_different_things_and_can_be_gone_over(after):
    game = after("puzzles", 4, "RRUU")
    first, second = obey(game, "undo"), obey(game, "undo")
    assert first != second and obey(game, "replay").splitlines()[0] in second


def test_one_key_says_just_the_ball_and_the_marbles(after):
    (game := after("puzzles", 4)).press("enter")
    assert game.said.text == "R3C1. Marble R2C2."


def test_plates_are_told_apart_and_a_gate_says_whether_it_stays_open(after):
    game = after("puzzles", 4)
    assert "Plate A2 pressed, 1 of 2." in obey(game, "down") and "Plate A2 released." in obey(game, "up")
    for number, words in ((4, "Gate A, opens for good."), (5, "Gate A, opens while held.")):
        game = after(OLD_PACK, number)
        assert any(words in obey(game, key.word) for key in par_route("traps", OLD_PUZZLES[number - 1]))


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_the_letter_a_is_spoken_as_a_letter():
    def phonemes(text):
        return subprocess.run(["espeak-ng", "-q", "-x", text], capture_output=True, text=True).stdout

    assert "a#" in phonemes("Gate A opens.")  # the article
    assert "a#" not in phonemes(with_letters_spoken("Gate A opens. Plate A1 pressed. Needs plate A. Open."))


def test_the_next_thing_is_where_one_looks_from_and_a_line_says_what_its_tilt_moves(after):
    game = after("puzzles", 4)
    assert obey(game, "look down").endswith("That tilt moves you and marble.")
    while not obey(game, "next thing").startswith("Marble"):
        pass
    assert obey(game, "look").startswith("From R2C2. Up: floor.")
    assert obey(game, "look up").startswith("From R2C2. Up: floor, edge.")
    assert obey(game, "cursor").startswith("R2C2: marble.") and game.view().moves == 0


def test_a_boxed_in_ball_is_told_which_tilts_still_move_something(after):
    said = after(OLD_PACK, 27, "LUUULLDDDRRRDLLRULDRRDLL").said.text
    assert said.endswith("Tilting up, down or right moves the pieces.")


def test_a_shield_is_said_first_and_the_tilt_that_brings_it_is_safe(after):
    game = after(OLD_PACK, 18, "RULULUR")
    assert "Tilting up keeps you here, which is safe." in game.said.text
    said = obey(game, "up")
    assert "Marble shields you from the dart." in said.partition("Danger")[0] and ", here" not in said


def test_the_overview_names_a_marble_in_the_way_and_one_hole_as_one(after):
    assert "marble" in obey(after(OLD_PACK, 27), "overview").partition("In the way:")[2].partition(".")[0]
    assert "a hole that cannot be jumped" in obey(after(OLD_PACK, 14), "overview")


@pytest.mark.parametrize("level", SHIPPED_ROOMS, ids=lambda level: level.name)
@pytest.mark.slow
def test_no_room_misleads_in_those_ways(new_game, level):
    game, stream = new_game(playlist_of(level), front="plain"), SeededRandom(level.name)
    route = [key.word for key in recorded_routes()[level.version][:-1]]
    for command in (*route[: stream.below(len(route))], *(stream.pick(list(WORDS.values())) for _ in range(12))):
        said, view = obey(game, command), game.view()
        if view.status != "playing":
            break
        assert "No step is open" not in said or not any(key in STEPS for key in view.choices())
        assert not re.search(r"In \d+ turns?, \w+ aims|(?i:gate|plate|trigger) (a\b|A [a-z])", said)
        assert "Stranded" not in said or not re.search(r"remains\. Press", said)
        for event in game.events:
            if (
                event.kind is EventKind.WARNED
                and event.first
                and view.mark_at(event.cells[0])
                and len(said.split()) < 23
            ):
                assert re.search(rf"(?i){event.thing.kind}[^.]*(in \d+ turn|deadly)|shields", said), said
        if "The way there is open" in obey(game, "overview"):
            walled = {piece.cells[0] for piece in view.loose}
            free = view._replace(forecasts=None)
            reached = cheapest_first(
                view.ball,
                lambda at, free=free, walled=walled: [
                    (k, to, 1) for k, to in free.landings(at).items() if to not in walled
                ],
            )
            assert view.finish in (step.cell for step in reached)


def test_a_look_along_a_line_leaves_a_review_going_and_its_end_is_said(after):
    game = after(OLD_PACK, 28)
    obey(game, "cursor", "left", "line", "up", "left")
    assert game.view().moves == 0 and obey(game, "follow").startswith("Review ended.")


def test_leaving_a_page_says_what_one_is_back_in(after):
    talk = Conversation(game := after("puzzles", 1, "RR"))
    obey(game, WatchRun(game.latest_record()))
    assert [talk.key(key)[0] for key in ("?", "escape")][1].startswith("Back in the replay. Start.")
    talk = Conversation(game := after("trials", 5, "RRRRR"))
    assert game.view().status == "dead" and "Safe" not in [talk.key(key)[0] for key in ("z", "?", "escape")][2]


def test_travel_goes_on_towards_a_danger_that_is_far_off(after):
    game = after("traps", 1)
    obey(game, "finish", "go")
    assert game.view().moves >= 4
    assert any("Cleared" in obey(game, "wait on", "go") for _ in range(8))


@pytest.mark.parametrize(
    "level", [level for level in PUZZLES if not level.traps and level.jumps == 0][::4], ids=lambda level: level.name
)
def test_a_room_without_traps_or_jumps_has_no_talk_of_them(new_game, level):
    talk = Conversation(new_game(playlist_of(level), front="plain"))
    said = " ".join([talk.opening(), *(talk.key(key)[0] for key in ["right", "i", "e", "0", ";", "o", "escape", "?"])])
    assert not re.search(r"(?i)trap|jump|danger|\bms\b", said), said


def test_lists_say_only_what_there_is_to_tell(new_game):
    talk = Conversation(new_game("puzzles", front="plain"))
    assert "1. Stopgap, par 8\n" in [talk.key(key)[0] for key in ("c", "2", "enter")][2]
    level = room("S#####E ######. .......", rubble=[[row, column] for row in (1, 2) for column in range(2, 7)])
    assert obey(new_game(playlist_of(level), front="plain"), "things").count("Rubble") == 1


@pytest.mark.parametrize(("pack", "number"), [("classic", 1), ("puzzles", 1), ("traps", 1)])
def test_help_begins_with_eight_keys(new_game, pack, number):
    obey(game := new_game(pack, number, front="plain"), "help")
    assert len(game.pages.top.blocks[0].rows) == 8


def test_a_marble_on_an_open_gate_is_what_blocks_the_way(new_game):
    level = room("S...E", marbles=[1, 3], gate=[{"at": [1, 4], "plates": [1, 1]}], jumps=0)
    assert "Marble blocks right." in obey(new_game(playlist_of(level), front="plain"), *["right"] * 3)
