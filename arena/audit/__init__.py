"""Checks that the machine is never the judge, each with planted violations to show that it can fail."""
