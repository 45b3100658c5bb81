"""Shipgym in other tools: one module for each, which imports that tool. docs/bridges.md is the manual."""
