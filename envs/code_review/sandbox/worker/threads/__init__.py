"""Runs threaded code one thread at a time, under seeded schedules. docs/concurrency.md is the manual."""
