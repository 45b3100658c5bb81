"""Turns a tracker's export into a scenario."""
