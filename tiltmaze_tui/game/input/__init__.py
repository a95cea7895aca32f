"""Commands, and the words and keys that give them."""
