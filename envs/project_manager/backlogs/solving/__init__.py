"""Finds a scenario's best plan. This needs the `solve` extra, and no server imports it."""
