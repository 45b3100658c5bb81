"""Turns episode logs into one HTML file. docs/reports.md is the manual."""
