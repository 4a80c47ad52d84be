"""Splitting a text into pieces and links."""
