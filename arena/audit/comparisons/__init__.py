"""Comparisons that the command line, web and browser checks all make, on one kind of tree."""
