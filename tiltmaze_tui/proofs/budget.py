"""How far a search may go. Budgets count work and not time, so a verdict is the same anywhere."""

STATE_BUDGET = 120_000


class OutOfBudget(Exception):
    """A search met more states than it may, so its question stays open."""
