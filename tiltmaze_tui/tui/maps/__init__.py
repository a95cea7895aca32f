"""A world of rooms, and a month of dailies, as tiles to choose from."""
