"""The keys of the editor, and test play from it."""
