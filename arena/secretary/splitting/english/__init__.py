"""The splitter's rules for English."""
