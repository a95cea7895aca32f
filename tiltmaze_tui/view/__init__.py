"""What a player is shown and told."""
