"""The table of trap kinds. A new kind is a class, an entry here and a test room."""

from .floors import Crumble, Rockfall, Spikes, Trapdoor
from .pursuers import Echo, Flood
from .rollers import Boulder, Saw
from .trap_device import TrapDevice
from .weapons import Dart, Mine, Sentry

_CLASSES = (Spikes, Crumble, Trapdoor, Rockfall, Dart, Boulder, Saw, Sentry, Mine, Flood, Echo)
TRAPS: dict[str, type[TrapDevice]] = {kind.traits.kind: kind for kind in _CLASSES}
