"""The way through the puzzles: what opens a world, the map, the extras, the ending, and rooms that have moved."""

import pytest

from tests.kit import OTHER_OLD_PUZZLES, PUZZLES, ROOT, choose, finish, labels, obey, stored, tiltmaze
from tests.tui.screen import click, game_app, running, words
from tiltmaze_tui import load_pack
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.game.levels.playlists import Playlist, open_playlist
from tiltmaze_tui.records.places import PackLevel
from tiltmaze_tui.storage.levels.pack_toml import pack_toml
from tiltmaze_tui.storage.levels.packs import parse_pack, recorded_routes


def clear(game, *numbers):
    for number in numbers:
        game.open(open_playlist("puzzles", number))
        said = obey(game, *(key.word for key in recorded_routes()[PUZZLES[number - 1].version]))
    return said


def open_rooms(game):
    (rooms,) = game.progress.rooms([open_playlist("puzzles")], game.context.settings["open_all"])
    return [room.playlist.number for room in rooms if room.is_open]


def test_five_rooms_open_the_next_world_and_a_room_that_was_played_is_open(new_game):
    clear(game := new_game("puzzles"), 1, 2, 3, 8)
    assert open_rooms(game) == [*range(1, 11)] and labels(game)[0] == f"Next: {PUZZLES[3].name}"
    clear(game, 9)
    assert (
        open_rooms(game) == [*range(1, 21)]
        and "The next world, The Spirit Level, is open." in game.pages.top.blocks[-1]
    )
    game.open(open_playlist("puzzles", 45))
    obey(game, "down")
    assert open_rooms(game) == [*range(1, 21), 45]
    game.context.settings.set("open_all", True)
    assert open_rooms(game) == [*range(1, 81)]
    assert all(room.is_open for room in game.progress.rooms([open_playlist("traps")])[0])


@pytest.mark.parametrize("front", ["screen", "plain"])
def test_a_shut_room_says_what_opens_it(new_game, front):
    obey(game := new_game("puzzles", front=front), "puzzles")
    choose(game, "The Spirit Level", "Contrary")
    assert game.pages.top.blocks[0].startswith("Clear 5 more rooms in The Nursery") and game.card().number == 1


@pytest.mark.parametrize(
    ("front", "cleared", "then"), [("plain", [], 1), ("plain", [1, 2, 3, 4], 11), ("pipe", [], 11)]
)
def test_the_main_way_passes_over_the_extras_and_only_a_player_finds_a_world_shut(new_game, front, cleared, then):
    clear(game := new_game("puzzles", front=front), *cleared, 8)
    assert game.card().number == then


def test_the_next_room_passes_over_a_hard_one_that_was_left_for_a_later_world(new_game):
    clear(game := new_game("puzzles"), 1, 2, 3, 5, 6)
    assert game.progress.next_room(open_playlist("puzzles")).number == 4
    clear(game, 11)
    assert game.progress.next_room(open_playlist("puzzles")).number == 12


@pytest.mark.parametrize("front", ["screen", "plain"])
def test_the_last_room_ends_in_totals_and_leads_to_the_extras_and_an_extra_leads_to_the_map(new_game, front):
    clear(game := new_game("puzzles", front=front), 78)
    if front == "screen":
        choose(game, "The end")
    assert "1 of 80 rooms, 3 of 240 stars." in game.pages.top.blocks
    assert labels(game)[:2] == ["The extras: 16 to clear", "Today's daily"]
    choose(game, "The extras")
    assert game.pages.top.title.startswith("The Nursery")
    clear(game, 9)
    assert game.card().number == 9 and (labels(game)[0] if front == "screen" else "The map") == "The map"
    assert front == "screen" or game.pages.top.title == "The Nursery"


def test_the_ending_says_when_the_whole_main_way_is_cleared(new_game):
    clear(game := new_game("puzzles"), *(number for number, level in enumerate(PUZZLES, 1) if not level.extra))
    choose(game, "The end")
    assert "The whole main way is cleared. 64 of 80 rooms, 192 of 240 stars." in game.pages.top.blocks


@pytest.mark.parametrize("size", [(80, 24), (40, 20)])
async def test_the_map_shows_one_world_and_its_tabs_turn_to_another_by_keys_and_by_mouse(new_game, size):
    clear(game := new_game("puzzles"), 1)
    game.open(open_playlist("puzzles", 2))
    obey(game, "down", "puzzles")
    async with running(app := game_app(game), size) as pilot:
        assert all(text in words(app) for text in ("The Nursery: 3 of 30 stars", "1 ***", "begun", "[1]", "(2)"))
        await pilot.press("up", "right", "enter")
        assert "shut" in words(app) and "The Nursery" not in words(app) and game.pages.depth == 1
        await click(pilot, " 1 ")
        await click(pilot, "3 ···")
        assert game.card().number == 3 and game.pages.top is None


def test_stars_and_a_position_follow_a_room_from_the_former_second_pack(new_game):
    old_pack = Pack("More puzzles", OTHER_OLD_PUZZLES, "count")
    finish(game := new_game(Playlist(PackLevel("puzzles-2", 13), old_pack)))
    game.open(Playlist(PackLevel("puzzles-2", 1), old_pack))
    obey(game, "right", "right")
    game.close()
    later = new_game(None)
    assert (later.card().name, later.card().number, later.view().moves) == ("Contrary", 11, 2)
    assert later.view().material == "glass" and later.progress.totals_in(PUZZLES[20]).stars(5) == 3
    assert 21 in open_rooms(later) and len(stored(later)) == 2


def test_a_level_is_found_by_its_name():
    assert tiltmaze("play", "puzzles", "--level", "last orders").stdout.startswith("Room 77 of 80")
    assert "did you mean curling?" in tiltmaze("share", "puzzles", "--level", "Curlin").stderr
    assert "did you mean puzzles?" in tiltmaze("play", "puzzles-2").stderr


def test_the_golden_pack_of_format_4():
    pack = load_pack(ROOT / "tests/golden/pack-4.toml")
    assert [(level.extra, level.material) for level in pack.levels] == [(False, "ice"), (True, "wood")]
    assert parse_pack(pack_toml(pack), "") == pack and pack_toml(pack).startswith("format = 4\n")
