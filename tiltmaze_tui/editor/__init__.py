"""The editor, without its screen."""
