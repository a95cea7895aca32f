"""How a board is drawn: sizes, colours, and the characters of each cell."""
