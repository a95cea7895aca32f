import tomllib
from dataclasses import replace
from itertools import groupby
from statistics import multimode

import pytest

from tests.kit import ROOT, SHIPPED_ROOMS, TRIALS, choose, obey, pass_time, playlist_of, room, stored
from tiltmaze_tui.analysis.fairness.unneeded_parts import without_traps
from tiltmaze_tui.analysis.naive_walk import naive_walk_succeeds, play_by_turns
from tiltmaze_tui.analysis.solver import moves_in, par_route, solve
from tiltmaze_tui.engine.inputs import Input
from tiltmaze_tui.engine.placements import placement
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.traps import TRAPS
from tiltmaze_tui.game.levels.par import par
from tiltmaze_tui.game.levels.playlists import Playlist
from tiltmaze_tui.pages.page_text import page_lines
from tiltmaze_tui.records.places import PackLevel
from tiltmaze_tui.records.stars import stars
from tiltmaze_tui.storage.levels.dailies import every_daily
from tiltmaze_tui.storage.levels.packs import former_versions, load_pack, recorded_routes
from tiltmaze_tui.storage.runs.record_json import RecordRejected, verified

ROOMS = load_pack("traps").levels
# The trap, by its number, without which each of these rooms cannot be finished.
TOOLS = {
    "Coal Delivery": 2,
    "Bank Shot": 1,
    "Pick Your Corner": 1,
    "Crossfire": 3,
    "Demolition Order": 1,
    "The Cellar Door": 2,
    "Ore Chute": 1,
    "Rock Face": 1,
    "Night Shift": 1,
    "Backstop": 1,
    "Down Tools": 3,
    "Long Fuse": 1,
    "Pitfall": 2,
    "Shot Firer": 1,
    "The Whole Works": 1,
    "Weigh Anchor": 1,
    "Return Ticket": 1,
    "Ballast": 1,
    "After You": 1,
    "The Stopper": 2,
    "All Hands": 2,
}


def kinds(level):
    return {trap.kind for trap in level.traps}


def route(level):
    return [key.word for key in recorded_routes()[level.version]]


def test_three_worlds_of_named_rooms_each_with_its_own_idea():
    assert len(ROOMS) >= 33 and len([world for world, _ in groupby(ROOMS, lambda level: level.world)]) >= 3
    for distinct in ("name", "idea", "rows"):
        assert len({getattr(level, distinct) for level in ROOMS} - {""}) == len(ROOMS)


@pytest.mark.parametrize("kind", TRAPS)
def test_the_room_that_brings_a_new_kind_introduces_it(kind):
    assert kind in next(level for level in ROOMS if kind in kinds(level)).intro.lower()


def test_warnings_begin_at_600_ms_and_only_come_down():
    """A room's usual warning, that is. One trap may need a longer one to be fair."""
    warnings = [min(multimode(trap.warning_ms for trap in level.traps)) for level in ROOMS]
    assert warnings == sorted(warnings, reverse=True) and warnings[0] == 600 > warnings[-1] >= 320


@pytest.mark.parametrize("kind", TRAPS)
def test_each_kind_is_taught_alone_then_twisted_then_combined(kind):
    alone = [kinds(level) == {kind} for level in ROOMS if kind in kinds(level)]
    assert alone[:2] == [True, True] and False in alone[2:]


def test_no_room_yields_to_a_naive_walk():
    assert [level.name for level in ROOMS if naive_walk_succeeds(level)] == []
    assert naive_walk_succeeds(room("S..E", {"kind": "crumble", "at": [1, 2]}))


def test_at_least_ten_rooms_need_a_trap_as_a_tool():
    tools = {level.name: without_traps(level, {TOOLS[level.name] - 1}) for level in ROOMS if level.name in TOOLS}
    assert len(tools) == len(TOOLS) >= 10
    assert [name for name, level in tools.items() if solve("traps", level) is not None] == []


