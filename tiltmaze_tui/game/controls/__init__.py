"""What the commands do, grouped by subject."""
