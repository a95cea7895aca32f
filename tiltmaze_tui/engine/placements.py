"""Where a level puts its traps and pieces, as its file says."""

from typing import Any, NamedTuple

from .grid import Place


class Trap(NamedTuple):
    """A `[[level.trap]]` table. A key left out is None, and takes the kind's default."""

    kind: str
    warning_ms: int
    at: tuple[Place, ...] = ()
    trigger: tuple[Place, ...] = ()
    direction: str | None = None
    reach: int | None = None
    strike_ms: int | None = None
    period_ms: int | None = None
    offset_ms: int | None = None
    delay_ms: int | None = None

    def given_keys(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value not in (None, ())}


class Placement(NamedTuple):
    """One piece in a level. Make it with `placement`."""

    kind: str
    at: tuple[Place, ...]
    options: tuple[tuple[str, Any], ...] = ()  # its other keys, sorted, without those that are left out

    def option(self, key: str) -> Any:
        """None if the key is left out."""
        return dict(self.options).get(key)

    def with_options(self, **changes: object) -> "Placement":
        return placement(self.kind, self.at, **dict(self.options) | changes)


def placement(kind: str, at: tuple[Place, ...], **options: object) -> Placement:
    given = [(key, value) for key, value in sorted(options.items()) if value not in (None, ())]
    return Placement(kind, at, tuple(given))
