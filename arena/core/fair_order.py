"""Fair order: shuffled for each reader, and the same for that reader every time.

Authors are shuffled and take turns; within an author's turns, their items are shuffled. So each author
is as likely as any other to come first, and everyone is heard once before anyone is heard twice.
"""

from collections.abc import Callable, Collection, Iterable
from hashlib import blake2b
from itertools import chain
from typing import TypeVar

from arena.scaffold import Member

T = TypeVar("T")


class FairOrder:
    def __init__(self, reader: str) -> None:
        self._key = blake2b(reader.encode()).digest()

    def arrange(
        self, list_name: str, items: Iterable[T], identify: Callable[[T], tuple[str | None, str]]
    ) -> list[T]:
        """`identify` gives an item's (author, id), and nothing else about it is looked at.

        An item with no author counts as its own. Items that share both stay together, as they were given.
        """
        if len(items := list(items)) < 2:
            return items
        by_author: dict[str, dict[str, list[T]]] = {}
        for item in items:
            author, id_ = identify(item)
            if (theirs := by_author.get(author or id_)) is None:
                by_author[author or id_] = {id_: [item]}
            else:
                theirs.setdefault(id_, []).append(item)

        lot = self._lots(list_name)
        turns: list[list[T]] = [[] for _ in range(max(map(len, by_author.values()), default=0))]
        for author in _drawn(by_author, lot):
            theirs = by_author[author]
            for turn, id_ in enumerate(_drawn(theirs, lot)):
                turns[turn] += theirs[id_]
        return list(chain.from_iterable(turns))

    def things(self, list_name: str, members: Iterable[Member]) -> list[str]:
        return [member.id for member in self.arrange(list_name, members, lambda m: (m.agent, m.id))]

    def claims(self, list_name: str, members: Iterable[Member]) -> list[str]:
        """The pieces of one utterance take one turn, in text order."""
        return [
            member.id for member in self.arrange(list_name, members, lambda m: (m.agent, m.origin or m.id))
        ]

    def ids(self, list_name: str, ids: Iterable[str]) -> list[str]:
        return self.arrange(list_name, ids, lambda id_: (None, id_))

    def scale(self, steps: Iterable[T]) -> list[T]:
        """In order, from the end that this reader's every scale starts at."""
        return list(steps)[:: 1 if self.ids("scale", ("forward", "backward"))[0] == "forward" else -1]

    def _lots(self, list_name: str) -> Callable[[str], bytes]:
        # Each list draws afresh, so that no author leads every list that a reader opens.
        seeded = blake2b(list_name.encode() + b"\0", key=self._key, digest_size=16)

        def lot(id_: str) -> bytes:
            drawn = seeded.copy()
            drawn.update(id_.encode())
            return drawn.digest()

        return lot


def _drawn(ids: Collection[str], lot: Callable[[str], bytes]) -> Collection[str]:
    return sorted(ids, key=lot) if len(ids) > 1 else ids