@pytest.mark.slow
@pytest.mark.parametrize("pace", ["turns", "live"])
@pytest.mark.parametrize("pack", ["traps", "trials"])
def test_every_recorded_run_is_replayed_at_both_paces(new_game, pack, pace):
    game, levels = new_game(pack, chosen_pace=pace), load_pack(pack).levels
    for number, level in enumerate(levels, 1):
        if game.rests_on_a_clear:
            choose(game, "Next")
        game.pages.close()
        for command in route(level):
            assert (game.card().number, game.view().status) == (number, "playing") and "Stranded" not in game.said.text
            game.obey(command)
            pass_time(game, 200)
    assert (game.view().status, game.card().score) == ("completed", 100 * len(levels))
    assert [verified(run).outcome for run in stored(game)] == ["completed"] * len(levels)


def test_the_recorded_runs_are_those_of_todays_rooms_and_a_wrong_one_fails(new_game):
    assert set(recorded_routes()) == {level.version for level in (*SHIPPED_ROOMS, *every_daily())}
    obey(game := new_game(playlist_of(TRIALS["spikes"]), front="pipe"), Input.WAIT.word, *route(TRIALS["spikes"]))
    assert game.view().status != "completed"


def test_the_map_keeps_clears_deaths_and_bests_and_any_room_can_be_picked(new_game):
    game = new_game("trials", 4, front="plain")
    obey(game, *["right"] * 6, "restart", *route(TRIALS["rockfall"]), every_ms=1)
    assert (
        game.said.text.startswith("Cleared in 5 moves, par 5: 3 stars. Next: Room 5 of 11")
        and game.said.banner == "Cleared in 5 moves, par 5: 3 stars"
    )
    game.close()
    later = new_game("trials", front="plain")
    later.obey("campaign")
    assert "4. Rockfall, 3 stars, best 5, par 5, 1 death" in page_lines(later.pages.top)
    later.choose(3)
    assert later.card().best == "Best 5"


@pytest.mark.slow
def test_the_end_of_a_world_and_of_the_game_are_celebrated(new_game):
    game, said = new_game("traps", front="pipe"), ""
    for level in ROOMS:
        assert game.pages.top is None
        said += obey(game, *route(level))
    assert "That is the end of The Cellars. On to The Works." in said and said.count("That is the end of") == 2
    assert page_lines(game.pages.top)[1:3] == ["Every room of Traps is cleared!", "36 of 36 rooms, 108 of 108 stars."]


@pytest.mark.slow
def test_the_rooms_teach_the_players_own_keys_and_a_turn_stays_short(new_game):
    intros = " ".join(new_game("traps", number, "plain").said.text for number in range(1, 5))
    assert "Press the full stop" in intros and "Press space" in intros and "{" not in intros
    game = new_game("traps", front="plain")
    for level in ROOMS:
        game.pages.close()
        *turns, _ = [obey(game, command) for command in route(level)]
        assert max(len(turn.split()) for turn in turns) <= 30


@pytest.mark.parametrize(
    ("moves", "par", "won"), [(9, 10, 3), (10, 10, 3), (11, 10, 2), (15, 10, 2), (16, 10, 1), (7, 5, 2), (8, 5, 1)]
)
def test_three_stars_at_par_and_two_within_half_as_many_moves_again(moves, par, won):
    assert stars(moves, par) == won


def test_by_turns_undo_is_free_and_stars_go_by_the_moves_that_were_kept(new_game):
    game = new_game("trials", 4, front="plain")
    assert obey(game, *["right"] * 6).endswith("Press u to undo. Press r to restart.")
    obey(game, *["undo"] * 6, "redo", "undo")
    assert obey(game, *route(TRIALS["rockfall"])).startswith("Cleared in 5 moves, par 5: 3 stars.")
    (run,) = stored(game)
    (log,) = verified(run).logs
    assert (log.undos, log.deaths, log.valid_moves, run["kept_moves"]) == (6, 1, 10, 5)
    assert run["conditions"]["assists"] == ["practice"] and not game.session.run.conditions.practice
    with pytest.raises(RecordRejected, match="kept_moves 4"):
        verified(run | {"kept_moves": 4})
    obey(later := new_game("trials", front="plain", chosen_pace="live"), "campaign")
    assert "4. Rockfall, 3 stars, best 5, par 5, 1 death" in page_lines(later.pages.top)


