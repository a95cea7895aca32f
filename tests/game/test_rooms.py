import pytest

from tests.kit import TRIALS, obey, pass_time, playlist_of, room, stored
from tiltmaze_tui.game.input.commands import ChangeSetting
from tiltmaze_tui.storage.runs.record_json import verified
from tiltmaze_tui.storage.text import InputError

ROCK = room(
    "S....E ......", {"kind": "rockfall", "warning_ms": 480, "at": [[1, 2], [1, 3]], "trigger": [[1, 2], [1, 3]]}
)


@pytest.fixture
def live(new_game):
    return new_game(playlist_of(ROCK))


def ticks(game):
    return game.session.state.ticks


@pytest.mark.parametrize(("speed", "count"), [(100, 150), (75, 112), (50, 75)])
def test_ticks_are_counted_from_the_clock_however_late_the_timer(new_game, home, clock, speed, count):
    home.mkdir()
    (home / "settings.toml").write_text(f"speed = {speed}")
    game = new_game(playlist_of(ROCK))
    pass_time(game, 1000)
    assert ticks(game) == 0
    game.obey("down")
    for gap in (7, 33, 460, 1500, 1000):
        clock.now += gap
        game.advance_clock()
    assert ticks(game) == count


@pytest.mark.parametrize("stop", ["pause", "boss", "menu", "board", "unfocused", "small"])
def test_live_time_stops(live, stop):
    live.obey("right")
    pass_time(live, 100)
    live.set_absent(stop, True) if stop in ("unfocused", "small") else live.obey(stop)
    pass_time(live, 5000)
    assert (ticks(live), live.ms_until_due()) == (5, None)


def test_after_a_pause_time_goes_on_from_where_it_was(live):
    for command, wait in (("right", 100), ("pause", 5000), ("pause", 100)):
        live.obey(command)
        pass_time(live, wait)
    assert ticks(live) == 10


@pytest.mark.parametrize("drawn_ms", [0, 100])
def test_a_stall_never_runs_through_a_warning(live, clock, drawn_ms):
    live.obey("right")
    pass_time(live, drawn_ms)
    clock.now += 3000
    live.advance_clock()
    assert [warning.fires_in_ms for warning in live.view().warnings] == [480 - drawn_ms]


@pytest.mark.parametrize("kind", TRIALS)
def test_waking_only_when_asked_to_draws_all_that_waking_on_every_tick_does(new_game, clock, kind):
    def frames(sleep_ms):
        game, seen, end = new_game(playlist_of(TRIALS[kind])), {}, clock.now + 3000
        game.obey("jump right")
        while clock.now < end and game.session.running:
            clock.now += sleep_ms(game)
            # The news that the ball is stranded comes with whichever call ends that search, and draws no new board.
            if game.advance_clock() and clock.now <= end and game.session.drawn_state() not in list(seen.values())[-1:]:
                seen[ticks(game)] = game.session.drawn_state()
            game.take_sounds()
        return seen

    assert frames(lambda game: game.ms_until_due()) == frames(lambda game: 20) != {}


def test_a_room_begins_on_a_fresh_key_and_not_on_one_still_held(new_game, clock):
    game = new_game(playlist_of(room("SE"), ROCK))
    for gap in (500, *[40] * 20):
        game.press("right")
        pass_time(game, gap)
    assert (game.card().number, ticks(game)) == (2, 0)
    pass_time(game, 200)
    game.press("right")
    pass_time(game, 20)
    assert game.view().moves == 1


def die(game, key="right"):
    game.press(key)
    pass_time(game, 500)
    assert game.session.state.status == "dead"


def test_a_death_is_explained_and_replayed_at_a_third_of_the_speed_with_a_ring(live):
    die(live)
    pass_time(live, 120)
    live.press("down")
    assert live.said.text.startswith("Dead. Dust fell for 480 ms before the rockfall did. You were 140 ms too late.")
    pass_time(live, 280)
    assert live.playback.ring == ((1, 2), (1, 3)) and live.view().ball == (1, 1)
    pass_time(live, 1400)
    assert live.view().status == "playing" and live.view().warnings
    pass_time(live, 200)
    assert live.view().status == "dead"
    live.press("left")
    assert live.playback is None and live.session.state.status == "dead"


