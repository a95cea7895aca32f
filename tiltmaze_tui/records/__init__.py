"""What was observed in a run, and what follows from it."""
