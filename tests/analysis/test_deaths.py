"""Condition 6 of docs/fairness.md. The expected times are worked out from the scripts, as the comments show."""

import pytest

from tests.kit import TRIALS, by_turns, playlist_of, room, states_of
from tiltmaze_tui.analysis.deaths import analyse_death
from tiltmaze_tui.engine.inputs import Input
from tiltmaze_tui.engine.rooms.simulation import tick
from tiltmaze_tui.engine.traps import TRAPS
from tiltmaze_tui.view.speech.death import death
from tiltmaze_tui.view.speech.words import SpeechOptions

OPEN = "S....#E ......."
# Each strikes the cell of a ball that has taken the step. Where the step sets it off, that is in tick 1.
AMBUSHES = {
    "spikes": ({"at": [1, 2], "trigger": [1, 2]}, "the spikes rose"),
    "crumble": ({"at": [1, 2]}, "it fell away"),
    "trapdoor": ({"at": [1, 2], "trigger": [1, 2]}, "the trapdoor opened"),
    "rockfall": ({"at": [1, 2], "trigger": [1, 2]}, "the rockfall did"),
    "dart": ({"at": [1, 6], "direction": "left", "trigger": [1, 2]}, "the dart flew"),
    "boulder": ({"at": [1, 3], "direction": "left", "trigger": [1, 2]}, "the boulder came"),
    "saw": ({"at": [1, 3], "direction": "left", "trigger": [1, 2]}, "the saw came"),
    "sentry": ({"at": [1, 6], "reach": 4}, "the sentry fired"),
    "mine": ({"at": [1, 3]}, "the mine blew"),
    "flood": ({"at": [1, 2], "trigger": [1, 2]}, "the flood came"),
    "echo": ({"trigger": [1, 2], "delay_ms": 200}, "your echo trod on it"),
}


def inquest_on(level, inputs, live=True):
    played = states_of(level, inputs)[-1]
    assert played.status == "dead"
    inputs = inputs[: played.ticks]
    death_analysis = analyse_death(playlist_of(level).conditions("live", 100, False).opening(), inputs, live)
    assert_replay_matches(death_analysis, played)
    return death_analysis


def assert_replay_matches(death_analysis, played):
    replayed = death_analysis.lead_up[0].state
    for moment in death_analysis.lead_up:
        replayed = tick(replayed, moment.key)[0]
    assert (replayed.ticks, replayed.death, replayed) == (played.ticks, played.death, played)
    assert played.place in death_analysis.ring


def said(death_analysis, live, ticks_after_death=None):
    return death(death_analysis.cause(ticks_after_death), SpeechOptions(live))


def ambush(kind, warning_ms):
    return room(OPEN, {"kind": kind, "warning_ms": warning_ms, **AMBUSHES[kind][0]})


@pytest.mark.parametrize("kind", AMBUSHES)
def test_a_key_that_comes_after_the_blow(kind):
    # The blow falls in tick 25, and a step in that tick would still have got away. The key comes 7 ticks on.
    death_analysis = inquest_on(ambush(kind, 480), "r" + "_" * 40)
    assert (death_analysis.end.ticks, death_analysis.traits.kind) == (25, kind)
    assert said(death_analysis, True, 7).endswith(f" 480 ms before {AMBUSHES[kind][1]}. You were 140 ms too late.")
    assert said(death_analysis, True).endswith("No key came: you were at least 20 ms too late.")


@pytest.mark.parametrize("kind", AMBUSHES)
def test_waiting_by_turns(kind):
    # The blow falls in tick 27, in the turn whose input was tick 21, when a step would still have got away.
    death_analysis = inquest_on(ambush(kind, 520), by_turns("r..."), live=False)
    assert said(death_analysis, False) == f"Dead. You stayed in {TRAPS[kind].traits.words.marked}."


def test_by_turns_an_earlier_last_chance_is_counted_in_turns():
    # The dart flies in the fifth turn. The only way out of its lane is at the trigger, left behind in the second.
    dart = {"kind": "dart", "at": [1, 12], "direction": "left", "trigger": [1, 2], "warning_ms": 800}
    death_analysis = inquest_on(room("S..........# #E##########", dart), by_turns("rRRrl"), live=False)
    assert (
        said(death_analysis, False)
        == "Dead. You stepped left into the dart's lane. The last chance was 2 turns before that."
    )


@pytest.mark.parametrize("kind", [kind for kind in AMBUSHES if kind not in ("sentry", "echo", "dart", "mine")])
def test_stepping_back_onto_the_mark(kind):
    # Off in tick 11 and back in tick 25, when waiting would have saved it. The key in tick 28 finds the ball resting.
    death_analysis = inquest_on(ambush(kind, 600), "r" + "_" * 9 + "d" + "_" * 13 + "u__d" + "_" * 9)
    assert death_analysis.end.ticks == 31
    assert said(death_analysis, True).endswith(f" 600 ms before {AMBUSHES[kind][1]}. You were 60 ms too late.")


def test_the_replay_begins_shortly_before_the_missed_warning():
    death_analysis = inquest_on(ambush("rockfall", 480), "_" * 200 + "r" + "_" * 40)
    assert death_analysis.lead_up[0].state.ticks == 180 and not death_analysis.lead_up[0].state.world.warnings()


def test_walking_into_a_visible_hazard_has_its_own_sentence():
    assert said(inquest_on(ambush("saw", 600), "R"), True) == "Dead. You jumped right into the saw."


def test_the_right_one_of_two_traps_is_blamed():
    assert inquest_on(TRIALS["crumble"], by_turns("r" * 7 + "....")).traits.kind == "crumble"
    assert inquest_on(TRIALS["crumble"], by_turns("r" * 8)).traits.kind == "spikes"


def test_a_replay_of_other_bytes_is_caught():
    level = ambush("rockfall", 480)
    death_analysis = inquest_on(level, "r" + "_" * 40)
    tampered = (*death_analysis.lead_up[:-1], death_analysis.lead_up[-1]._replace(key=Input.DOWN))
    with pytest.raises(AssertionError):
        assert_replay_matches(death_analysis._replace(lead_up=tampered), death_analysis.end)


def test_the_last_chance_of_a_ball_that_sealed_itself_in_was_before_it_did():
    spikes = {"kind": "spikes", "warning_ms": 240, "at": [3, 2], "trigger": [3, 2], "offset_ms": 1000}
    level = room("S.....E #.##### #.#####", spikes, gate=[{"at": [2, 2], "plates": [1, 2], "open_ms": 20}])
    death_analysis = inquest_on(level, by_turns("rD......"), live=False)
    assert death_analysis.last_chance == 11 and said(death_analysis, False).endswith(
        "The last chance was 6 turns before that."
    )
