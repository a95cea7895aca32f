"""Placing the board in a window, and writing its changes to the terminal."""
