"""Counts that would take a whole debate to work out, kept by following its feed."""
