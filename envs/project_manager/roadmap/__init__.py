"""A roadmap: more work than time, estimates that are wrong, and dates to promise."""
