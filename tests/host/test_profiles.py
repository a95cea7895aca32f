"""The places for guests' profiles, and a system that refuses a limit."""

import resource

import pytest

from tests.kit import tiltmaze
from tiltmaze_tui.host import limit_enforcer
from tiltmaze_tui.host.host_folder import HostFolder, fingerprint
from tiltmaze_tui.storage.text import InputError

ANN, BOB, CY, DI = (letter * 64 for letter in "abcd")


@pytest.fixture
def house(tmp_path):
    (tmp_path / "limits.toml").write_text("profiles = 3")
    return HostFolder(tmp_path)


def test_when_the_places_run_out_only_one_that_was_never_played_in_and_is_not_in_use_is_reused(house):
    house.let_in(ANN).close()
    (house.profiles / ANN / "runs.sqlite3").touch()
    with house.let_in(BOB):
        with house.let_in(CY), pytest.raises(InputError, match="its limit of 3 profiles"):
            house.let_in(DI)
        house.take_name(CY, "Cy")
        house.let_in(DI).close()
    assert house.every_profile() == [ANN, BOB, DI] and house.take_name(DI, "Cy") == "Cy"


def test_a_host_removes_a_guest_with_their_entries_but_not_while_they_play(house):
    (entry := house.guests / f"tables/2027-01-04/000000009_x_{ANN}").parent.mkdir(parents=True)
    entry.touch()
    with house.let_in(ANN):
        house.take_name(ANN, "Ann")
        refused = tiltmaze("host", house.folder, "--remove", "ann")
        assert refused.returncode == 2 and "is connected" in refused.stderr and entry.exists()
    assert fingerprint(ANN) in tiltmaze("host", house.folder, "--remove", "ann").stdout
    assert house.every_profile() == [] and not entry.exists()


def test_a_limit_that_the_system_refuses_stops_no_game_and_no_other_limit(house, monkeypatch):
    def as_on_macos(kind, _limits):
        if kind == resource.RLIMIT_DATA:
            raise ValueError("current limit exceeds maximum limit")
        set_limits.append(kind)

    set_limits = []
    monkeypatch.setattr(resource, "setrlimit", as_on_macos)
    monkeypatch.setattr(limit_enforcer.LimitEnforcer, "_keep_watch", lambda _: None)
    limit_enforcer.LimitEnforcer(house, ANN).watch()
    assert set_limits == [resource.RLIMIT_CPU, resource.RLIMIT_CORE]
