"""Questions and their debates."""
