"""Turns reward logs into curves."""
