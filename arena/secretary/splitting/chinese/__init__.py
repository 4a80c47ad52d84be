"""The splitter's rules for Chinese."""
