"""The puzzle generator, version 2. A seed must give the same room in every release, so nothing here changes."""
