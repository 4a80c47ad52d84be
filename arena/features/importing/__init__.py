"""Storing a debate that was held elsewhere."""
