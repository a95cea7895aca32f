"""What a player keeps: levels, runs and settings."""
