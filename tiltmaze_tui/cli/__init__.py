"""Arguments and wiring."""

from .entry import main

__all__ = ["main"]
