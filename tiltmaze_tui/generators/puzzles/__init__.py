"""The puzzle generator, and the search that made the dailies."""
