"""The recipes of generator version 1. They are frozen: a seed gives the same level in every release."""
