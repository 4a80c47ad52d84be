"""The comparer that runs two local models: a cheap gate for all pairs, then inference on those that pass."""

from collections.abc import Iterator, Sequence
from itertools import product

from ..comparer import CannotCompare, PairFinding
from .memo import Memo
from .runtime import Gate, Inferrer

RULE = "models-1"
LEAST_COSINE = 0.4


class ModelsComparer:
    def __init__(self, gate_model: str, inference_model: str) -> None:
        self._gate, self._inferrer = Gate(gate_model), Inferrer(inference_model)
        self._vector = Memo(self._gate.vector)
        self.version = f"{RULE} {self._gate.version} {self._inferrer.version}"

    def worth_comparing(self, texts: Sequence[str], others: Sequence[str]) -> Iterator[tuple[int, int]]:
        (places, vectors), (other_places, other_vectors) = self._vectors(texts), self._vectors(others)
        for row, column in self._gate.close_pairs(vectors, other_vectors, LEAST_COSINE):
            yield places[row], other_places[column]
        yield from product(sorted(set(range(len(texts))) - set(places)), range(len(others)))
        yield from product(places, sorted(set(range(len(others))) - set(other_places)))

    def compare(self, first: str, second: str) -> PairFinding | None:
        first, second = sorted((first, second))
        if self._gate.cosine(self._vector(first), self._vector(second)) < LEAST_COSINE:
            return None
        one, other = self._inferrer.infer(first, second), self._inferrer.infer(second, first)
        if min(one.contradicts, other.contradicts) >= 0.5:
            return "conflict"
        return "same" if min(one.follows, other.follows) >= 0.5 else None

    def _vectors(self, texts: Sequence[str]) -> tuple[list[int], list[bytes]]:
        places, vectors = [], []
        for place, text in enumerate(texts):
            try:
                vectors.append(self._vector(text))
            except CannotCompare:
                continue
            places.append(place)
        return places, vectors
