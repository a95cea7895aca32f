"""Every sentence about the board."""
