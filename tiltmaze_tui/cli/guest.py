"""What sshd runs for each guest, with the host's folder as its one argument."""

import os
import re
import sys
import traceback
from contextlib import closing, suppress
from pathlib import Path

from ..control.start import where_left
from ..english import capital
from ..game.clock import Clock
from ..host.guest_session import GuestSession
from ..host.host_folder import HostFolder, profile_of
from ..host.limit_enforcer import LimitEnforcer
from ..storage.runs.export_import import export_json
from ..storage.runs.run_store import RunStore
from ..storage.text import InputError
from .entry_point import take_over_the_process
from .launch import FLAGS, launch

_COMMANDS = ("", "plain", "screen-reader", "export")


def _only_what_is_safe(home: Path) -> None:
    """A guest has a say over the name of the terminal, and nothing else."""
    terminal = os.environ.get("TERM", "")
    os.environ.clear()
    os.environ.update(TILTMAZE_HOME=str(home), LANG="C.UTF-8", SSH_CONNECTION="guest", OPENBLAS_NUM_THREADS="1")
    os.environ["TERM"] = terminal if re.fullmatch(r"[a-z][\w.+-]{0,39}", terminal, re.ASCII) else "xterm"


def _receive(host_folder: HostFolder, profile: str, command: str) -> str:
    """Gives the reason, if the guest is turned away or their game is ended."""
    enforcer = LimitEnforcer(host_folder, profile)
    if command not in _COMMANDS:
        return "only the game is here. Add plain or screen-reader to play by ear, or export for your records"
    try:
        enforcer.admit(to_export=command == "export", takes_over=command != "export" and sys.stdin.isatty())
    except InputError as refusal:
        return str(refusal)
    _only_what_is_safe(enforcer.home)
    with suppress(KeyboardInterrupt, BrokenPipeError):
        enforcer.watch()
        if command == "export":
            _export(enforcer.home)
        else:
            guest = GuestSession(host_folder, profile, enforcer, Clock())
            FLAGS.update({command.replace("-", "_"): True} if command else {})
            launch(where_left, store=guest.store, host=guest)
    return enforcer.why_ended


def _export(home: Path) -> None:
    with closing(RunStore(home, strict=True)) as store:
        store.examine(every_run=True)
        export_json(store.documents(), sys.stdout)
        sys.stdout.flush()


def main() -> None:
    host_folder = HostFolder(Path(sys.argv[1]))
    take_over_the_process()
    try:
        key = Path(os.environ["SSH_USER_AUTH"]).read_text().split()[2]
        why = _receive(host_folder, profile_of(key), os.environ.get("SSH_ORIGINAL_COMMAND", "").strip())
    except MemoryError:
        why = "this game has gone over its limit of memory"
    except Exception as error:  # its words could name a path, so they go only to the host
        with suppress(OSError):
            (host_folder.guests / "crash.log").write_text("".join(traceback.format_exception(error)), encoding="utf-8")
        why = "the game has stopped by a fault of this host's, and the host has the details"
    if why:
        with suppress(OSError):
            # Keys that were on their way as the game ended have been echoed, so the reason takes a line of its own.
            print(("\n" if sys.stderr.isatty() else "") + f"{capital(why)}.", file=sys.stderr, flush=True)
    sys.exit(1 if why else 0)


if __name__ == "__main__":
    main()