@pytest.mark.parametrize("options", [{"front": "json"}, {"chosen_pace": "live"}], ids=str)
def test_json_and_live_play_still_need_practice_mode_to_undo(new_game, options):
    obey(game := new_game("trials", **options), "right")
    pass_time(game, 200)
    assert "needs practice mode" in obey(game, "undo") and game.view().moves == 1


def test_only_a_hint_withholds_stars(new_game):
    game = new_game("trials", 4, front="plain")
    assert obey(game, "hint", *route(TRIALS["rockfall"])).startswith("Cleared in 5 moves, par 5: 1 star, after a hint.")
    obey(game, "campaign")
    assert "4. Rockfall, 1 star, par 5" in page_lines(game.pages.top)


def test_hints_come_in_steps_and_a_room_without_an_idea_gets_one_from_its_solution(new_game):
    game = new_game("traps", 3, front="plain")
    hints = [obey(game, "hint") for _ in range(4)]
    assert (
        ROOMS[2].idea in hints[0] and hints[1].startswith("Aim for trigger") and hints[2:] == ["Hint: jump down."] * 2
    )
    plain = new_game(playlist_of(room("..S.E", gate=[{"at": [1, 4], "plates": [1, 2]}])), front="plain")
    assert obey(plain, "hint").startswith("The idea: the way goes by plate A.")
    assert obey(plain, "hint").startswith("Aim for plate A, R1C2.") and "Gate A, opens" in obey(plain, "go")


def test_results_lead_with_moves_and_stars_and_keep_the_arithmetic_one_choice_away(new_game):
    obey(game := new_game("trials", 4, front="plain"), "wait", *route(TRIALS["rockfall"]), "results")
    assert page_lines(game.pages.top)[1:3] == [
        "Rockfall: cleared in 5 moves, par 5: 3 stars.",
        "This attempt: 6 turns.",
    ]
    game.choose(0)
    assert page_lines(game.pages.top)[1].startswith("Total 100 = 1 finish x 100")


@pytest.mark.parametrize("pack", ["traps", "trials"])
def test_a_corrected_room_is_cleared_by_its_released_solution_and_keeps_its_stars(new_game, pack):
    routes = tomllib.loads((ROOT / "tests/golden/solutions-1.toml").read_text())
    released, today = load_pack(ROOT / f"tests/golden/{pack}-1.toml"), load_pack(pack)
    corrected = [
        n for n, (a, b) in enumerate(zip(released.levels, today.levels, strict=True), 1) if a.version != b.version
    ]
    assert corrected == {"traps": [10, 13, 16, 17, 21, 33, 36], "trials": [5, 9]}[pack]
    for number in corrected:
        old, new = released.levels[number - 1], today.levels[number - 1]
        keys = list(map(Input, routes[old.version]))
        assert play_by_turns(Room(new), keys).status == "completed" and former_versions()[new.version] == [old.version]
        obey(game := new_game(Playlist(PackLevel(pack, number), released), front="pipe"), *(key.word for key in keys))
        assert verified(stored(game)[-1])
        assert game.progress.totals_in(today.levels[number - 1]) == (True, 0, moves_in(keys))


def test_par_is_the_fewest_moves_even_where_that_takes_longer():
    assert [par("traps", ROOMS[number - 1]) for number in (5, 15)] == [16, 13]
    level = replace(TRIALS["spikes"], pieces=(placement("rubble", ((1, 1),)),))  # which has no recorded route
    assert (par("traps", level), moves_in(solve("traps", level))) == (6, 8)
    for level in (*ROOMS[:3], *ROOMS[12:19]):
        assert recorded_routes()[level.version] == par_route("traps", level)
