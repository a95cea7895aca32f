import importlib
import os
import subprocess
import sys
import tempfile

PARTS = ("terminal", "turns", "words", "live", "replies", "bots", "guests", "records", "levels")

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"No such part: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
    for part in sys.argv[1:] or PARTS:
        if len(sys.argv) != 2:
            # A process each, because a child's peak memory starts from its parent's.
            subprocess.run([sys.executable, "-m", "benchmarks", part], check=True)
            continue
        with tempfile.TemporaryDirectory() as home:
            os.environ["TILTMAZE_HOME"] = home
            print(f"\n## {part}\n", flush=True)
            importlib.import_module(f"benchmarks.{part}").run()
