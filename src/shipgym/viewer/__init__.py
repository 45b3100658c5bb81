"""Draws an episode as HTML, for the page and the report, and has the parts from which tasks make boards."""
