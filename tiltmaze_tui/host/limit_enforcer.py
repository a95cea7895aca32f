"""Holding one guest to the limits."""

import errno
import os
import resource
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from ..english import counted
from ..storage.runs.run_store import RunStore
from ..storage.text import InputError
from .host_folder import HostFolder, bytes_under, locked

_BARRED = "this key is barred from this host"
_LOOK_S = 1.0
_DISK_LOOK_S = 10.0  # between sums of all the profiles
_GRACE_S = 5  # to save and leave, after which a game is killed
_ADDRESSES_OVER_MEMORY_MB = 700  # threads and libraries reserve far more than they use


class LimitEnforcer:
    def __init__(self, host_folder: HostFolder, profile: str) -> None:
        self._host_folder, self._profile, self._limits = host_folder, profile, host_folder.limits
        self.home = host_folder.profiles / profile
        self.store = RunStore(self.home)
        self.why_ended = ""
        self._seats_free_by = 0.0  # a game that is taken over lets go of its run before its seats
        self._seats: list[IO[bytes]] = []
        self._heard_at = time.monotonic()
        self._disk: tuple[float, int] | None = None  # when it was last summed, and the sum

    def admit(self, to_export: bool = False, takes_over: bool = False) -> None:
        """Raises InputError with the reason. A link that has gone silent looks alive, so a newer one `takes_over`."""
        host_folder, limits = self._host_folder, self._limits
        if host_folder.is_barred(self._profile):
            raise InputError(_BARRED)
        if takes_over and self.store.unfinished.end_the_game_that_holds_one(_LOOK_S + _GRACE_S + 1):
            self._seats_free_by = time.monotonic() + _GRACE_S + 1
        self._sit(
            host_folder.guests / "seats", limits.games, f"this host is full, with {counted(limits.games, 'game')}"
        )
        self._seats.append(host_folder.let_in(self._profile))
        own = limits.games_for_a_key
        if to_export:
            self._sit(self.home / "exports", own, f"your key has {counted(own, 'export')} running, which is the limit")
        else:
            self._sit(self.home / "seats", own, f"your key has {counted(own, 'game')} open, which is the limit")

    def _sit(self, folder: Path, seats: int, refusal: str) -> None:
        while True:
            for number in range(seats):
                with suppress(BlockingIOError):
                    return self._seats.append(locked(folder / str(number), wait=False))
            if time.monotonic() >= self._seats_free_by:
                raise InputError(f"{refusal}; try again later")
            time.sleep(_LOOK_S / 10)

    def watch(self) -> None:
        """A thread ends the game with a reason. The kernel's limits stand behind it, for a game that does not stop."""
        limits = self._limits
        data = (limits.memory_mb + _ADDRESSES_OVER_MEMORY_MB) * 2**20
        for kind, most in (
            (resource.RLIMIT_CPU, limits.processor_seconds + _GRACE_S),
            (resource.RLIMIT_DATA, data),
            (resource.RLIMIT_CORE, 0),
        ):
            hard = resource.getrlimit(kind)[1]
            with suppress(ValueError, OSError):  # macOS refuses the one on data, and the thread still holds it
                resource.setrlimit(kind, (most if hard == resource.RLIM_INFINITY else min(most, hard),) * 2)
        threading.Thread(target=self._keep_watch, name="limits", daemon=True).start()

    def note_input(self) -> None:
        self._heard_at = time.monotonic()

    def _keep_watch(self) -> None:
        while not self.why_ended:
            time.sleep(_LOOK_S)
            self.why_ended = self._limit_met()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_GRACE_S)
        os.kill(os.getpid(), signal.SIGKILL)

    def _limit_met(self) -> str:
        limits, used = self._limits, resource.getrusage(resource.RUSAGE_SELF)
        if self._host_folder.is_barred(self._profile):
            return _BARRED
        if self.store.is_asked_to_leave:
            return "you have connected again, and the game goes on there"
        if time.monotonic() - self._heard_at > limits.idle_seconds:
            return f"no key came for {counted(limits.idle_seconds, 'second')}, which is this host's limit"
        if used.ru_utime + used.ru_stime > limits.processor_seconds:
            return f"this game has had its limit of {counted(limits.processor_seconds, 'second')} of the processor"
        if used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) > limits.memory_mb * 2**20:
            return f"this game has gone over its limit of {limits.memory_mb} MB of memory"
        return ""

    def require_room(self) -> None:
        """Before each save."""
        limits = self._limits
        if bytes_under(self.home) > limits.profile_kb * 1000:
            raise OSError(errno.EDQUOT, f"your profile has reached its limit of {limits.profile_kb} KB")
        if self._disk is None or time.monotonic() - self._disk[0] > _DISK_LOOK_S:
            self._disk = time.monotonic(), bytes_under(self._host_folder.guests)
        if self._disk[1] > limits.disk_mb * 10**6:
            raise OSError(errno.EDQUOT, f"this host has reached its limit of {limits.disk_mb} MB for all guests")
