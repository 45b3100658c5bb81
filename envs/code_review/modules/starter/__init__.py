"""The `starter` task: three lines of one real function, under the same rules."""
