"""The `starter` task: a few one-day tasks in one week, under the same rules."""
