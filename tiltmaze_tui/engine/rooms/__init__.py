"""The game of rooms, which have traps and pieces: a simulation in whole ticks."""
