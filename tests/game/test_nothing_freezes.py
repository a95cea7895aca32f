"""Slow work runs aside, and costs follow what the player did. Work is counted here; the benchmark times it."""

from dataclasses import replace

import pytest

from tests.kit import (
    SHIPPED_ROOMS,
    TRIALS,
    choose,
    finish,
    jumble_with_marbles,
    obey,
    pass_time,
    playlist_of,
    room,
    states_of,
    stored,
    tiltmaze,
)
from tiltmaze_tui import PackError
from tiltmaze_tui.analysis import budget, hint_routes
from tiltmaze_tui.control.modes import WaitingForTask
from tiltmaze_tui.control.playback import Playback
from tiltmaze_tui.engine.inputs import Input
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.engine.timeline import accepts
from tiltmaze_tui.game.levels import playlists
from tiltmaze_tui.generators.puzzles.search import generate_puzzle
from tiltmaze_tui.pages import campaign_map, pack_lists
from tiltmaze_tui.pages.records import reports
from tiltmaze_tui.plain.conversation import Conversation
from tiltmaze_tui.records.places import EndlessStage
from tiltmaze_tui.records.record import RunCounter
from tiltmaze_tui.storage.levels.packs import parse_pack
from tiltmaze_tui.storage.runs.record_json import verified


def see_it_through(game, go):
    go.set()
    game.mode.task.is_done(None)
    game.advance_clock()
    return game.said.text


@pytest.mark.parametrize("front", ["screen", "plain"])
def test_keys_are_answered_while_a_hint_is_looked_for(new_game, slowed, front):
    go, _ = slowed(hint_routes.HintRoutes, "route")
    game = new_game("trials", front=front, chosen_pace="turns", patience_s=0)
    assert obey(game, "hint") == obey(game, "hint") == "Looking for a hint... Press escape to cancel."
    assert obey(game, "finish").startswith("Finish:") and game.ms_until_due() and not game.advance_clock()
    assert see_it_through(game, go).startswith("The idea") and game.session.run.conditions.hinted


@pytest.mark.parametrize("command", ["cancel", "wait", "restart"])
def test_a_hint_that_is_cancelled_stops_and_costs_nothing(new_game, slowed, command):
    _, stopped = slowed(hint_routes.HintRoutes, "route")
    obey(game := new_game("trials", chosen_pace="turns", patience_s=0), "hint", command)
    assert stopped.wait(30) and not isinstance(game.mode, WaitingForTask) and not game.session.run.conditions.hinted


def test_a_hint_that_is_ready_but_unheard_is_not_charged_to_a_move(new_game, slowed):
    go, _ = slowed(hint_routes.HintRoutes, "route")
    obey(game := new_game("trials", front="plain", patience_s=0), "hint")
    go.set()
    game.mode.task.is_done(None)
    game.press(".")
    assert not game.session.run.conditions.hinted


def test_live_time_stands_still_while_a_hint_is_looked_for(new_game, slowed):
    slowed(hint_routes.HintRoutes, "route")
    obey(game := new_game("trials", patience_s=0), "wait", "hint", every_ms=100)
    ticks = game.session.state.ticks
    pass_time(game, 1000)
    assert game.session.state.ticks == ticks > 0


def test_the_next_puzzle_is_made_aside_and_can_be_cancelled_and_asked_for_again(new_game, slowed):
    game = new_game(playlists.open_stage(EndlessStage("puzzles", 2)), front="plain", patience_s=0)
    go, _ = slowed(playlists, "endless_pack")
    assert finish(game).endswith("Making the next... Press escape to cancel.") and "Making" in obey(game, "left")
    assert obey(game, "cancel") == "Cancelled." and "Making" in obey(game, "left")
    assert "Puzzle 2" in see_it_through(game, go)


def test_a_look_at_the_menu_does_not_cancel_the_making_of_a_puzzle(new_game, slowed):
    game, (go, _) = new_game(patience_s=0), slowed(playlists, "endless_pack")
    assert obey(game, "endless puzzles").startswith("Making")
    game.press("m")
    game.press("escape")
    see_it_through(game, go)
    assert game.session.playlist.is_endless


