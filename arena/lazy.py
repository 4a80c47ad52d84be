"""An attribute that is worked out on first use.

Before Python 3.12, `functools.cached_property` holds one lock for all instances. A request that waits for a
connection while holding it stops the requests that would give one back.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class lazy(Generic[T]):
    """Threads that race may each work it out, and all get the first answer."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work = work

    def __get__(self, instance: object, _owner: type | None = None) -> T:
        value: T = vars(instance).setdefault(self._work.__name__, self._work(instance))
        return value
