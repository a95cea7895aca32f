"""How far a search may go. Budgets count work and not time, so a verdict is the same anywhere."""

from collections.abc import Callable
from contextvars import ContextVar

STATE_BUDGET = 120_000
# Effort is about the bytes that a search's steps make. It bounds time and memory where a state is large.
MOST_EFFORT = 1_000_000_000

# Set by the task that runs a search.
is_cancelled: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled", default=bool)


class OutOfBudget(Exception):
    """A search met more states than it may, so its question stays open."""


class Cancelled(Exception):
    """Nobody wants the answer any more."""


def raise_if_cancelled() -> None:
    """Every long search calls this many times a second."""
    if is_cancelled.get()():
        raise Cancelled
