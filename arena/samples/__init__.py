"""Labelled texts, and how far the secretary agrees with their labels."""
