"""Counts that would take a whole debate to work out, kept current by each action in its own transaction."""
