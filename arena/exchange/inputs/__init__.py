"""From a path to its text."""
