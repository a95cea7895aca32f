"""Guests over the system's OpenSSH. The game itself opens no socket, and has no accounts."""
