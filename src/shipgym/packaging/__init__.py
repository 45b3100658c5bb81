"""Generates what is shipped beside an environment."""
