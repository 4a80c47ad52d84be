"""A cache of results by text, in bounded memory however long the texts are."""

from collections import OrderedDict
from collections.abc import Callable
from hashlib import blake2b
from typing import Generic, TypeVar

T = TypeVar("T")

MOST_TEXTS = 150_000


def digest(text: str) -> bytes:
    return blake2b(text.encode("utf-8", "surrogatepass"), digest_size=16).digest()


class Memo(Generic[T]):
    def __init__(self, work_out: Callable[[str], T], most_texts: int = MOST_TEXTS) -> None:
        self._work_out = work_out
        self._most_texts = most_texts
        self._known: OrderedDict[bytes, T] = OrderedDict()

    def __call__(self, text: str) -> T:
        key = digest(text)
        try:
            found = self._known.pop(key)
        except KeyError:
            found = self._work_out(text)
        self._known[key] = found
        if len(self._known) > self._most_texts:
            self._known.popitem(last=False)
        return found
