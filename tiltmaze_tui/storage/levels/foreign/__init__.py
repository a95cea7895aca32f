"""Mazes as other programs write them. Each form is turned into our own letters, and then read as any grid is."""
