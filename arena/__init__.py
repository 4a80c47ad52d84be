"""Arena: a discussion system in which the machine is never the judge.

The names in `__all__` are the Python API. Every module under this package is internal.
"""

from arena.errors import ArenaError, InvalidInput, NotAllowed, NotFound, StoreError, WrongState

TYPE_CHECKING = False
if TYPE_CHECKING:
    from arena.api import Arena, Participant, to_json

__version__ = "0.1.0"
__all__ = [
    "Arena",
    "ArenaError",
    "InvalidInput",
    "NotAllowed",
    "NotFound",
    "Participant",
    "StoreError",
    "WrongState",
    "to_json",
]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `arena --help` does not pay for the whole core.
    if name not in __all__:
        raise AttributeError(f"module 'arena' has no attribute {name!r}")
    from arena import api

    return getattr(api, name)
