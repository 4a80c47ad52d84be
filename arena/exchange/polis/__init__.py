"""A Polis export: each comment is a claim, with its votes counted."""

from arena.exchange.polis.export import read
from arena.exchange.polis.finding import find_export

__all__ = ["find_export", "read"]