def test_a_share_code_is_made_aside(new_game, slowed):
    go, _ = slowed(playlists, "encode")
    game = new_game(playlist_of(room("S.#.E .....")), patience_s=0)
    assert obey(game, "share").startswith("Making the code")
    see_it_through(game, go)
    assert game.pages.top.title == "Share code"


def test_the_generator_heeds_cancelling():
    token = budget.is_cancelled.set(lambda: True)
    with pytest.raises(budget.Cancelled):
        generate_puzzle(1, "hard", "")
    budget.is_cancelled.reset(token)


@pytest.fixture
def steps(monkeypatch):
    counted, advance = [], Room.advance
    monkeypatch.setattr(Room, "advance", lambda *arguments: (counted.append(1), advance(*arguments))[1])
    return counted


def test_a_huge_room_is_not_searched_and_still_answers(new_game, steps):
    rows = " ".join(["S" + "." * 599, *["." * 600] * 598, "." * 599 + "E"])
    game = new_game(playlist_of(room(rows, {"kind": "echo"}, {"kind": "flood", "at": [300, 300]})), front="pipe")
    assert "too many possibilities" in obey(game, "right", "right", "overview", "go", "hint") and len(steps) < 500


@pytest.mark.slow
def test_replaying_gives_what_playing_tick_by_tick_gives():
    stream = SeededRandom("idling")
    for level in [*SHIPPED_ROOMS[::3], *(jumble_with_marbles(stream) for _ in range(25))]:
        inputs = "".join(stream.pick("udlrRD.") + "_" * stream.pick([0, 3, 9, 9, 40, 1300]) for _ in range(5))
        counter = RunCounter(
            playlist_of(level)
            ._replace(pack=replace(playlist_of(level).pack, from_rooms=True))
            .conditions("live", 100, False)
        )
        states = states_of(level, inputs)
        assert counter.replay(inputs) == states[-1].ticks and counter.timeline.state == states[-1]


@pytest.mark.parametrize("level", [SHIPPED_ROOMS[n] for n in (0, 11, 50, 60)], ids=lambda level: level.name)
def test_replaying_a_run_that_repeats_itself_gives_what_feeding_it_gives(level):
    stream, conditions = SeededRandom(level.name), playlist_of(level).conditions("turns", 100, True)
    fed, inputs = RunCounter(conditions), ""
    for _ in range(400):
        key = stream.pick("udlr..R<") if fed.timeline.state.status == "playing" else "<"
        for byte in map(Input, key if key == "<" else key + "_" * 9):
            if accepts(fed.timeline, byte):
                fed.feed(byte)
                inputs += byte
    replayed = RunCounter(conditions)
    assert replayed.replay(inputs) == len(inputs) > 1000
    assert (replayed.timeline, replayed.logs, replayed.score) == (fed.timeline, fed.logs, fed.score)


def test_ten_idle_hours_of_the_first_release_are_taken_up_replayed_and_died_in_for_little(new_game, steps):
    obey(game := new_game(playlist_of(TRIALS["spikes"])), "wait")
    pass_time(game, 20)
    game.session.run._inputs += b"_" * 1_800_000
    game.session.run._replay(), game.session.run.feed(Input.NOTHING), game.close()
    steps.clear()
    again = new_game(None)
    assert again.session.state.ticks == 1_800_002 and len(steps) < 5000
    assert len(Playback.of_record(again.latest_record(), again.context.clock).transcript()) < 50
    while again.view().status == "playing":
        obey(again, "wait" if again.view().ball in again.view().things[0].cells else "right")
        pass_time(again, 200)
    assert again.said.text.startswith("Dead.") and len(steps) < 20_000


def test_a_live_room_that_is_left_alone_stops(new_game, clock):
    obey(game := new_game(playlist_of(TRIALS["spikes"])), "wait")
    while (due_ms := game.ms_until_due()) is not None:
        clock.now += due_ms
        game.advance_clock()
    clock.now += 36_000_000
    assert game.said.text.startswith("Time has stopped") and len(verified(stored(game)[0]).inputs) == 15_001
    obey(game, "wait")
    pass_time(game, 100)
    assert game.session.state.ticks == 15_006


