"""Texts as vectors: the words that they share, and what those mean."""

import logging
from collections.abc import Callable, Collection, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize

from arena.secretary.grouping.words import words_of

# A text's vector from a model, as 16-bit integers, or None if it has none.
Encoder = Callable[[str], bytes | None]

# The shares of a cosine that come from shared words, from English words' meanings and from the encoder.
_SHARES, _SHARES_WITH_ENCODER = (0.4, 0.6), (0.3, 0.35, 0.35)


class Vectors(NamedTuple):
    """The parts of each text's vector. `reach` says, for each part, how much of the text it can read."""

    parts: list[Any]
    reach: list[Any]

    def rows(self, places: slice) -> "Vectors":
        return Vectors([part[places] for part in self.parts], [each[places] for each in self.reach])

    def apart_from(self, usual: "Vectors") -> "Vectors":
        """Without the meaning that some texts have in common."""
        words, *meanings = self.parts
        shifted = (
            normalize(part - common.mean(0)) * part.any(1, keepdims=True)
            for part, common in zip(meanings, usual.parts[1:], strict=True)
        )
        return Vectors([words, *shifted], self.reach)

    def centres(self, sizes: Sequence[int]) -> "Vectors":
        """Of runs of rows."""
        means = normalize(sparse.block_diag([numpy.ones((1, size)) for size in sizes], "csr"), "l1")
        return Vectors(
            [normalize(means @ part) for part in self.parts], [means @ each for each in self.reach]
        )

    def cosines(self, other: "Vectors") -> Any:
        total = 0
        for own, theirs in zip(self._scaled(), other._scaled(), strict=True):
            total += (own @ theirs.T).toarray() if sparse.issparse(own) else own @ theirs.T
        return total

    def mean_cosine_of_meanings(self) -> float:
        return float(numpy.square((self.parts[1] * self.reach[1][:, None]).mean(0)).sum())

    def _scaled(self) -> list[Any]:
        """A part that cannot read a text leaves its share to the others."""
        shares = numpy.array(self.reach).T * (_SHARES_WITH_ENCODER if self.parts[2:] else _SHARES)
        lengths = numpy.sqrt(normalize(shares, "l1")).T
        return [sparse.diags(length) @ part for length, part in zip(lengths, self.parts, strict=True)]


def vectors_of(
    texts: Sequence[str], known: int, *, without: Collection[str] = (), encoder: Encoder | None = None
) -> Vectors:
    """What is rare is learnt from the first `known` texts alone, so the others do not affect each other."""
    # The empty term keeps the vocabulary from being empty. It is given no count.
    counter = CountVectorizer(analyzer=lambda text: ["", *_terms(text, without)], dtype=numpy.float64)
    counts = counter.fit_transform(texts)
    terms = counter.get_feature_names_out()
    counts = counts @ sparse.diags((terms != "").astype(float))
    words = TfidfTransformer(sublinear_tf=True).fit(counts[:known]).transform(counts)
    is_english = numpy.array([term.isascii() for term in terms])
    meanings = normalize(words[:, is_english] @ _static_vectors().embed(terms[is_english].tolist()))
    found = Vectors([words, meanings], [numpy.ones(len(texts)), words.power(2) @ is_english])
    if encoder:
        found.parts.append(_encoded(texts, encoder))
        found.reach.append(found.parts[-1].any(1).astype(float))
    return found


def _terms(text: str, without: Collection[str]) -> list[str]:
    """A Chinese word's characters say something of its meaning, so they count too."""
    words = [word for word in words_of(text) if word.term not in without]
    return [
        *(word.term for word in words),
        *(each for word in words if word.is_chinese for each in word.term),
    ]


def _encoded(texts: Sequence[str], encoder: Encoder) -> Any:
    found = [encoder(text) for text in texts]
    blank = bytes(max((len(each) for each in found if each), default=2))
    return normalize(numpy.array([numpy.frombuffer(each or blank, numpy.int16) for each in found], float))


@cache
def _static_vectors() -> Any:
    # Importing it sets up logging, unless something has been set up.
    logging.root.addHandler(nothing := logging.NullHandler())
    import wordllama

    logging.root.removeHandler(nothing)
    return wordllama.WordLlama.load(cache_dir=files(wordllama), disable_download=True)
