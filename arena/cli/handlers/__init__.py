"""The commands that are more than one call of the Python API."""