def test_a_held_key_does_not_dismiss_the_replay(live):
    live.press("right")
    pass_time(live, 200)
    for _ in range(30):
        live.press("up")
        pass_time(live, 40)
    assert live.playback is not None


@pytest.mark.parametrize("key", ["shift+up", "space"])
def test_holding_jump_through_a_death_means_no_replay(live, key):
    live.press("right")
    pass_time(live, 200)
    for repeat in range(70):
        if repeat < 15:
            live.press(key)
        pass_time(live, 40)
        assert live.playback is None
    assert live.session.state.status == "dead"


def test_a_setting_turns_the_replay_off(live):
    live.obey(ChangeSetting("death_replay"))
    die(live)
    pass_time(live, 2000)
    assert live.playback is None


def test_plain_mode_goes_by_turns_and_gives_the_last_turns(new_game):
    game = new_game(playlist_of(ROCK), front="plain")
    assert (
        obey(game, "right")
        == "R1C2. Trigger A. Danger: rockfall in 2 turns, here, right. Safe: down, left, jump right."
    )
    pass_time(game, 5000)
    assert obey(game, "up").startswith("Edge blocks up. Danger: rockfall in 1 turn, here, right.")
    assert obey(game, "wait") == "Dead. You stayed in the rockfall's dust. Press u to undo. Press r to restart."
    step = "Step 1 of 3: right. R1C2. Danger: rockfall in 2 turns, here, right."
    assert obey(game, "replay").splitlines()[1] == step
    obey(game, "restart", "jump", "right", every_ms=1)
    assert game.view().ball == (1, 3) and [verified(run).outcome for run in stored(game)] == ["dead", "incomplete"]


@pytest.mark.parametrize("warning_ms", [200, 320, 600])
@pytest.mark.parametrize("offset_ms", range(0, 200, 20))
def test_every_warning_that_is_played_by_turns_leaves_a_turn(new_game, warning_ms, offset_ms):
    spikes = {"kind": "spikes", "at": [1, 2], "warning_ms": warning_ms, "offset_ms": 200 + offset_ms}
    game = new_game(playlist_of(room("S..E", spikes)), front="pipe")
    said = obey(game, "right")
    while "in 1 turn, here" not in said:
        assert game.view().status == "playing"
        said = obey(game, "wait")
    obey(game, "left")
    assert (game.view().status, set(game.view().hazards)) == ("playing", {(1, 2)})


def test_a_warning_too_short_for_a_turn_is_not_played_by_turns(new_game):
    level = room("S..E", {"kind": "spikes", "at": [1, 2], "warning_ms": 180})
    game = new_game(playlist_of(level))
    assert "too short for a turn" in obey(game, "pace") and obey(game, "restart").startswith("Restarted.")
    assert game.view().pace == "live"
    with pytest.raises(InputError, match="too short for a turn"):
        new_game(playlist_of(level), front="plain")


def test_over_ssh_live_play_warns_of_lag_and_offers_turns(new_game):
    game = new_game(playlist_of(ROCK), remote=True)
    assert game.said.text.startswith("Over a network, lag eats into warnings. Press / to play by turns.")
    game.press("/")
    assert game.view().pace == "turns"


@pytest.mark.parametrize("pace", ["turns", "live"])
def test_a_stranded_ball_is_told_so(new_game, pace):
    game = new_game(playlist_of(room("S...E", {"kind": "rockfall", "at": [1, 4], "trigger": [1, 2]})), chosen_pace=pace)
    game.obey("right")
    assert "Stranded" not in game.said.text
    said = [obey(game, "wait") if pace == "turns" else (pass_time(game, 200), game.said.text)[1] for _ in range(6)]
    assert any("Stranded: no way to the finish remains." in text and "Press r to restart." in text for text in said)


def test_water_can_strand_the_ball_and_a_resumed_run_is_told_too(new_game):
    level = room("S.O...E", {"kind": "flood", "at": [1, 6]})
    game = new_game(playlist_of(level), front="plain")
    assert any("Stranded" in obey(game, "wait") for _ in range(10))
    game.close()
    assert "Stranded" in obey(new_game(None, front="plain"), "wait")


