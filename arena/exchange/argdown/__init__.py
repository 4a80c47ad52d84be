"""Argdown, the text syntax for argument maps."""

from arena.exchange.argdown.detection import could_be, recognises
from arena.exchange.argdown.reading import read
from arena.exchange.argdown.writing import write

__all__ = ["could_be", "read", "recognises", "write"]
