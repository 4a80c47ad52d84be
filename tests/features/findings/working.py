"""Running the secretary's worker inside a test."""

from arena.features.findings.secretaries import chosen_comparer
from arena.features.findings.turns import Secretary
from arena.features.working.worker import Worker
from arena.secretary.comparer import CannotCompare
from tests.helpers import say


class Watched:
    """The rules secretary with no gate, so that every pair is seen to be compared."""

    version = "watched-1"

    def __init__(self, before=lambda _first, _second: None):
        self.pairs, self._before, self._rules = [], before, chosen_comparer("rules")

    def worth_comparing(self, texts, others):
        return ((row, column) for row in range(len(texts)) for column in range(len(others)))

    def likely(self, texts, others):
        return ()

    def compare(self, first, second):
        self._before(first, second)
        self.pairs.append(frozenset((first, second)))
        return self._rules.compare(first, second)


def failing_on(text):
    def refuse(first, second):
        if text in (first, second):
            raise CannotCompare("too hard")

    return Watched(refuse)


def worker_for(person, comparer=None):
    return Worker(person.store, Secretary("rules", comparer or chosen_comparer("rules")))


def compare_all(person, comparer=None, worker=None):
    """Returns the worker's complaints."""
    complaints, worker = [], worker or worker_for(person, comparer)
    while worker.take_round(complaints.append):
        pass
    return complaints


def covered(person, debate):
    (coverage,) = person.findings(debate).coverage
    return coverage.compared, coverage.pairs, coverage.passed_over


class ByFirstWord:
    """Finds that "Aye" conflicts with "Nay" and says the same as "Yea", whatever follows them."""

    version = "first-word-1"

    def worth_comparing(self, texts, others):
        return ((row, column) for row in range(len(texts)) for column in range(len(others)))

    def likely(self, texts, others):
        return ()

    def compare(self, first, second):
        return {"AyeNay": "conflict", "AyeYea": "same"}.get("".join(sorted((first[:3], second[:3]))))


def one_of_each(author, other, debate, tail=""):
    """The ids of a suggested conflict and a suggested likeness, both about one claim of the author's."""
    for by, word in ((author, "Aye"), (other, "Nay"), (other, "Yea")):
        say(by, debate, f"{word}{tail}")
    compare_all(author, ByFirstWord())
    conflict, likeness = (author.findings(debate, kind=kind).findings[0].id for kind in ("conflict", "same"))
    return {"conflict": conflict, "likeness": likeness}