def test_live_undo_takes_back_a_move_and_not_a_keys_repeat(new_game):
    game = new_game(playlist_of(room("S.....E .......", {"kind": "crumble", "at": [2, 1]})), practice=True)
    for _ in range(13):
        game.obey("right")
        pass_time(game, 40)
    assert [(game.obey("undo"), game.view().ball[1])[1] for _ in range(3)] == [3, 2, 1]


def test_a_room_is_taken_up_inside_its_pack(new_game):
    obey(game := new_game("trials", 3, chosen_pace="turns"), "right", "right")
    game.close()
    again = new_game(None)
    assert again.session.state == game.session.state and again.card() == game.card()


@pytest.mark.slow
@pytest.mark.parametrize("source", ["classic", *TRIALS])
def test_following_the_hints_finishes_by_a_shortest_way_as_an_assisted_run(new_game, source):
    game = new_game(source if source == "classic" else playlist_of(TRIALS[source]), front="pipe")
    obey(game, "hint", "hint")
    for _ in range(38):
        if game.view().status == "playing":
            game.obey(obey(game, "hint").removeprefix("Hint: ").partition(".")[0])
    (run,) = stored(game)
    assert (verified(run).outcome, run["conditions"]["assists"]) == ("completed", ["hint"])


def test_a_hint_says_when_no_way_is_left(new_game):
    assert obey(new_game(), "left", "up", "hint").startswith("No way to the finish remains.")


def test_practice_undoes_a_deadlock_and_redoes_it(new_game):
    assert "needs practice mode" in obey(new_game(), "right", "undo")
    game = new_game(practice=True)
    statuses = [
        (obey(game, command), game.view().status)[1] for command in ("left", "up", "undo", "redo", "undo", "undo")
    ]
    assert statuses == ["playing", "deadlocked", "playing", "deadlocked", "playing", "playing"]
    assert (game.view().failures, obey(game, "undo"), obey(game, "right", "redo")) == (
        0,
        "Nothing to undo.",
        "Nothing to redo.",
    )


def test_practice_switched_on_in_a_deadlock_keeps_the_run_as_assisted(new_game):
    obey(game := new_game(), "right", "down", "up", "left", "practice", "undo", "up")
    (run,) = stored(game)
    assert (game.view().ball, verified(run).conditions.assists) == ((3, 2), ["practice"])


def test_a_look_at_another_pack_leaves_a_run_to_be_taken_up(new_game):
    obey(game := new_game(), "right")
    game.open(playlist_of(ROCK))
    game.close()
    assert new_game(None).view().moves == 1


def test_practice_undoes_a_death(new_game):
    game = new_game(playlist_of(ROCK), front="plain", practice=True)
    first = obey(game, "right", "wait", "wait")
    assert obey(game, "undo", "redo") == f"Redone. {first}"
    obey(game, "undo", "down", *["right"] * 4, "up")
    (run,) = stored(game)
    assert (verified(run).outcome, run["conditions"]["assists"]) == ("completed", ["practice"])


def test_a_death_that_is_undone_still_counts_on_the_map(new_game):
    obey(game := new_game(playlist_of(ROCK), front="plain"), "right", "wait", "wait", "practice", "undo")
    stored(game)
    assert game.context.store.totals(game.session.run.conditions.levels_hash).deaths == 1
    obey(game, "campaign", "restart", "right", "wait", "wait", "undo", "wait")
    stored(game)
    assert game.context.store.totals(game.session.run.conditions.levels_hash).deaths == 3


def test_a_hint_to_a_stranded_player_costs_nothing(new_game):
    game = new_game(playlist_of(room("S...E", {"kind": "rockfall", "at": [1, 4], "trigger": [1, 2]})), front="plain")
    said = obey(game, "right", *["wait"] * 4, "hint")
    assert said == "No way to the finish remains. Press u to go back to where there was one. Press r to restart."
    assert stored(game)[0]["conditions"]["assists"] == []


def test_the_game_is_in_one_mode_at_a_time(new_game):
    game = new_game(playlist_of(ROCK), chosen_pace="turns")
    modes = [(obey(game, name), type(game.mode).__name__)[1] for name in ("jump", "board", "pause", "pause", "down")]
    assert modes == ["ChoosingDirection", "MovingCursor", "Paused", "Playing", "Playing"] and game.view().ball == (2, 1)
