"""Generator 3, and the short share codes of generated puzzles."""

import base64
import json
import zlib
from dataclasses import replace
from datetime import timedelta

import pytest

import tiltmaze_tui as tilt
from tests.kit import MORE_PUZZLES, PUZZLES, ROOT, obey, tiltmaze
from tests.simulated_players import shuffler_clears
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.generators.series import pack_at
from tiltmaze_tui.generators.v3.series import FIRST_DAILY, par_of
from tiltmaze_tui.storage.levels.packs import parse_pack
from tiltmaze_tui.storage.levels.share_codes import decode, encode

GOLDEN = json.loads((ROOT / "tests/golden/generator-3.json").read_text())


def is_shared_in_79_characters(pack):
    code = encode(pack, pack.levels[0])
    return len(code) <= 79 and decode(code) == pack


def test_it_is_chosen_by_an_option_and_prints_its_pieces_in_the_map():
    printed = tiltmaze("generate", "--puzzle", "--generator", 3, "--seed", 3, "--difficulty", "easy").stdout
    pack = parse_pack(printed, "")
    assert printed.startswith("# Generator 3: tiltmaze generate --puzzle --generator 3 --seed 3 --difficulty easy\n")
    assert "$" in printed and "pucks" not in printed and pack.levels[0].version == GOLDEN["easy"][3]
    assert tilt.check(pack) == [] and pack == tilt.generate(3, kind="puzzle", difficulty="easy", generator=3)
    assert is_shared_in_79_characters(pack)
    with pytest.raises(tilt.PackError, match="must be 2 or 3 for a puzzle"):
        tilt.generate(3, generator=3)


@pytest.mark.slow
def test_endless_puzzles_from_the_menu_use_it(new_game, monkeypatch):
    monkeypatch.setattr("os.urandom", lambda size: (2).to_bytes(size))
    obey(game := new_game(), "endless puzzles")
    assert game.session.playlist.level.version == GOLDEN["series"]["endless-puzzles-3/2/1"]


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_seeds_give_the_rooms_that_they_always_gave(difficulty):
    packs = [tilt.generate(seed, kind="puzzle", difficulty=difficulty, generator=3) for seed in range(7)]
    assert [pack.levels[0].version for pack in packs] == GOLDEN[difficulty]
    for pack in packs:
        assert tilt.check(pack) == [] and len(tilt.solve(pack)) == par_of(pack.levels[0])
        assert is_shared_in_79_characters(pack)
    if difficulty == "hard":
        assert sum(shuffler_clears(pack.levels[0], seed) for pack in packs for seed in range(5)) <= 35 // 4


@pytest.mark.parametrize(
    "week", [pytest.param(0, marks=pytest.mark.slow), pytest.param(1, marks=pytest.mark.more_seeds)]
)
def test_a_week_of_dailies_has_four_tricks_or_more_and_grows_harder(week):
    sources = [f"daily/{FIRST_DAILY + timedelta(7 * week + day)}/3" for day in range(7)]
    packs = list(map(pack_at, sources))
    levels = [pack.levels[0] for pack in packs]
    assert [level.version for level in levels] == [GOLDEN["series"][source] for source in sources]
    assert len({level.uses for level in levels} - {()}) >= 4 and all(map(is_shared_in_79_characters, packs))
    assert sum(map(par_of, levels[:2])) < sum(map(par_of, levels[5:]))


@pytest.mark.slow
def test_the_puzzles_of_generator_2_fit_in_79_characters_too():
    packs = [tilt.generate(2**24 - seed, kind="puzzle", difficulty="hard") for seed in range(6)]
    assert all(map(is_shared_in_79_characters, packs)) and any(pack.levels[0].traps for pack in packs)


def test_every_puzzle_comes_back_whole_from_its_code_with_its_words_and_without():
    for level in (*PUZZLES, *MORE_PUZZLES):
        for shared in (level, replace(level, intro="", idea="", world="")):
            assert decode(encode(pack := Pack("Mine", (shared,)), shared)) == pack


def test_any_bytes_in_a_short_code_give_a_level_or_a_refusal():
    stream, refused = SeededRandom("bytes"), 0
    for _ in range(300):
        data = bytes(stream.below(256) for _ in range(stream.below(60)))
        body = base64.b32encode(zlib.crc32(data).to_bytes(4) + data).decode().rstrip("=")
        try:
            tilt.new_game(decode(f"tilt4-{len(body)}-{body}"))
        except tilt.PackError:
            refused += 1
    assert 0 < refused < 300


@pytest.mark.parametrize("message", ["Try this: {}. It took me ages!", "||{}||", "**{}** " + "so good " * 40, "{}"])
def test_a_code_is_found_inside_a_message_on_the_command_line(message):
    code = encode(Pack("Mine", MORE_PUZZLES[:1]), MORE_PUZZLES[0])
    for written in (code, code.replace("-", "\\-")):
        assert tilt.load_pack(message.format(written)).levels == MORE_PUZZLES[:1]
