import importlib
import os
import sys
import tempfile

PARTS = ("terminal", "live", "records", "levels")

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"No such part: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as home:
            os.environ["TILTMAZE_HOME"] = home
            print(f"\n## {part}\n", flush=True)
            importlib.import_module(f"benchmarks.{part}").run()
