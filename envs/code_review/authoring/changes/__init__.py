"""Turns a change to a repository into proven mistakes and escaped bugs."""
