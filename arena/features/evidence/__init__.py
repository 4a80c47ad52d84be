"""Describing and examining evidence."""
