"""From a key to its command, and from the result to a sentence. It owns the mode, the open pages and the task."""
