"""Which claims stand under each position, and how many of them have material.

A change is followed only as far as it reaches, so it costs no more in a large debate than in a small one.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

from arena.core.links import answer_of, answered_by
from arena.core.vocabulary import YES, Aspect, Thing
from arena.features.counts.grounds import Change, Grounds
from arena.scaffold import Edge, Reader
from arena.scaffold.derived import Derived

# For each claim under each position, a row for each of that position's sums to which it adds.
_UNDER = "under"
# SQLite joins at most 500 queries into one.
_AT_ONCE = 100
_TOPICS = {
    "claims": _UNDER,
    "own": "own under",
    "own_with_material": "own material under",
    "added": "added under",
    "added_with_material": "added material under",
    "left_out": "left out under",
}


class Under(NamedTuple):
    position: str
    claim: str

    @property
    def key(self) -> str:
        return f"{self.position} {self.claim}"


class SupportCounts(NamedTuple):
    """The `claims` are its author's `own`, and those `added` by other people."""

    claims: int
    own: int
    own_with_material: int
    added: int
    added_with_material: int
    left_out: int


class Standing(NamedTuple):
    is_added: bool
    has_material: bool


def claims_under(
    derived: Derived, positions: Collection[str], *, only_own: bool
) -> dict[str, dict[str, Standing]]:
    found: dict[str, dict[str, Standing]] = {position: {} for position in positions}
    names = ("own", "own_with_material", *(() if only_own else ("added", "added_with_material")))
    ids = list(positions)
    for start in range(0, len(ids), _AT_ONCE):
        rows = derived.by_first_word([_TOPICS[name] for name in names], ids[start : start + _AT_ONCE])
        own, added, *material = (rows.get(_TOPICS[name], {}) for name in ("own", "added", *names[1::2]))
        for key, (claim, _amount) in (own | added).items():
            found[key.split()[0]][claim] = Standing(key in added, any(key in each for each in material))
    return found


def support_counts(derived: Derived, positions: Collection[str]) -> dict[str, SupportCounts]:
    names = SupportCounts._fields
    sums = derived.sums([f"{position} {name}" for position in positions for name in names])
    return {
        position: SupportCounts(*(sums[f"{position} {name}"] for name in names)) for position in positions
    }


def recount(tx: Reader, derived: Derived, claims: set[str], relations: set[str]) -> None:
    """After these claims and relations were made or changed."""
    if claims or relations:
        _Recount(tx, derived).after(claims, relations)


class _Recount:
    def __init__(self, tx: Reader, derived: Derived) -> None:
        self._tx = tx
        self._derived = derived
        self._grounds = Grounds(tx, derived)

    def after(self, claims: set[str], relations: set[str]) -> None:
        change = self._grounds.update(self._tx.edges(ids=relations, sources=claims, targets=claims))
        marks = {(mark.subject, mark.aspect) for mark in self._tx.marks(claims) if mark.value == YES}
        held = {c for c in claims if (c, Aspect.POSITION) in marks and (c, Aspect.WITHDRAWN) not in marks}
        stood = self._stored(claims | change.answered)
        dropped = {under for under in stood if under.position == under.claim and under.claim in claims - held}
        doubtful = self._doubtful(stood, change, dropped)

        starts = {Under(position, position) for position in held} | _across(change.gained, stood - doubtful)
        if doubtful:
            # A claim stays under a position if any other way leads there.
            ways = self._grounds.reasons_among({under.claim for under in doubtful})
            starts |= _across(ways, self._stored({answered_by(edge) for edge in ways}) - doubtful)
        reached = self._reach(starts, doubtful)
        regrounded = {under for under in stood - doubtful if under.claim in change.answered}
        self._store(reached | regrounded, doubtful - reached)

    def _doubtful(self, stood: set[Under], change: Change, dropped: set[Under]) -> set[Under]:
        """Whatever was reached by way of a reason or position that has gone."""
        found: set[Under] = set()
        level = dropped | _across(change.lost, stood)
        # A position stands under itself for as long as it is held, whatever leads back to it.
        while level := {each for each in level - found if each.position != each.claim or each in dropped}:
            found |= level
            level = _across(self._grounds.reasons_for({under.claim for under in level}), level)
        return found

    def _reach(self, starts: set[Under], doubtful: set[Under]) -> set[Under]:
        """All that these lead to, short of what is known to stand already."""
        found: set[Under] = set()
        level = starts
        while level := level - found - (self._stored({under.claim for under in level}) - doubtful):
            found |= level
            level = _across(self._grounds.reasons_for({under.claim for under in level}), level)
        return found

    def _stored(self, claims: set[str]) -> set[Under]:
        return {Under(*key.split()) for key in self._derived.by_value(_UNDER, claims)}

    def _store(self, standing: set[Under], fallen: set[Under]) -> None:
        given = self._grounds.material_and_outdated({under.claim for under in standing})
        authors = {each.id: each.agent for each in self._tx.members(Thing.CLAIM, ids={*chain(*standing)})}
        adds = {}
        for under in standing:
            (material, outdated), added = given[under.claim], authors[under.claim] != authors[under.position]
            adds[under] = SupportCounts(
                1, not added, material and not added, added, material and added, outdated
            )._asdict()
        keys, change = [under.key for under in standing | fallen], Counter[str]()
        for name, topic in _TOPICS.items():
            before = self._derived.by_key(topic, keys)
            now = {
                under.key: (under.claim, int(adds[under][name])) for under in standing if adds[under][name]
            }
            for rows, apply in ((now, change.update), (before, change.subtract)):
                for key, (_claim, amount) in rows.items():
                    apply({f"{key.split()[0]} {name}": amount})
            self._derived.put(topic, {key: row for key, row in now.items() if row != before.get(key)})
            self._derived.drop(topic, before.keys() - now.keys())
        self._derived.add_to_sums(change)


def _across(reasons: Collection[Edge], standing: Collection[Under]) -> set[Under]:
    """Each reason, under every position under which the claim that it answers stands."""
    positions = defaultdict(list)
    for under in standing:
        positions[under.claim].append(under.position)
    return {Under(position, answer_of(edge)) for edge in reasons for position in positions[answered_by(edge)]}
