"""In every shipped room, what is said agrees with what happens, is short, and cannot be misheard."""

import re
from functools import reduce
from statistics import median

import pytest

from tests.kit import SHIPPED_ROOMS, by_turns, obey, playlist_of, room
from tiltmaze_tui.engine.inputs import BY_WORD, MOVES, STEPS, Input
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.rooms.simulation import start, tick, turn
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.engine.world.timing import BEAT_MS, beats
from tiltmaze_tui.english import capital
from tiltmaze_tui.storage.levels.packs import recorded_routes
from tiltmaze_tui.view.events import EventKind
from tiltmaze_tui.view.snapshot import view_of
from tiltmaze_tui.view.speech import cells
from tiltmaze_tui.view.speech.changes import matters
from tiltmaze_tui.view.speech.things import guide
from tiltmaze_tui.view.speech.words import SpeechOptions
from tiltmaze_tui.view.stops import stops_in

MISHEARD = re.compile(r"right now|\d (left|right|up|down)\b|\d ms\b")
STRANDED = re.compile(r"Stranded: .*? to restart\.")  # said once, and never cut
WAY = r"(?:here|(?:jump |far )?(?:up|down|left|right))"
WAYS = rf"{WAY}(?:, {WAY})*"
# What a turn must name. The rest only goes on as before, and is one key away.
NAMED = (
    EventKind.PRESSED,
    EventKind.OPENED,
    EventKind.SHUT,
    EventKind.CLOSING,
    EventKind.HOLE_OPENED,
    EventKind.HOLE_FILLED,
)
NAMED += (EventKind.RUBBLE_LEFT, EventKind.RUBBLE_CLEARED)


def played(state, key):
    for byte in by_turns(key):
        state = tick(state, Input(byte))[0]
    return state


def keys_in(ways):
    return {Input.WAIT if way == "here" else BY_WORD[way.replace("far", "jump")] for way in ways.split(", ")}


