"""The drawn style: a wooden board in half blocks, two pixels to a character."""
