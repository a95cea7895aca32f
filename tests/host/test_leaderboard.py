"""The table over a change of day, which a real host's clock cannot show."""

from datetime import date, timedelta

import pytest

from tests.kit import choose, finish, obey, room, set_clock
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.game.input.commands import OpenDaily, ShowLeaderboard
from tiltmaze_tui.game.levels import daily
from tiltmaze_tui.game.levels.playlists import Playlist
from tiltmaze_tui.host import leaderboard
from tiltmaze_tui.host.guest_session import GuestSession
from tiltmaze_tui.host.host_folder import HostFolder
from tiltmaze_tui.host.limit_enforcer import LimitEnforcer
from tiltmaze_tui.records.places import Daily

DAY = date(2027, 3, 2)


def test_routes_are_watched_only_once_the_day_is_over_and_then_it_takes_no_entry(new_game, tmp_path, clock):
    def guest(profile):
        host_folder = HostFolder(tmp_path / "house")
        game, guest = (
            new_game(front="plain"),
            GuestSession(host_folder, profile, LimitEnforcer(host_folder, profile), clock),
        )
        game.context.host, game.context.store = guest, guest.store
        game.obey(OpenDaily(DAY))
        finish(game)
        game.obey(ShowLeaderboard(DAY))
        guest.store.close()
        return game, [choice.label for choice in game.pages.top.choices]

    set_clock(clock, DAY)
    assert not any("Watch" in label for label in guest("aa" * 32)[1])
    set_clock(clock, DAY + timedelta(1))
    late, labels = guest("bb" * 32)
    assert [row[0] for row in late.pages.top.blocks[0].rows] == ["1. guest-aaaa"]
    late.choose(labels.index("Watch guest-aaaa"))
    assert late.playback.view().loose and obey(late, "right").startswith("Step 1 of")
    obey(late, "commands")
    choose(late, "Menus and records")
    assert ShowLeaderboard() in [choice.command for choice in late.pages.top.choices]


def test_without_a_host_there_is_no_table(new_game):
    assert obey(new_game(), "table") == "Only a host has a table of the day's best."


@pytest.mark.parametrize(("before_the_retry", "entries"), [("status", 1), ("hint", 0)])
def test_a_retry_after_a_hint_does_not_enter_the_table(new_game, tmp_path, clock, before_the_retry, entries):
    set_clock(clock, DAY)
    game, folder = new_game(front="plain"), HostFolder(tmp_path / "host")
    game.obey(OpenDaily())
    obey(game, before_the_retry, "restart", every_ms=1)
    finish(game)
    leaderboard.enter(folder, "aa" * 32, game.context.store, clock.today())
    assert len(leaderboard.entries(folder, clock.today(), "")) == entries


def test_a_run_on_another_level_is_not_ranked_whatever_day_it_claims(new_game, tmp_path, clock):
    set_clock(clock, DAY)
    game = new_game(Playlist(Daily(DAY), Pack("Daily", (room("SE", jumps=0),))), front="plain")
    obey(game, "right")
    leaderboard.enter(folder := HostFolder(tmp_path / "host"), "aa" * 32, game.context.store, DAY)
    assert daily.is_finished(game.context.store, DAY) and leaderboard.entries(folder, DAY, "") == []
