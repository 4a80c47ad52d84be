"""The default comparer. It speaks only when a text repeats another, but for one negation or opposite."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arena.secretary.comparer import PairFinding
from arena.secretary.comparing import chinese, english
from arena.secretary.comparing.memo import Memo, digest
from arena.secretary.comparing.statements import is_statement


class Reading(NamedTuple):
    """Digests of a text's plain wording, and of each plain wording that it denies or opposes."""

    says: bytes
    denies: tuple[bytes, ...]


class RulesComparer:
    version = "rules-2"

    def __init__(self) -> None:
        self._read = Memo(_read)

    def worth_comparing(self, texts: Sequence[str], others: Sequence[str]) -> Iterator[tuple[int, int]]:
        saying: dict[bytes, list[int]] = defaultdict(list)
        denying: dict[bytes, list[int]] = defaultdict(list)
        for place, text in enumerate(texts):
            if reading := self._read(text):
                saying[reading.says].append(place)
                for denied in reading.denies:
                    denying[denied].append(place)
        for other_place, other in enumerate(others):
            if reading := self._read(other):
                places = {*saying.get(reading.says, ()), *denying.get(reading.says, ())}
                for denied in reading.denies:
                    places.update(saying.get(denied, ()))
                for place in sorted(places):
                    yield place, other_place

    def likely(self, texts: Sequence[str], others: Sequence[str]) -> Iterator[tuple[int, int]]:
        """All of them take no time, so none need go first."""
        return iter(())

    def compare(self, first: str, second: str) -> PairFinding | None:
        one, other = self._read(first), self._read(second)
        if one is None or other is None:
            return None
        if one.says == other.says:
            return "same"
        return "conflict" if one.says in other.denies or other.says in one.denies else None


def _read(text: str) -> Reading | None:
    if not is_statement(text):
        return None
    language = chinese if chinese.is_written_in(text) else english
    wording = language.plain(text)
    return Reading(
        digest(wording), tuple(map(digest, (*language.denied_by(wording), *language.opposed_by(wording))))
    )
