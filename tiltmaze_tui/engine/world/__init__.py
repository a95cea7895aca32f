"""What changes in a room as time passes. Traps and pieces both act on this."""
