"""Tables and plain text."""