@pytest.mark.parametrize(("key", "most"), [("name", 1000), ("intro", 10_000)])
def test_names_and_intros_have_limits(key, most):
    assert parse_pack(f'[[level]]\nmap = "SE"\n{key} = "{"x" * most}"', "")
    with pytest.raises(PackError, match=f"level 1: {key} has {most + 1} characters; the limit is {most}"):
        parse_pack(f'[[level]]\nmap = "SE"\n{key} = "{"x" * (most + 1)}"', "")


def test_a_line_over_the_limit_is_one_unknown_command():
    replies = tiltmaze("play", lines=["x" * 5_000_000, "right"]).stdout.splitlines()
    assert len(replies) == 3 and replies[1].startswith("Unknown command") and "column 2" in replies[2]


OWN_PACK = "".join(f'[[level]]\nname = "Room {n}"\nworld = "own"\nmap = "S{"." * n}E"\njumps = 0\n' for n in (1, 2))


@pytest.fixture
def own_pack(home):
    (path := home / "levels" / "own.toml").parent.mkdir(parents=True)
    path.write_text(OWN_PACK)
    return path


def choose_and_settle(game, *labels):
    for label in labels:
        while game.pages.top.title == "Reading the packs":
            game.advance_clock()
        choose(game, label)
        game.update_time()


def finish_preparing(game, go):
    go.set()
    while game.pages.waiting_for:
        assert game.ms_until_due()
        game.advance_clock()


@pytest.mark.parametrize(
    ("slow", "path", "then"),
    [
        ((pack_lists, "open_playlist"), ["Home", "Puzzles", "Your packs", "own"], "own"),
        ((campaign_map, "par"), ["The map"], "own"),
        ((reports, "par"), ["Results, sharing", "Results"], "Results"),
    ],
    ids=["opening", "map", "results"],
)
@pytest.mark.parametrize("front", ["screen", "plain"])
def test_a_page_that_needs_a_search_says_so_and_can_be_left(new_game, slowed, own_pack, front, slow, path, then):
    obey(game := new_game(own_pack, front=front), "right", "right", "menu")
    go, stopped = slowed(*slow)
    game.context.tasks.patience_s = 0
    choose_and_settle(game, *path)
    assert game.pages.top.blocks == ["Working... Press escape to cancel."] and not game.pages.top.passing
    game.press("escape")
    assert stopped.wait(30) and game.pages.depth == len(path) and game.ms_until_due() is None
    choose_and_settle(game, path[-1])
    finish_preparing(game, go)
    assert (
        game.pages.top.title.partition(":")[0] == then
        and game.pages.depth == len(path) + 1
        and game.ms_until_due() is None
    )


def test_the_end_of_a_world_waits_for_its_pars_and_offers_a_retry(new_game, slowed, own_pack):
    go, _ = slowed(campaign_map, "par")
    talk = Conversation(game := new_game(own_pack, 2, front="plain", patience_s=0))
    assert [talk.key("right")[0] for _ in range(3)][-1].endswith("Finding par.\nWorking... Press escape to cancel.")
    assert game.pages.top.passing
    go.set()
    while not (heard := talk.advance_clock()):
        pass
    assert "3 of 6 stars" in heard
    game.context.tasks.patience_s = None
    choose_and_settle(game, "Retry Room 2")
    assert (game.card().number, game.view().status, game.view().moves) == (2, "playing", 0)


def test_a_pack_found_unfinishable_aside_is_refused_on_the_page_before(new_game, slowed, own_pack):
    own_pack.write_text(OWN_PACK.replace("S..E", "S.#E"))
    go, _ = slowed(pack_lists, "open_playlist")
    obey(game := new_game(patience_s=0), "menu")
    choose_and_settle(game, "Home", "Puzzles", "Your packs", "own")
    finish_preparing(game, go)
    assert game.pages.top.title == "Your packs" and "level 2: the finish cannot be reached" in game.pages.remark
