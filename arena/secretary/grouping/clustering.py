"""Spectral clustering of texts, over each one's nearest neighbours."""

from math import isqrt, sqrt
from typing import Any

import numpy
from scipy.linalg import eigh
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize

from arena.secretary.grouping.vectors import Vectors

_MOST_GROUPS = 25
# Of a text's ties to its neighbours, this much must lie inside its group.
_LEAST_INSIDE = 0.3


def number_of_groups(vectors: Vectors) -> int:
    """Texts on one subject need fewer than as many texts on all kinds of subject."""
    texts, alike = len(vectors.reach[0]), vectors.mean_cosine_of_meanings()
    # Meanings are known only for English.
    in_english = float(vectors.reach[1].mean())
    for_each = in_english * min(1, max(0.35, 1.7 - 9.5 * alike)) + (1 - in_english) * 0.7
    return min(_MOST_GROUPS, max(min(5, texts // 6), round(sqrt(texts) * for_each)))


def groups_in(cosines: Any, most: int) -> list[list[int]]:
    numpy.fill_diagonal(cosines, 0)
    neighbours = min(len(cosines), max(4, isqrt(len(cosines)) * 6 // 5))
    ties = numpy.where(cosines >= numpy.sort(cosines)[:, [-neighbours]], cosines.clip(0), 0)
    ties += ties.T
    tied = numpy.flatnonzero(ties.any(1))
    if len(tied) < 2 * most or most < 2:
        return []
    ties = ties[numpy.ix_(tied, tied)]
    degrees = ties.sum(1)
    _values, axes = eigh(
        ties / numpy.sqrt(numpy.outer(degrees, degrees)), subset_by_index=(len(tied) - most, len(tied) - 1)
    )
    points = normalize(axes).round(9)
    labels = KMeans(min(most, len(numpy.unique(points, axis=0))), n_init=10, random_state=0).fit_predict(
        points
    )
    is_plain = (ties * (labels[:, None] == labels)).sum(1) >= _LEAST_INSIDE * degrees
    return [found for label in range(most) if (found := tied[is_plain & (labels == label)].tolist())]
