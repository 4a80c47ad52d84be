"""The grouper that the libraries make."""

from collections.abc import Sequence
from hashlib import blake2b

from threadpoolctl import threadpool_limits

from arena.secretary.grouping import VERSION, Phrase
from arena.secretary.grouping.clustering import groups_in, number_of_groups
from arena.secretary.grouping.naming import names_for
from arena.secretary.grouping.vectors import Encoder, vectors_of
from arena.secretary.grouping.words import words_of
from arena.secretary.subjects import spelled_alike

# Clustering takes cubic time, so of more texts it reads a sample. The rest can be filed.
_MOST_TO_CLUSTER = 2_000
_FILED_AT_ONCE = 2_000


class LibraryGrouper:
    def __init__(self, encoder: Encoder | None) -> None:
        self._encoder = encoder
        self.version = f"{VERSION}+models" if encoder else VERSION

    def group(self, question: str, texts: Sequence[str]) -> list[list[int]]:
        copies = _copies(texts)[:_MOST_TO_CLUSTER]
        different = [texts[places[0]] for places in copies]
        if not different:
            return []
        # Sums in another order could break a tie the other way.
        with threadpool_limits(1):
            most = number_of_groups(vectors_of(different, len(different)))
            vectors = vectors_of(different, len(different), without=_asked(question), encoder=self._encoder)
            distinctive = vectors.apart_from(vectors)
            groups = groups_in(distinctive.cosines(distinctive), most)
        return [[place for each in group for place in copies[each]] for group in groups]

    def file(self, question: str, themes: Sequence[Sequence[str]], texts: Sequence[str]) -> list[int | None]:
        examples = [[theme[places[0]] for places in _copies(theme)] for theme in themes]
        usable = [number for number, each in enumerate(examples) if each]
        known, sizes = [text for each in examples for text in each], [len(examples[each]) for each in usable]
        if not known:
            return [None] * len(texts)
        found: list[int | None] = []
        for start in range(0, len(texts), _FILED_AT_ONCE):
            some = texts[start : start + _FILED_AT_ONCE]
            vectors = vectors_of([*known, *some], len(known), without=_asked(question), encoder=self._encoder)
            old, new = vectors.rows(slice(len(known))), vectors.rows(slice(len(known), None))
            fits = new.cosines(old.centres(sizes)) >= [_least_cosine(size, len(sizes)) for size in sizes]
            nearness = new.apart_from(old).cosines(old.apart_from(old).centres(sizes)).round(9)
            nearness[~fits] = -2
            found += (
                usable[row.argmax()] if fit.any() else None for row, fit in zip(nearness, fits, strict=True)
            )
        return found

    def name(self, question: str, themes: Sequence[Sequence[str]]) -> list[list[Phrase]]:
        groups = [{places[0]: theme[places[0]] for places in _copies(theme)} for theme in themes]
        return names_for(groups, _asked(question))


def _least_cosine(examples: int, themes: int) -> float:
    """Any text is nearer the centre of many examples than of few, and few themes seldom cover a subject."""
    return 0.06 + 0.005 * min(examples, 25) + 0.22 / themes


def _asked(question: str) -> set[str]:
    """Every text is about the question, so its words tell no theme from another."""
    return {word.term for word in words_of(question)}


def _copies(texts: Sequence[str]) -> list[list[int]]:
    """The places of each different text, in an order that follows from the texts alone."""
    found: dict[str, list[int]] = {}
    for place in sorted(range(len(texts)), key=texts.__getitem__):
        found.setdefault(spelled_alike(texts[place]), []).append(place)
    return [found[key] for key in sorted(found, key=lambda key: blake2b(ascii(key).encode()).digest())]
