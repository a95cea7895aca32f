"""Puzzles with bubbles, pucks and ramps. It is frozen: a seed must give the same room for ever."""
