"""Which of the secretary's findings are on show: one for each two claims, and none on withheld words."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from arena.core.context import ReadContext
from arena.core.lookup import heads, those_set
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import read_words
from arena.scaffold import Artifact, Reader


class FoundPair(NamedTuple):
    finding: Artifact
    authors: list[str]
    rejected_by: str | None
    outdated: bool

    @property
    def stands(self) -> bool:
        return not (self.rejected_by or self.outdated)


def found_pairs(
    then: Reader, now: Reader, thing: Thing, *, debate: str | None = None, about: Collection[str] = ()
) -> list[FoundPair]:
    """Those of a debate, or `about` some claims. That a claim is like a concealed one would give it away."""
    if debate:
        members = then.members(thing, scope=debate)
    else:
        members = then.members(thing, parents=about) + then.members(thing, origins=about)
    if not members:
        return []
    found = then.artifacts({member.id for member in members})
    claims = {claim for finding in found.values() for claim in claims_of(finding)}
    authors = {claim.id: str(claim.agent) for claim in then.members(Thing.CLAIM, ids=claims)}
    withdrawn = those_set(then, claims, Aspect.WITHDRAWN)
    rejected = {mark.subject: mark.agent for mark in then.marks(found, Aspect.OVERRULED)}
    histories = then.revisions(claims).values()
    present = {head.id for revisions in histories for head in heads(revisions)}
    texts = {revision.id: revision.text for revisions in histories for revision in revisions}
    words = read_words(now, set(texts.values()))

    shown: dict[frozenset[str], FoundPair] = {}
    for finding in (found[member.id] for member in members):
        ends, wordings = claims_of(finding), finding.data["wordings"]
        if withdrawn.intersection(ends) or any(words[texts[wording]].withheld for wording in wordings):
            continue
        pair = FoundPair(
            finding,
            [authors[end] for end in ends],
            rejected.get(finding.id),
            not present.issuperset(wordings),
        )
        # A rejection speaks for the two claims. Otherwise a finding on today's wordings does.
        other = shown.get(frozenset(ends))
        if other is None or (not other.rejected_by and (pair.rejected_by or other.outdated)):
            shown[frozenset(ends)] = pair
    return list(shown.values())


def same_as(tx: Reader, claims: Collection[str]) -> dict[str, list[str]]:
    """For each claim, those that the secretary found to say the same, unless that no longer stands."""
    found: dict[str, list[str]] = {claim: [] for claim in claims}
    for pair in found_pairs(tx, tx, Thing.LIKENESS, about=claims):
        first, second = claims_of(pair.finding)
        for claim, other in ((first, second), (second, first)):
            if pair.stands and claim in found:
                found[claim].append(other)
    return found


def folded_under(ctx: ReadContext, then: Reader, debate: str, listed: Sequence[str]) -> dict[str, str]:
    """The claims that this reader has folded, each with the one of its group that `listed` has first."""
    chosen = folded_by(ctx.tx, ctx.me, debate) if listed[1:] else None
    if not chosen:
        return {}
    about = {str(member.parent) for member in then.members(Thing.LIKENESS, ids=chosen)}
    groups: dict[str, set[str]] = {}
    for pair in found_pairs(then, ctx.tx, Thing.LIKENESS, about=about):
        if pair.stands and pair.finding.id in chosen:
            group = set().union(*(groups.get(claim, {claim}) for claim in claims_of(pair.finding)))
            groups |= dict.fromkeys(group, group)
    under: dict[str, str] = {}
    for claim in listed:
        if claim in groups and claim not in under:
            under |= dict.fromkeys(groups[claim], claim)
    return {claim: under[claim] for claim in listed if under.get(claim, claim) != claim}


def folded_by(tx: Reader, person: str | None, debate: str) -> set[str]:
    key = person, folds_topic(debate)
    if key not in tx.local:
        tx.local[key] = tx.all_scratch(person, folds_topic(debate)) if person else {}
    return set(tx.local[key])


def claims_of(finding: Artifact) -> tuple[str, str]:
    """In the order of its `wordings`, which is that of their random ids."""
    return str(finding.parent), str(finding.origin)


def folds_topic(debate: str) -> str:
    return f"folded in {debate}"
