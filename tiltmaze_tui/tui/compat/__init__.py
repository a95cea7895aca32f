"""All that reaches below Textual's public API. It is why Textual is pinned to one minor version."""
