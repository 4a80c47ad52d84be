"""The one way to the grouping libraries, so that nothing loads them before a grouper is needed."""

from arena.secretary.comparer import Comparer, MissingLibrary
from arena.secretary.grouping import Grouper


def grouper(comparer: Comparer | None = None) -> Grouper:
    """A comparer that has an encoder lends it."""
    try:
        from arena.secretary.grouping.libraries import LibraryGrouper

        return LibraryGrouper(getattr(comparer, "encoded", None))
    except ImportError as failure:
        raise MissingLibrary(failure.name or str(failure)) from failure
