"""What sshd runs for each guest, with the host's folder as its one argument."""

import gc
import os
import re
import sys
import traceback
from contextlib import closing, suppress
from pathlib import Path

from ..host.house import House, profile_of
from ..host.visit import Visit
from ..host.warden import Warden
from ..play.clock import Clock
from ..play.game import Game
from ..storage.runs.archive import Archive
from ..storage.text import InputError
from ..view.speech.words import capital
from ..workshop.series import keep_dailies_on
from .entry import take_over_the_process
from .front import FLAGS, launch

_COMMANDS = ("", "plain", "export")


def _only_what_is_safe(home: Path) -> None:
    """A guest has a say over the name of the terminal, and nothing else."""
    terminal = os.environ.get("TERM", "")
    os.environ.clear()
    os.environ.update(TILTMAZE_HOME=str(home), LANG="C.UTF-8", SSH_CONNECTION="guest", OPENBLAS_NUM_THREADS="1")
    os.environ["TERM"] = terminal if re.fullmatch(r"[a-z][\w.+-]{0,39}", terminal, re.ASCII) else "xterm"


def _receive(house: House, profile: str, command: str) -> str:
    """Gives the reason, if the guest is turned away or their game is ended."""
    warden = Warden(house, profile)
    if command not in _COMMANDS:
        return "only the game is here. Add plain for plain mode, or export for your records"
    try:
        warden.admit()
    except InputError as refusal:
        return str(refusal)
    _only_what_is_safe(warden.home)
    with suppress(KeyboardInterrupt, BrokenPipeError):
        warden.watch()
        if command == "export":
            _export(warden.home)
        else:
            visit = Visit(house, profile, warden, Clock())
            keep_dailies_on(visit.daily_puzzle)
            FLAGS.update({"plain": True} if command else {})
            launch(Game.where_left, archive=visit.archive, host=visit)
    return warden.why_ended


def _export(home: Path) -> None:
    from ..storage.runs.exchange import export_json

    gc.enable()
    with closing(Archive(home, strict=True)) as archive:
        archive.examine(every_run=True)
        export_json(archive.documents(), sys.stdout)
        sys.stdout.flush()


def main() -> None:
    house = House(Path(sys.argv[1]))
    take_over_the_process()
    try:
        key = Path(os.environ["SSH_USER_AUTH"]).read_text().split()[2]
        why = _receive(house, profile_of(key), os.environ.get("SSH_ORIGINAL_COMMAND", "").strip())
    except MemoryError:
        why = "this game has gone over its limit of memory"
    except Exception as error:  # its words could name a path, so they go only to the host
        with suppress(OSError):
            (house.guests / "crash.log").write_text("".join(traceback.format_exception(error)), encoding="utf-8")
        why = "the game has stopped by a fault of this host's, and the host has the details"
    if why:
        with suppress(OSError):
            # Keys that were on their way as the game ended have been echoed, so the reason takes a line of its own.
            print("\n" * sys.stderr.isatty() + f"{capital(why)}.", file=sys.stderr, flush=True)
    sys.exit(1 if why else 0)


if __name__ == "__main__":
    gc.disable()  # until play begins
    main()
