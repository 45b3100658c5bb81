"""Sprints and projects with everything known but the news: the six generated tasks, and scenarios."""