def check_turn(said, state, view, events):
    after = {key: played(state, key) for key in (*MOVES, STEPS, Input.WAIT)}
    possible = {key for key in MOVES if after[key].place != state.place}
    threatened = set()
    for kind, turns, ways in re.findall(
        rf"([a-z]+)(?: \d)? (?:deadly|in (\d+) turns?), ({WAYS})[.;]", said.partition("Danger:")[2]
    ):
        threatened |= keys_in(ways)
        for key in keys_in(ways):
            place = after[key].place
            if turns:
                mark = view.mark_at(place)
                assert (view.kind_of(mark), int(turns)) == (kind, -(-mark.fires_in_ms // 200))
            else:
                assert (after[key].status, view.hazards[place].thing.kind) == ("dead", kind)

    def is_clear(key):
        """Unmarked, or behind a piece, so that a ball that then only waits outlives the mark."""
        place, mark = after[key].place, view.mark_at(after[key].place)
        if place == view.finish or not (mark or place in view.hazards):
            return True
        waited = reduce(played, "." * beats(mark.fires_in_ms if mark else 0), after[key])
        return bool(state.loose) and waited.status == "playing" and place not in view.hazards

    clear = set(filter(is_clear, possible))
    for word, ways in re.findall(rf"(Open|Safe:) ({WAYS})\.", said):
        assert keys_in(ways) == clear if word == "Safe:" else keys_in(ways) <= clear == possible
    assert all(after[key].status != "dead" for key in clear)
    unsafe = possible - clear | (set() if is_clear(Input.WAIT) else {Input.WAIT})
    assert threatened == unsafe or (len(said.split()) > 20 and all(key.isupper() for key in unsafe - threatened))
    assert not (unsafe and clear) or "Safe:" in said
    for row, column in re.findall(r"(?:^|\. )R(\d+)C(\d+)\.", said):
        assert (int(row), int(column)) == view.ball


def check_things(listing, view):
    for line in (line for line in listing.splitlines() if not line.startswith("Hole")):
        assert len(line.split()) <= 16, line
        name, *rest = line.partition(".")[0].lower().split(", ")
        heard = re.search(r"R(\d+)C(\d+)\.", line)
        place = heard and (int(heard[1]), int(heard[2]))
        there = {
            cells.title(view, thing).lower()
            for thing in view.things
            if place in thing.cells or not (thing.cells or rest)
        }
        assert name in there or (name, place) == ("finish", view.finish), line
    assert all(capital(cells.title(view, thing)) in listing for thing in view.things if thing.state != "spent")


@pytest.mark.parametrize("level", SHIPPED_ROOMS, ids=lambda level: level.name)
@pytest.mark.slow
def test_each_sentence_agrees_with_the_view_and_no_event_is_lost(new_game, level):
    stream, route = SeededRandom(level.name), recorded_routes()[level.version]
    for followed in (len(route) - 1, len(route) // 2, 0):
        game = new_game(playlist_of(level), front="plain")
        for number in range(max(followed, min(followed + 10, len(route)))):
            safe = [key for key, place in game.view().landings().items() if game.view().is_safe(place)]
            before, key = game.view(), route[number] if number < followed else stream.pick([*safe, *safe, Input.WAIT])
            said = obey(game, key.word)
            state, view, events = game.session.state, game.view(), game.events
            if state.status != "playing":
                assert said.startswith(("Dead. You ", "Cleared")) and not MISHEARD.search(said)
                break
            check_turn(said, state, view, events)
            most_words = 30 + 6 * len(state.loose)  # a piece's place is never left out
            in_full, listing, overview = (obey(game, command) for command in ("replay", "things", "overview"))
            sentences = max(1, len(events)) + len(
                stops_in(before, view, key) if key in STEPS and level.is_puzzle else ()
            )
            assert in_full.splitlines()[0].count(".") == sentences and len(STRANDED.sub("", said).split()) <= most_words
            assert all(len(notice.split()) <= 36 for notice in STRANDED.findall(said))
            for event in events:
                name = cells.name(event.thing._replace(state=None)).lower() if event.thing else ""
                assert name in in_full.lower()
                must = event.kind in NAMED or (
                    event.kind is EventKind.WARNED and event.first and view.mark_at(event.cells[0])
                )
                is_idle = event.thing and event.thing.kind == "plate" and not matters(view, event.thing)
                assert not must or is_idle or name in said.lower() or len(said.split()) > 22, (said, event.kind, name)
            check_things(listing, view)
            assert len(overview.split()) <= 60
            assert not MISHEARD.search(" ".join([said, in_full, listing, overview, obey(game, "look")]))
            for place in {*view.hazards, *(place for warning in view.warnings for place in warning.cells)}:
                assert not re.search("floor|open|start", cells.role(view, place, SpeechOptions()))


@pytest.mark.slow
def test_a_turn_among_traps_takes_a_median_of_twelve_words_or_less(new_game):
    counts = []
    for level in (level for level in SHIPPED_ROOMS if not level.is_puzzle):
        game = new_game(playlist_of(level), front="plain")
        counts += [len(obey(game, key.word).split()) for key in recorded_routes()[level.version][:-1]]
    assert median(counts) <= 12 and max(counts) <= 30


@pytest.mark.parametrize("offset_ms", range(0, 200, 40))
@pytest.mark.parametrize("strike_ms", [200, 340, 400, 1000])
def test_the_turns_for_which_a_strike_is_said_to_last_are_exact(new_game, strike_ms, offset_ms):
    level = room("S.E", {"kind": "spikes", "at": [1, 2], "strike_ms": strike_ms, "offset_ms": offset_ms})
    game = new_game(playlist_of(level), front="plain")
    while "deadly" not in obey(game, "wait"):
        pass
    turns = int(re.search(r"deadly for (\d+) turn", obey(game, "look"))[1])
    game.obey("traps")
    assert re.search(r"keep off for ([\d or]+) turn", " ".join(game.pages.top.blocks))[1] == str(turns)
    obey(game, *["wait"] * (turns - 1), "right")
    assert game.view().status == "dead"
    obey(game, "undo", "wait", "right")
    assert game.view().status == "playing"


@pytest.mark.parametrize("period_ms", [1200, 1240, 1300])
@pytest.mark.parametrize("warning_ms", [440, 540, 600])
@pytest.mark.parametrize(
    "trap",
    [
        {"kind": "spikes", "at": [1, 9], "offset_ms": 120, "period_ms": 0},
        {"kind": "flood", "at": [1, 19], "trigger": [1, 2], "period_ms": 0},
        {"kind": "saw", "at": [1, 12], "direction": "right", "period_ms": 0},
        {"kind": "boulder", "at": [1, 19], "direction": "left", "trigger": [1, 2], "period_ms": 0},
        {"kind": "sentry", "at": [2, 3], "period_ms": 0},
        {"kind": "echo", "trigger": [1, 2], "delay_ms": 940},
        {"kind": "dart", "at": [2, 3], "direction": "up", "trigger": [1, 2]},
        {"kind": "rockfall", "at": [1, 9], "trigger": [1, 2]},
    ],
    ids=lambda trap: trap["kind"],
)
def test_the_turns_that_a_trap_is_said_to_warn_are_just_those_that_its_marks_begin_with(trap, warning_ms, period_ms):
    trap = trap | {"warning_ms": warning_ms} | ({"period_ms": period_ms} if "period_ms" in trap else {})
    state, counts = start(Room.of(room("S" + "." * 18 + "E " + "#" * 20, trap))), set()
    said = re.search(r"warns ([\d or]+) turn", guide(view_of(state), SpeechOptions())[0])[1]
    for key in (Input.RIGHT, Input.LEFT, *[Input.WAIT] * 70):
        for byte in turn(key):
            state = tick(state, byte)[0]._replace(status="playing", death=None)  # so that the trap goes on
        counts |= {beats(mark.fires_in_ms) for mark in view_of(state).warnings if mark.age_ms < BEAT_MS}
    assert counts == set(map(int, said.split(" or ")))
