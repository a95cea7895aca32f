"""Rewrites levels/solutions.toml after a shipped room has changed: python -m tests.record_solutions"""

from tests.kit import ROOT
from tiltmaze_tui.analysis.solver import par_route
from tiltmaze_tui.storage.levels.dailies import every_daily
from tiltmaze_tui.storage.levels.packs import load_pack

HEAD = """\
# A route of the fewest moves through each shipped room, by the room's version. It sets the par.
# A letter is a beat: udlr a step, UDLR a jump, and a full stop a wait.
# Written by `python -m tests.record_solutions`.
"""

if __name__ == "__main__":
    rooms = [level for name in ("traps", "trials", "puzzles") for level in load_pack(name).levels]
    rooms += every_daily()
    lines = [f'{level.version} = "{"".join(par_route("traps", level))}" # {level.name}\n' for level in rooms]
    (ROOT / "levels/solutions.toml").write_text(HEAD + "".join(lines))
