"""The running game, as every front end sees it."""
