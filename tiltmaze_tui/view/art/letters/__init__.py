"""The letters style: a board drawn in ASCII words and shapes."""
