"""Two pieces that go beyond their own cell are each one class, defined here and nowhere in the source."""

from functools import reduce

import pytest

import tiltmaze_tui as tilt
from tests.kit import finish, obey, playlist_of, room, stored
from tests.tui.screen import game_app, keys, running, words
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.engine.pieces import PIECES
from tiltmaze_tui.engine.pieces.piece import Piece
from tiltmaze_tui.engine.world.device import Device
from tiltmaze_tui.engine.world.state import LOOSE, SHUT_GATE
from tiltmaze_tui.engine.world.things import Thing
from tiltmaze_tui.storage.levels import share_codes
from tiltmaze_tui.storage.runs.record_json import verified


class Socket(Piece):
    kind = "socket"
    behaviour = "opens the finish once a piece is in it"
    faces = ("SOCKET", "U")
    file_key = "sockets"

    def device(self, index, number, placed, grid):
        return SocketDevice(index, f"socket-{number}", grid, placed.at, ())


class SocketDevice(Device):
    def report(self, world):
        return Thing(self.id, "socket", self.places(self.at))

    def begin(self, world):
        self.lay(world, self.grid.cell(self.grid.finish), SHUT_GATE)

    def sense(self, world):
        if world.memos[self.index] is None and world.ground[self.at[0]] in LOOSE:
            world.memos[self.index] = "filled"
            finish = self.grid.cell(self.grid.finish)
            self.lay(world, finish, self.grid.flat[finish])


class Teleporter(Piece):
    kind = "teleporter"
    behaviour = "sends the ball to the other one"
    faces = ("PORT", "T")
    file_key = "teleporters"

    def far_ends(self, placements):
        places = [place for placed in placements for place in placed.at]
        return dict(zip(places, places[::-1], strict=True))


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    for piece in (Socket(), Teleporter()):
        monkeypatch.setitem(PIECES, piece.kind, piece)


def with_a_socket():
    return room("S.E#. .*...", sockets=[[2, 5]], jumps=0)


def with_teleporters(*traps):
    return room("S..#..E ...#...", *traps, teleporters=[[1, 3], [2, 5]])


def played(level, *commands):
    return reduce(tilt.step, commands, tilt.new_game(Pack("", (level,))))


def test_a_socket_is_listed_once_and_keeps_the_finish_shut_until_it_is_filled():
    assert [thing.id for thing in played(with_a_socket()).things] == ["socket-1", "marble-1"]
    assert played(with_a_socket(), "right", "right").column == 2
    assert played(with_a_socket(), *["right"] * 4).status == "completed"


def test_the_overview_the_hints_and_the_turn_are_true_of_a_socket(new_game):
    game = new_game(playlist_of(with_a_socket()), front="plain")
    assert "In the way: what the socket keeps shut." in obey(game, "overview")
    assert "the way goes by socket for a marble" in obey(game, "hint")
    assert "Get the marble to R2C5 and" in obey(game, "hint")
    assert "Socket opens the finish." in obey(game, *["right"] * 3)
    assert "The way there is open." in obey(game, "overview")


def test_a_teleporter_sends_the_ball_on_and_the_searches_know_it():
    assert (played(with_teleporters(), "right", "right").path[-1]) == (2, 5)
    assert len(tilt.solve(Pack("", (with_teleporters(),)))) == 3
    assert tilt.solve(Pack("", (room("S..#..E", teleporters=[[1, 2], [1, 3]]),))) is None


def test_a_teleporter_whose_far_end_is_taken_blocks_the_move():
    state = played(room("S.#.*# ###E##", teleporters=[[1, 2], [1, 5]], jumps=0), "right")
    assert (state.column, state.last_failure) == (1, "wall")


def test_a_teleporter_leaves_a_trap_room_live_and_is_in_the_proof_of_fairness(new_game):
    level = with_teleporters({"kind": "spikes", "at": [1, 6]})
    assert not level.is_puzzle and new_game(playlist_of(level)).session.live
    assert tilt.check(Pack("", (level,))) == []


@pytest.mark.parametrize("make", [with_a_socket, with_teleporters])
async def test_each_is_checked_shared_drawn_cleared_and_verified(new_game, make):
    pack = Pack("Test", (make(),))
    assert tilt.check(pack) == [] and share_codes.decode(share_codes.encode(pack, make())).levels == pack.levels
    game = new_game(playlist_of(make()), chosen_pace="turns")
    async with running(app := game_app(game), motion=True) as pilot:
        await keys(pilot, "right", "right", "undo", "r")
        assert make().pieces[-1].kind in words(app)
    assert "3 stars" in finish(game) and all(map(verified, stored(game)))
