import base64
import textwrap
import zlib
from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest

from tests.kit import OLD_PUZZLES, OTHER_OLD_PUZZLES, TRIALS, room
from tiltmaze_tui import PackError, load_pack, solve
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.storage.levels.share_codes import decode, encode

PACK = Pack("Caf\xe9 [b]", (TRIALS["sentry"],), "count")
CODE = encode(PACK, PACK.levels[0])


def test_every_shipped_level_comes_back_from_its_code():
    for pack in map(load_pack, ("classic", "traps", "trials")):
        for level in pack.levels:
            assert load_pack(encode(pack, level)) == Pack(pack.title, (level,), pack.failures)


@pytest.mark.parametrize("pasted", [CODE.upper(), f" `{CODE}` \n", textwrap.fill(CODE, 60), f"{CODE}."], ids=range(4))
def test_what_a_chat_does_to_a_code_does_not_matter(pasted):
    assert load_pack(pasted) == PACK


def test_a_room_without_a_trap_stays_a_room():
    assert solve(load_pack(encode(PACK, room("SOE")))) == ["jump right"]


def test_every_cut_and_every_mistyped_letter_is_refused_with_the_cause():
    for index in range(CODE.rindex("-") + 1, len(CODE)):
        with pytest.raises(PackError, match="cut short"):
            load_pack(CODE[:index])
        with pytest.raises(PackError, match="mistyped"):
            load_pack(CODE[:index] + ("b" if CODE[index] == "a" else "a") + CODE[index + 1 :])
    with pytest.raises(PackError, match="format 6"):
        load_pack(CODE.replace("tilt1", "tilt6"))


@pytest.mark.parametrize(
    ("inside", "complaint"), [(b" " * 2**25, "size limit"), (b"[" * 10**5, "holds no level")], ids=["large", "deep"]
)
def test_no_code_unpacks_past_the_limits(inside, complaint):
    packed = zlib.compress(inside, wbits=-15)
    body = base64.b32encode(zlib.crc32(packed).to_bytes(4) + packed).decode().rstrip("=")
    with pytest.raises(PackError, match=complaint):
        decode(f"tilt1-{len(body)}-{body}")


def test_no_changed_character_gives_another_room_in_any_version():
    rooms = [
        PACK.levels[0],
        *OLD_PUZZLES[:12],
        *OTHER_OLD_PUZZLES[:4],
        replace(OTHER_OLD_PUZZLES[0], intro="", idea="", world=""),
    ]
    codes = [encode(Pack("Mine", (level,)), level) for level in rooms]
    assert {code[4] for code in codes} == set("1234")
    for code in codes:
        head = code.rindex("-") + 1
        for index, letter in [*product(range(head), "0123456789-a"), *product(range(head, len(code), 7), "a7")]:
            with suppress(PackError):
                assert decode(code[:index] + letter + code[index + 1 :]) == decode(code)
