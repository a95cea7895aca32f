"""One attempt at a maze or a room: its run, its pace, and what helps the player through it."""
