"""Arguments and wiring."""

import gc


def main() -> None:
    # Importing makes many objects and no garbage. The collector is switched on again as play or a command begins.
    gc.disable()
    from .entry import run

    run()
