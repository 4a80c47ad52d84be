"""A Polis export: each comment is a claim, with its votes counted."""

from arena.exchange.polis.export import Export, find_export, read

__all__ = ["Export", "find_export", "read"]
