"""The worker compares each pair once, says how far it has got, and survives company and interruption."""

import random
from itertools import combinations

import pytest

from arena.core.readings import CannotCompute
from arena.features.findings import turns
from arena.secretary.comparer import CannotCompare
from tests.features.findings.working import Watched, compare_all, covered, failing_on, worker_for
from tests.helpers import head, reword, say

pytestmark = pytest.mark.both_databases


@pytest.fixture
def texts(ann, bob, debate):
    said = [f"Route {number} is {word}safe" for number in range(4) for word in ("", "not ")]
    for number, text in enumerate(said):
        say((ann, bob)[number % 2], debate, text)
    return said


@pytest.fixture
def saving_often(monkeypatch):
    monkeypatch.setattr(turns, "_SAVE_SECONDS", -1)
    monkeypatch.setattr(turns, "_BATCH", 3)


def all_pairs(texts):
    return sorted(map(sorted, combinations(texts, 2)))


def seen_by(*comparers):
    return sorted(sorted(pair) for comparer in comparers for pair in comparer.pairs)


def test_not_having_looked_is_never_having_found_none(ann, bob, debate):
    assert "not yet two points" in ann.findings(debate).coverage.cannot_compute
    say(ann, debate, "Buses are slow")
    say(bob, debate, "Taxis are dear")
    assert "not compared" in ann.findings(debate).coverage.cannot_compute
    compare_all(ann)
    assert (covered(ann, debate), ann.findings(debate).findings) == ((1, 1, 0), [])
    assert "cannot see" in ann.findings(debate).coverage[0].cannot_see


def test_each_pair_is_compared_once_however_often_the_worker_starts(texts, ann, debate):
    comparer = Watched()
    compare_all(ann, comparer)
    compare_all(ann, comparer)
    assert seen_by(comparer) == all_pairs(texts)
    assert (covered(ann, debate), len(ann.findings(debate).findings)) == ((28, 28, 0), 4)


def test_a_running_worker_takes_up_new_and_reworded_claims(texts, ann, debate):
    comparer = Watched()
    worker = worker_for(ann, comparer)
    compare_all(ann, worker=worker)
    claim = say(ann, debate, "Trams are loud")
    assert covered(ann, debate) == (28, 36, 0)
    compare_all(ann, worker=worker)
    assert covered(ann, debate) == (36, 36, 0)
    reword(ann, claim, "Trams are quiet")
    assert covered(ann, debate) == (28, 36, 0)
    compare_all(ann, worker=worker)
    assert (covered(ann, debate), len(comparer.pairs)) == ((36, 36, 0), 44)


@pytest.mark.parametrize("seed", range(3))
def test_a_worker_that_dies_is_resumed_where_it_had_got_to(seed, saving_often, texts, ann, debate):
    lives, chance = [], random.Random(seed)

    def perhaps_die(_first, _second):
        if chance.random() < 0.2:
            raise KeyboardInterrupt

    while True:
        lives.append(Watched(perhaps_die))
        try:
            compare_all(ann, lives[-1])
            break
        except KeyboardInterrupt:
            coverage = ann.findings(debate).coverage
            assert isinstance(coverage, CannotCompute) or coverage[0].compared <= len(seen_by(*lives))
    assert len(lives) > 1
    assert seen_by(*lives) == all_pairs(texts)
    assert (covered(ann, debate), len(ann.findings(debate).findings)) == ((28, 28, 0), 4)


def test_a_worker_that_is_overtaken_stores_nothing_twice(texts, ann, debate):
    rivals = [Watched()]
    slow = Watched(lambda _first, _second: rivals and compare_all(ann, rivals.pop()))
    compare_all(ann, slow)
    assert not rivals
    assert [event.action for event in ann.feed(debate).events].count("finding_made") == 4
    assert covered(ann, debate) == (28, 28, 0)


def test_a_claim_reworded_while_it_is_compared_keeps_the_persons_words(ann, bob, debate):
    claim = say(ann, debate, "Buses are safe")
    say(bob, debate, "Buses are not safe")
    edits = ["Buses are cheap"]
    compare_all(ann, Watched(lambda _first, _second: edits and reword(ann, claim, edits.pop())))
    (found,) = ann.findings(debate).findings
    (side,) = (side for side in found.sides if side.claim.id == claim)
    assert (side.claim.text, side.compared.text) == ("Buses are cheap", "Buses are safe")
    assert side.on_earlier_wording


def test_a_failed_pair_is_not_compared(texts, ann, debate):
    compare_all(ann, failing_on(texts[0]))
    assert (covered(ann, debate), len(ann.findings(debate).findings)) == ((21, 28, 7), 3)


def test_a_secretary_that_fails_outright_says_so_and_claims_no_coverage(texts, ann, debate):
    class Broken(Watched):
        def worth_comparing(self, texts, others):
            raise CannotCompare("out of memory")

    (complaint,) = compare_all(ann, Broken())
    assert "out of memory" in complaint
    assert isinstance(ann.findings(debate).coverage, CannotCompute)


def test_branches_are_each_compared_but_not_with_each_other(ann, bob, debate):
    claim = say(ann, debate, "Buses are slow")
    base = head(ann, claim)
    for text in ("Buses are safe", "Buses are safe!"):
        ann.revise(claim, text, base=base)
    say(bob, debate, "Taxis are dear")
    comparer = Watched()
    compare_all(ann, comparer)
    assert seen_by(comparer) == [
        ["Buses are safe", "Taxis are dear"],
        ["Buses are safe!", "Taxis are dear"],
    ]
    assert ann.findings(debate, kind="same").findings == []


def test_a_flood_of_copies_is_cut_short_but_no_claim_is_left_without(monkeypatch, ann, debate):
    monkeypatch.setattr(turns, "FINDINGS_PER_CLAIM", 2)
    claims = [say(ann, debate, "Buses are safe") for _ in range(7)]
    compare_all(ann)
    found = len(ann.findings(debate, kind="same").findings)
    assert found < 14 and covered(ann, debate) == (found, 21, 21 - found)
    assert all(ann.findings(debate, kind="same", about=claim).findings[1:] for claim in claims)


def test_likely_pairs_go_first(ann, debate):
    class Hinting(Watched):
        def likely(self, texts, others):
            pairs = self.worth_comparing(texts, others)
            return [(row, column) for row, column in pairs if "bus" in texts[row] and "bus" in others[column]]

    for text in ("One tram", "One bus", "Two trams", "Three trams", "A last bus", "Four trams"):
        say(ann, debate, text)
    compare_all(ann, comparer := Hinting())
    assert comparer.pairs[0] == {"One bus", "A last bus"}
    assert (len(comparer.pairs), covered(ann, debate)) == (15, (15, 15, 0))


def test_a_pair_that_failed_is_tried_again(ann, bob, debate):
    say(ann, debate, "Buses are safe")
    say(bob, debate, "Buses are not safe")
    compare_all(ann, failing_on("Buses are safe"))
    assert covered(ann, debate) == (0, 1, 1)
    compare_all(ann, Watched())
    assert (len(ann.findings(debate).findings), covered(ann, debate)) == (1, (1, 1, 0))


def test_debates_are_compared_apart(ann, bob, host, debate):
    other = host.ask("And by day?")
    say(ann, debate, "Buses are safe")
    say(bob, other, "Buses are not safe")
    comparer = Watched()
    compare_all(ann, comparer)
    assert comparer.pairs == []
