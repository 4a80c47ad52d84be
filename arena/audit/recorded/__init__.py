"""Checks on what the tour of every command showed, exported and stored."""
