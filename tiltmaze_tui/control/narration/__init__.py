"""The sentences for what a session reports."""
