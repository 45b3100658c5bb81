"""Serves an environment: the app factory and the guards around OpenEnv's routes."""
