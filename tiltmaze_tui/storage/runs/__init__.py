"""The run database, and records as JSON."""
