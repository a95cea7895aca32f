"""Several moves for one command."""
