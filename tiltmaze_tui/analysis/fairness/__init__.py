"""The proof that a room is fair, and the other rules of `check`. docs/fairness.md gives the reasons."""
