"""Checks that read the source: its syntax tree, its imports and the strings that it builds."""
