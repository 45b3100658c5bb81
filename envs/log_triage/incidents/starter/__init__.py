"""The `starter` task: four services with one log line each, under the same rules."""
