"""What other programs are told of things and warnings. These names are the JSON's and the library's, for ever."""

from typing import NamedTuple

from ..engine.grid import Place
from .snapshot import View


class PublicThing(NamedTuple):
    id: str
    kind: str
    cells: tuple[Place, ...]
    state: str | None
    links: tuple[str, ...]
    label: str | None
    direction: str | None
    changes_in_ms: int | None


class PublicWarning(NamedTuple):
    mark: str
    cells: tuple[Place, ...]
    fires_in_ms: int
    age_ms: int
    thing: str


def things_in(view: View) -> tuple[PublicThing, ...]:
    return tuple(
        [
            PublicThing(t.id, t.kind, t.cells, t.state, t.links, t.label, t.direction, t.changes_in_ms)
            for t in view.things
        ]
    )


def warnings_in(view: View) -> tuple[PublicWarning, ...]:
    return tuple([PublicWarning(w.mark, w.cells, w.fires_in_ms, w.age_ms, w.thing) for w in view.warnings])
