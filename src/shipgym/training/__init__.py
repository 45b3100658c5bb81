"""Learns from the environments."""
