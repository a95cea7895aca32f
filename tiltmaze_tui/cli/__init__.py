"""The command line: arguments, and wiring the packages together."""

from .entry_point import main

__all__ = ["main"]
