"""Argdown, the text syntax for argument maps."""

from arena.exchange.argdown.reading import read
from arena.exchange.argdown.signs import recognises
from arena.exchange.argdown.writing import write

__all__ = ["read", "recognises", "write"]
