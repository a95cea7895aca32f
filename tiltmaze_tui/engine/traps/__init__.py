"""The trap game: a simulation in whole ticks."""
