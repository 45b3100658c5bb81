"""Keys of an action's `metadata` that the server reads. This imports nothing, so any client can use it."""

UNREADABLE = "unreadable"
"""It turns the action into a lost step, with its value as the error."""

REPLY = "reply"
"""A model's own text. The action that it holds is played in place of the one that carries it."""
