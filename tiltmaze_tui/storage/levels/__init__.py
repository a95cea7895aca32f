"""Level files, packs and share codes."""
