"""The puzzle generator, and the short share codes of its puzzles."""

import base64
import zlib
from dataclasses import replace

import pytest

import tiltmaze_tui as tilt
from tests.kit import OTHER_OLD_PUZZLES, PUZZLES, tiltmaze
from tests.simulated_players import shuffler_clears
from tiltmaze_tui.analysis.redundant_parts import redundant_parts
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.storage.levels.packs import parse_pack
from tiltmaze_tui.storage.levels.share_codes import decode, encode


def is_shared_in_79_characters(pack):
    code = encode(pack, pack.levels[0])
    return len(code) <= 79 and decode(code) == pack


def test_a_seed_gives_the_same_puzzle_in_another_process_with_its_pieces_in_the_map():
    printed = tiltmaze("generate", "--puzzle", "--seed", 3, "--difficulty", "easy", PYTHONHASHSEED="5").stdout
    assert "tiltmaze generate --puzzle --seed 3 --difficulty easy\n" in printed.splitlines(keepends=True)[0]
    assert parse_pack(printed, "") == tilt.generate(3, kind="puzzle", difficulty="easy")
    assert not {"marbles", "bubbles", "pucks"} & set(printed.split())


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_every_puzzle_has_its_trick_no_needless_part_and_a_short_code(difficulty):
    packs = [tilt.generate(seed, kind="puzzle", difficulty=difficulty) for seed in range(7)]
    for pack in packs:
        assert pack.levels[0].uses and tilt.check(pack) == [] and is_shared_in_79_characters(pack)
        assert list(redundant_parts(pack.levels[0], len(tilt.solve(pack)))) == []
    if difficulty == "hard":
        assert sum(shuffler_clears(pack.levels[0], seed) for pack in packs for seed in range(5)) <= 35 // 4


def test_every_puzzle_comes_back_whole_from_its_code_with_its_words_and_without():
    for level in (replace(level, extra=False, material="wood") for level in PUZZLES):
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
    code = encode(Pack("Mine", OTHER_OLD_PUZZLES[:1]), OTHER_OLD_PUZZLES[0])
    for written in (code, code.replace("-", "\\-")):
        assert tilt.load_pack(message.format(written)).levels == OTHER_OLD_PUZZLES[:1]
