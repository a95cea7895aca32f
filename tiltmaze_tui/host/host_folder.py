"""A host's folder: its guests' profiles, their names, and the keys that are barred."""

import base64
import fcntl
import hashlib
import os
import re
import shutil
import unicodedata
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import IO

from ..english import counted
from ..storage.folders import make_private
from ..storage.text import InputError, printable, write_atomically
from .limits import Limits, limits_in_force

LONGEST_NAME = 16
_UNNAMED = "guest-"
_PRESENCE = "present"  # the file that each of a guest's connections locks


def profile_of(public_key: str) -> str:
    """From the key in base 64. It is the key's SHA-256 fingerprint, in hex."""
    return hashlib.sha256(base64.b64decode(public_key)).hexdigest()


def fingerprint(profile: str) -> str:
    """As `ssh-keygen -l` and sshd's log write it."""
    return "SHA256:" + base64.b64encode(bytes.fromhex(profile)).decode().rstrip("=")


def bytes_under(folder: Path) -> int:
    total = 0
    for place, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += os.stat(f"{place}/{name}").st_size
    return total


def locked(path: Path, wait: bool = True, shared: bool = False) -> IO[bytes]:
    """Held until it is closed, or its process ends. Without `wait`, raises BlockingIOError if another has it."""
    make_private(path.parent)
    file = path.open("ab")
    try:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (0 if wait else fcntl.LOCK_NB))
    except BlockingIOError:
        file.close()
        raise
    return file


class HostFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder = folder.absolute()
        self.packs, self.guests, self.barred = folder / "packs", folder / "guests", folder / "barred"
        self.profiles, self._names = self.guests / "profiles", self.guests / "names"

    @cached_property
    def limits(self) -> Limits:
        return limits_in_force(self.folder)

    def every_profile(self) -> list[str]:
        return sorted(os.listdir(self.profiles)) if self.profiles.exists() else []

    def let_in(self, profile: str) -> IO[bytes]:
        """Gives a lock that keeps the profile from being removed. Raises InputError if there is no place for it."""
        with locked(self.guests / "door"):
            is_new, most = not (self.profiles / profile).exists(), self.limits.profiles
            if is_new and len(self.every_profile()) >= most and not self._free_a_place():
                raise InputError(f"this host takes no new guests: it has its limit of {counted(most, 'profile')}")
            return locked(self.profiles / profile / _PRESENCE, shared=True)

    def _free_a_place(self) -> bool:
        """Remove the oldest profile in which nothing was ever played."""
        unused = [self.profiles / profile for profile in self.every_profile()]
        unused = [home for home in unused if not any(home.glob("runs*")) and not any(home.glob("unsaved/*"))]
        return any(self._remove(home.name) for home in sorted(unused, key=lambda home: home.stat().st_mtime_ns))

    def remove_guest(self, who: str) -> str:
        """With their runs, their name and their entries on the tables. Gives their key."""
        with locked(self.guests / "door"):
            if (profile := self.find(who)) not in self.every_profile():
                raise InputError("no guest has that key; --guests lists the keys")
            if not self._remove(profile):
                raise InputError("that guest is connected; try again later, or end their games with --bar first")
        return fingerprint(profile)

    def _remove(self, profile: str) -> bool:
        """False if its guest is connected."""
        try:
            presence = locked(self.profiles / profile / _PRESENCE, wait=False)
        except BlockingIOError:
            return False
        with presence:
            for path in (self._claim_on(self.name_of(profile)), *self.guests.glob(f"tables/*/*_{profile}")):
                path.unlink(missing_ok=True)
            shutil.rmtree(self.profiles / profile)
        return True

    def is_barred(self, profile: str) -> bool:
        return self.barred.exists() and fingerprint(profile) in self.barred.read_text(errors="replace").split()

    def name_of(self, profile: str) -> str:
        with suppress(OSError):
            return printable((self.profiles / profile / "name").read_text(encoding="utf-8", errors="replace"))
        return _UNNAMED + profile[:4]

    def _claim_on(self, name: str) -> Path:
        """A file that says whose a name is. Case and spaces do not make another name."""
        return self._names / "".join(name.casefold().split()).encode().hex()

    def take_name(self, profile: str, text: str) -> str:
        name = " ".join(unicodedata.normalize("NFKC", printable(text[:200])).split())
        if not 1 <= len(name) <= LONGEST_NAME or any(unicodedata.category(letter)[0] == "C" for letter in name):
            raise InputError(f"a name has 1 to {LONGEST_NAME} characters that can be seen")
        make_private(self._names)
        claim, before = self._claim_on(name), self._claim_on(self.name_of(profile))
        try:
            if claim != before:
                if name.casefold().startswith(_UNNAMED):
                    raise FileExistsError
                claim.touch(exist_ok=False)
                before.unlink(missing_ok=True)
        except FileExistsError:
            raise InputError("that name is taken") from None
        write_atomically(self.profiles / profile / "name", name)
        return name

    def find(self, who: str) -> str:
        """The profile with this name or fingerprint."""
        if re.fullmatch(r"SHA256:[A-Za-z0-9+/]{43}", who):
            return base64.b64decode(who[7:] + "=").hex()
        found = [profile for profile in self.every_profile() if self.name_of(profile).casefold() == who.casefold()]
        if len(found) != 1:
            raise InputError(f"{'several guests have' if found else 'no guest has'} that name; --guests lists the keys")
        return found[0]

    def remove_name(self, who: str) -> None:
        """Its claim stays, so nobody can take it again."""
        (self.profiles / self.find(who) / "name").unlink(missing_ok=True)

    def bar(self, who: str) -> str:
        key = fingerprint(self.find(who))
        with self.barred.open("a") as file:
            file.write(f"{key}\n")
        return key
