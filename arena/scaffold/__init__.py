"""Append-only storage of artifacts, relations, revisions and their provenance.

All SQL lives in this package. It knows no user, vote or dispute.
"""

from arena.scaffold.driver import InDoubt
from arena.scaffold.locations import is_postgres, shown_location
from arena.scaffold.reader import Reader
from arena.scaffold.records import Artifact, Data, Edge, Event, Maker, Mark, Member, Revision, Text
from arena.scaffold.store import Store, WriteFirst, open_store
from arena.scaffold.writer import Writer

__all__ = [
    "Artifact",
    "Data",
    "Edge",
    "Event",
    "InDoubt",
    "Maker",
    "Mark",
    "Member",
    "Reader",
    "Revision",
    "Store",
    "Text",
    "WriteFirst",
    "Writer",
    "is_postgres",
    "open_store",
    "shown_location",
]
