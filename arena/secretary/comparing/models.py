"""The comparer that runs two local models: a cheap gate for all pairs, then inference on those that pass.

docs/developing/secretary.md says how the cuts were chosen.
Changing one, or a wording below, needs a new `RULE`.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from math import prod
from typing import NamedTuple

from arena.secretary.comparer import CannotCompare, PairFinding
from arena.secretary.comparing import chinese
from arena.secretary.comparing.memo import Memo
from arena.secretary.comparing.prospects import least_odds
from arena.secretary.comparing.rules import RulesComparer
from arena.secretary.comparing.runtime import Gate, Inferrer
from arena.secretary.comparing.statements import describes_its_writer, is_statement

RULE = "models-3"
LEAST_COSINE = 0.3
# Contradiction must reach the first in both directions, and the second in one.
_POSSIBLE, _LIKELY = 0.01, 0.7
_SAME_COSINE, _SAME_ENTAILMENT = 0.5, 0.8


class _Gated(NamedTuple):
    """The statements among some texts: where those with `vectors` are, and where the gate failed."""

    vectors: list[bytes]
    places: list[int]
    failed: list[int]


class ModelsComparer:
    def __init__(self, gate_model: str, inference_model: str) -> None:
        self._gate, self._inferrer = Gate(gate_model), Inferrer(inference_model)
        self.version = f"{RULE} {self._gate.version} {self._inferrer.version}"
        self.forget()

    def forget(self) -> None:
        """Drop what is kept for each text."""
        self._rules = RulesComparer()
        self._vector = Memo(self._vector_or_failure)

    def worth_comparing(self, texts: Sequence[str], others: Sequence[str]) -> Iterator[tuple[int, int]]:
        these, those = self._gated(texts), self._gated(others)
        for row, column in self._gate.close_pairs(these.vectors, those.vectors, LEAST_COSINE):
            yield these.places[row], those.places[column]
        # Leaving these out would count them as compared.
        yield from product(these.failed, chain(those.places, those.failed))
        yield from product(these.places, those.failed)

    def likely(self, texts: Sequence[str], others: Sequence[str]) -> Iterator[tuple[int, int]]:
        """Those that could conflict. The others can only say the same."""
        for row, column in self.worth_comparing(texts, others):
            if least_odds(texts[row], others[column]) is not None:
                yield row, column

    def encoded(self, text: str) -> bytes | None:
        """For the grouper. None for a text that the model cannot read."""
        try:
            return found if isinstance(found := self._vector(text), bytes) else self._gate.vector(text)
        except CannotCompare:
            return None

    def compare(self, first: str, second: str) -> PairFinding | None:
        first, second = sorted((first, second))
        one, other = self._vector(first), self._vector(second)
        if one is None or other is None:
            return None
        if isinstance(one, CannotCompare):
            raise _anew(one)
        if isinstance(other, CannotCompare):
            raise _anew(other)
        cosine = self._gate.cosine(one, other)
        if cosine < LEAST_COSINE:
            return None
        return self._rules.compare(first, second) or self._inferred(first, second, cosine >= _SAME_COSINE)

    def _inferred(self, first: str, second: str, alike: bool) -> PairFinding | None:
        odds = least_odds(first, second)
        if odds is None and not alike:
            return None
        forward = self._inferrer.infer(first, second)
        may_be_same = alike and forward.entailment >= _SAME_ENTAILMENT
        if not may_be_same and (odds is None or forward.contradiction < _POSSIBLE):
            return None
        backward = self._inferrer.infer(second, first)
        if may_be_same and backward.entailment >= _SAME_ENTAILMENT:
            return "same"
        weaker, stronger = sorted((forward.contradiction, backward.contradiction))
        if odds is None or weaker < _POSSIBLE or stronger < _LIKELY:
            return None
        # Two writers can each be right about their own lives.
        if describes_its_writer(first) and describes_its_writer(second):
            return None
        # The model often calls a mere change of subject a contradiction, so it is asked in another way too.
        denying, denied = (first, second) if forward.contradiction == stronger else (second, first)
        chances = weaker, stronger, self._inferrer.infer(denying, _denial_of(denied)).entailment
        return "conflict" if prod(chances) >= odds * prod(1 - chance for chance in chances) else None

    def _vector_or_failure(self, text: str) -> bytes | CannotCompare | None:
        try:
            return self._gate.vector(text) if is_statement(text) else None
        except CannotCompare as failure:
            return _anew(failure)

    def _gated(self, texts: Sequence[str]) -> _Gated:
        gated = _Gated([], [], [])
        for place, vector in enumerate(map(self._vector, texts)):
            if isinstance(vector, bytes):
                gated.vectors.append(vector)
                gated.places.append(place)
            elif vector is not None:
                gated.failed.append(place)
        return gated


def _anew(failure: CannotCompare) -> CannotCompare:
    """A kept traceback would keep the text and the tensors."""
    return type(failure)(*failure.args)


def _denial_of(text: str) -> str:
    if chinese.is_written_in(text):
        return f"“{text.rstrip('。.')}”这种说法是错的。"
    return f"It is not true that {text}"
